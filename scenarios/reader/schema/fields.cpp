#include "scenarios/reader/schema/fields.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

constexpr std::ptrdiff_t max_entries = 5'000;

std::string described(const Node& node) {
    switch (node.kind) {
    case Node::Kind::table: return "a table";
    case Node::Kind::list: return "a list";
    case Node::Kind::number: return fmt::format("{}", node.number);
    case Node::Kind::boolean: return node.number != 0 ? "true" : "false";
    case Node::Kind::text: return "the text " + in_quotes(node.text);
    default: return in_quotes(node.text);
    }
}

std::string dotted(const std::string& outer, const std::string& key) {
    const std::string shown =
        key.size() > max_name_bytes ? clean(key.substr(0, max_name_bytes)) + "..." : key;
    return outer.empty() ? shown : outer + "." + shown;
}

/// A sheet's column that comes this far may be a slip, or may hold something that must be played.
std::string hint_for(const Node& unknown_key, const Names& valid) {
    static const Names remarks{"note", "comment", "comments", "remark", "remarks", "description"};
    if (std::ranges::find(remarks, unknown_key.id) != remarks.end()) return "Did you mean 'notes'?";
    const std::string hint = suggestion(unknown_key.key, valid);
    return unknown_key.is_from_sheet() && !hint.ends_with('?')
               ? hint + " A column whose heading starts with Notes is ignored."
               : hint;
}

InputError too_many_entries(const Place& place, const std::string& name, std::size_t count,
                            std::size_t most) {
    return {place, fmt::format("{} has {} entries, and the limit is {}", name, count, most),
            Problem::Kind::over_limit};
}

} // namespace

Value::Value(const Node* node, std::string name, const Place& place, Problems& problems)
    : node_(node), name_(std::move(name)), place_(node != nullptr ? node->place : place),
      problems_(&problems) {}

Value Value::inner(const Node& node, const std::string& key) const {
    Value value{&node, dotted(name_, key), place_, *problems_};
    value.log_ = log_;
    return value;
}

void Value::log(KeyForm form, bool length) const {
    if (log_ != nullptr) log_->push_back({name_, form, length});
}

const Value& Value::offering(const Names& options) const {
    if (log_ != nullptr) log_->push_back({.name = name_, .options = options});
    return *this;
}

const Value& Value::required() const {
    if (!*this) refuse(name_ + " is missing", Problem::Kind::missing_key);
    return *this;
}

void Value::refuse_type(const std::string& wanted) const {
    refuse(fmt::format("{} must be {}, not {}", name_, wanted, described(*node_)));
}

std::optional<double> Value::number(Limits limits, bool whole) const {
    log(KeyForm::value, limits.length);
    if (!*this) return std::nullopt;
    CellNumber found;
    if (node_->kind == Node::Kind::number) found.value = node_->number;
    if (node_->kind == Node::Kind::cell) found = number_in(node_->text, node_->continental);
    if (node_->kind == Node::Kind::cell && limits.length && !found.value && !found.ambiguous)
        found = length_in(node_->text, node_->continental);
    if (found.ambiguous) {
        refuse(fmt::format("{} is ambiguous: the mark in {} may group thousands or start "
                           "decimals. Write it without grouping, or with fewer decimals",
                           name_, in_quotes(node_->text)));
        return std::nullopt;
    }
    const double value = found.value.value_or(NAN);
    if (value >= limits.low && value <= limits.high && (!whole || value == std::floor(value))) {
        if (node_->text.ends_with('%') && !limits.percent && !name_.ends_with("percent")) {
            warn(fmt::format("{} is not a percentage, so {} is read as {}", name_,
                             in_quotes(node_->text), value));
        }
        return value;
    }
    refuse_type(
        fmt::format("a {}number from {} to {}", whole ? "whole " : "", limits.low, limits.high));
    return std::nullopt;
}

std::optional<int> Value::whole(Limits limits) const {
    const std::optional<double> value = number(limits, true);
    return value ? std::optional{static_cast<int>(*value)} : std::nullopt;
}

std::optional<float> Value::real(Limits limits) const {
    const std::optional<double> value = number(limits, false);
    return value ? std::optional{static_cast<float>(*value)} : std::nullopt;
}

std::optional<bool> Value::flag() const {
    static const Names answers{"yes", "no"};
    offering(answers);
    log(KeyForm::value);
    if (!*this) return std::nullopt;
    if (node_->kind == Node::Kind::boolean) return node_->number != 0;
    const auto found = node_->kind == Node::Kind::cell ? boolean_in(node_->text) : std::nullopt;
    if (!found) refuse_type(node_->kind == Node::Kind::cell ? "yes or no" : "true or false");
    return found;
}

std::optional<std::string> Value::text() const {
    constexpr std::size_t longest = 1000;
    log(KeyForm::text);
    if (!*this) return std::nullopt;
    if (node_->is_wording() && node_->text.size() <= longest) return node_->text;
    refuse_type(node_->is_wording() ? fmt::format("at most {} bytes", longest) : "text in quotes");
    return std::nullopt;
}

std::optional<std::string> Value::entry_name() const {
    log(KeyForm::name);
    return text();
}

std::optional<int> Value::choice(const Names& options) const {
    offering(options).log(KeyForm::choice);
    const std::optional<std::string> word = text();
    if (!word) return std::nullopt;
    const auto found = std::ranges::find(options, fold(*word), fold);
    if (found != options.end()) return static_cast<int>(found - options.begin());
    refuse(unknown(name_, *word, options), Problem::Kind::unknown_name);
    return std::nullopt;
}

std::vector<Value> Value::items(int most) const {
    log(KeyForm::series);
    if (!*this) return {};
    if (!node_->is_list() && !node_->is_table()) return {*this};
    if (std::ssize(node_->children) > most) {
        refuse(fmt::format("{} has {} items, and the limit is {}", name_, node_->children.size(),
                           most),
               Problem::Kind::over_limit);
        return {};
    }
    std::vector<Value> found;
    for (std::size_t at = 0; at < node_->children.size(); ++at) {
        const std::string position = std::to_string(at + 1);
        const Node* item = node_->is_list() ? &node_->children[at] : node_->find(position);
        if (item == nullptr) {
            refuse(fmt::format("{} must be a list, but has no {}.{}", name_, name_, position));
            return {};
        }
        found.push_back(inner(*item, position));
    }
    while (!found.empty() && !found.back()) found.pop_back();
    for (const Value& item : found) item.required();
    return found;
}

std::vector<Value> Value::names(int most) const {
    log(KeyForm::several);
    if (!*this || !node_->is_wording()) return items(most);
    if (node_->text.size() > longest_cell) {
        refuse_type(fmt::format("at most {} bytes", longest_cell));
        return {};
    }
    auto pieces = std::make_shared<Node>(Node::list(place_));
    for (const std::string& piece : split(node_->text, '+')) {
        pieces->children.push_back(Node::of_cell(piece, place_));
    }
    std::vector<Value> found = Value{pieces.get(), name_, place_, *problems_}.items(most);
    for (Value& item : found) item.pieces_ = pieces;
    return found;
}

std::optional<std::pair<float, float>> Value::pair(Limits limits) const {
    if (!*this) return std::nullopt;
    if (!node_->is_list() || node_->children.size() != 2) {
        refuse(name_ + " must be two numbers, " +
               (node_->is_from_sheet() ? "with a comma and a space between them, such as 10, 20"
                                       : "such as [10, 20]"));
        return std::nullopt;
    }
    const std::optional<float> first = inner(node_->children[0], "1").required().real(limits);
    const std::optional<float> second = inner(node_->children[1], "2").required().real(limits);
    return first && second ? std::optional{std::pair{*first, *second}} : std::nullopt;
}

std::vector<Value> Value::entries() const {
    log(KeyForm::value);
    if (!*this) return {};
    if (!node_->is_table()) {
        refuse_type("a table");
        return {};
    }
    // What Muster has shipped since a file was written does not count against it.
    const auto count = std::ranges::count_if(node_->children, [](const Node& child) {
        return !child.place.is_shipped() || child.find("optional") == nullptr;
    });
    if (count > max_entries)
        throw too_many_entries(node_->children.back().place, name_, count, max_entries);
    std::vector<Value> found;
    for (const Node& child : node_->children) {
        const bool is_note = child.id == "notes" && child.is_wording();
        if (!child.is_none() && !is_note) found.push_back(inner(child, child.key));
    }
    return found;
}

void Value::limit_entries(std::size_t most) const {
    if (const std::size_t count = entries().size(); count > most)
        throw too_many_entries(place_, name_, count, most);
}

Fields::Fields(Value table) : table_(std::move(table)) {
    table_.log(KeyForm::value);
    if (table_ && !table_.node_->is_table()) table_.refuse_type("a table of keys");
}

Fields::Fields(const Node& document, Problems& problems, KeyLog* log)
    : table_(&document, "", document.place, problems) {
    table_.log_ = log;
}

Value Fields::operator[](const std::string& key) {
    const Node* found = nullptr;
    if (table_.node_ != nullptr && table_.node_->is_table()) {
        const auto& children = table_.node_->children;
        const auto child = std::ranges::find(children, key, &Node::id);
        if (child != children.end()) found = &*child;
    }
    asked_.push_back(key);
    Value value{found, dotted(table_.name_, key), table_.place_, *table_.problems_};
    value.log_ = table_.log_;
    value.log(KeyForm::unread);
    return value;
}

Value Fields::key(const std::string& key, std::string_view meaning) {
    Value value = (*this)[key];
    if (value.log_ != nullptr) value.log_->back().meaning = meaning;
    return value;
}

void Fields::finish() {
    if (table_.node_ == nullptr || !table_.node_->is_table()) return;
    for (const Node& child : table_.node_->children) {
        if (child.id == "notes" || std::ranges::find(asked_, child.id) != asked_.end()) continue;
        const std::string where = table_.name_.empty() ? "" : " in " + table_.name_;
        table_.inner(child, child.key)
            .refuse("unknown key " + in_quotes(child.key) + where + ". " + hint_for(child, asked_),
                    Problem::Kind::unknown_key);
    }
}

} // namespace muster
