#include "sim/inputs/catalogue_changes.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

/// A list, or a sheet's numbered columns.
bool is_sequence(const Node& node) {
    return node.is_list() || (!node.children.empty() && position_in(node.children.front().id) > 0);
}

/// One form for a value, whether TOML, a sheet or a setting gave it.
std::pair<Data, std::string> plain_value(const Node& node, bool as_words = false) {
    as_words |= is_among(node.id, {"title", "text", "tags"});
    if (node.kind == Node::Kind::boolean)
        return {node.number != 0, node.number != 0 ? "true" : "false"};
    const bool is_cell = node.kind == Node::Kind::cell && !as_words;
    std::optional<double> number = is_cell ? amount_in(node.text, node.continental) : std::nullopt;
    if (node.kind == Node::Kind::number) number = node.number;
    if (number) {
        const bool whole = std::abs(*number) < 1e15 && *number == std::round(*number);
        return {whole ? Data{static_cast<std::int64_t>(*number)} : Data{*number},
                fmt::format("{:.15g}", *number)}; // as a spreadsheet keeps it
    }
    if (const auto flag = is_cell ? boolean_in(node.text) : std::nullopt)
        return {*flag, *flag ? "true" : "false"};
    if (node.is_wording()) return {node.text, joined(split(node.text, '+'), ", ")};
    DataList items;
    Record fields;
    Names texts;
    for (const Node& child : node.children) {
        auto [value, text] = plain_value(child, as_words);
        if (!child.children.empty()) text = fmt::format("({})", text);
        texts.push_back(is_sequence(node) ? text : child.key + " " + text);
        items.push_back(value);
        fields.emplace_back(child.key, value);
    }
    return {is_sequence(node) ? Data{items} : Data{fields}, joined(texts, ", ")};
}

const Node* stated_at(const Inputs& inputs, const Names& keys) {
    const Node* node = inputs.sources.catalogue.find_path(keys);
    // A surcharge is a number, or a table of `points`.
    if (node != nullptr && node->is_table() && keys.size() == 2 && fold(keys[0]) == "surcharges")
        node = node->find("points");
    return node != nullptr && node->is_none() ? nullptr : node;
}

/// A rule has a default, and a troop the sum of its parts, where the catalogue states none.
std::optional<Node> value_at(const Inputs& inputs, const Names& keys) {
    // To have no options is not the same as to state none.
    if (const Node* node = inputs.sources.catalogue.find_path(keys);
        node != nullptr && keys.size() == 3 && node->id == "options" &&
        (node->is_none() || (node->is_list() && node->children.empty())))
        return Node::of_text("none");
    if (const Node* node = stated_at(inputs, keys)) return *node;
    const Catalogue& catalogue = *inputs.catalogue;
    const Names ids = transformed(keys, fold);
    if (ids.size() == 2 && ids[0] == "rules") {
        const auto rule = std::ranges::find(catalogue.rules, ids[1], &KeyInfo::key);
        if (rule != catalogue.rules.end()) return Node::of_cell(rule->value);
    }
    if (ids.size() == 3 && ids[0] == "troops" && ids[2] == "points") {
        if (const std::optional<int> troop = catalogue.find_troop(keys[1]))
            return Node::of_number(catalogue.troops[*troop].points);
    }
    return std::nullopt;
}

bool is_unplayed(const Names& keys) {
    static const Names headings{"name", "description", "source", "format", "system"};
    return !keys.empty() && (fold(keys.back()) == "notes" ||
                             (keys.size() == 1 && std::ranges::count(headings, fold(keys[0])) > 0));
}

void add_changes_under(std::vector<CatalogueChange>& changes, const PerSide<const Inputs*>& sides,
                       const Names& keys) {
    if (is_unplayed(keys)) return;
    const PerSide<const Node*> nodes{stated_at(*sides[0], keys), stated_at(*sides[1], keys)};
    // An entry that only one side has is one change, but a whole table is not.
    const auto is_open = [&](const Node* node) {
        return node == nullptr ? keys.size() < 2 : node->is_table() && !is_sequence(*node);
    };
    if (std::ranges::all_of(nodes, is_open)) {
        std::set<std::string> seen;
        for (const Node* node : nodes) {
            for (const std::string& key : node != nullptr ? node->keys() : Names{}) {
                Names inner = keys;
                inner.push_back(key);
                if (seen.insert(fold(key)).second) add_changes_under(changes, sides, inner);
            }
        }
        return;
    }
    CatalogueChange change{keys};
    for (const Side side : both_sides) {
        if (const std::optional<Node> value = value_at(*sides[side], keys))
            std::tie(change.values[side], change.texts[side]) = plain_value(*value);
    }
    const bool numbers = number_in(change.texts[0]).value.has_value();
    if (numbers ? change.texts[0] != change.texts[1]
                : fold(change.texts[0]) != fold(change.texts[1]))
        changes.push_back(std::move(change));
}

} // namespace

std::vector<CatalogueChange> changes_between(const Inputs& old, const Inputs& revised) {
    std::vector<CatalogueChange> changes;
    add_changes_under(changes, {&old, &revised}, {});
    return changes;
}

std::optional<Inputs> with_value_from(const Inputs& inputs, const Inputs& other,
                                      const Names& keys) {
    Node catalogue = inputs.sources.catalogue;
    Node* table = &catalogue;
    for (const std::string& key : std::span{keys}.first(keys.size() - 1)) {
        Node* inner = table->find(key);
        table = inner != nullptr && inner->is_table() ? inner
                                                      : &table->put(key, Node::table(table->place));
    }
    if (const Node* value = other.sources.catalogue.find_path(keys)) {
        table->put(keys.back(), *value);
    } else {
        table->erase(keys.back());
    }
    try {
        return inputs.with_catalogue(std::move(catalogue));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace muster
