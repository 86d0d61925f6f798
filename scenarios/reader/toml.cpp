#include "scenarios/reader/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <unordered_set>

namespace muster {
namespace {

[[noreturn]] void refuse_depth(const Place& place) {
    throw InputError(place, fmt::format("values are nested more than {} deep", max_depth));
}

/// The length of the comment or string that `text` starts with.
std::size_t length_of_wording(std::string_view text) {
    if (text[0] == '#') return std::min(text.find('\n'), text.size());
    const char quote = text[0];
    const std::string ending(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
    for (std::size_t at = ending.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(ending)) {
            const std::size_t run_ends = std::min(text.find_first_not_of(quote, at), text.size());
            return ending.size() == 1 ? at + 1 : run_ends;
        }
        if (text[at] == '\n' && ending.size() == 1) return at;
        if (text[at] == '\\' && quote == '"') ++at;
    }
    return text.size();
}

/// The parser recurses on every dot and bracket, so depth is checked before it starts.
void check_depth(std::string_view text, const Place& file) {
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char sign = text[at];
        if (sign == '#' || sign == '"' || sign == '\'')
            at += length_of_wording(text.substr(at)) - 1;
        if (sign == '[' || sign == '{') ++brackets;
        if (sign == ']' || sign == '}') --brackets;
        if (sign == '.') ++dots;
        if (sign == '\n' || sign == ',' || sign == '=') dots = 0;
        if (brackets > max_depth || dots >= max_depth) {
            refuse_depth(
                file.at(1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))));
        }
    }
}

class Converter {
public:
    explicit Converter(Place file) : file_(std::move(file)) {}

    Node document(const toml::table& table) {
        Node root = convert(table, 0);
        root.place = file_;
        problems_.throw_if_any();
        return root;
    }

private:
    Node convert(const toml::node& value, int depth) {
        const Place place = file_.at(static_cast<int>(value.source().begin.line));
        if (depth > max_depth) refuse_depth(place);
        if (const auto* table = value.as_table()) return convert_table(*table, place, depth);
        if (const auto* text = value.as_string()) return Node::of_text(text->get(), place);
        if (const auto* flag = value.as_boolean()) return Node::of_boolean(flag->get(), place);
        if (const auto* real = value.as_floating_point())
            return Node::of_number(real->get(), place);
        if (const auto* whole = value.as_integer()) {
            return Node::of_number(static_cast<double>(whole->get()), place);
        }
        Node list = Node::list(place);
        if (const auto* items = value.as_array()) {
            list.children.reserve(items->size());
            for (const toml::node& item : *items) list.children.push_back(convert(item, depth + 1));
        } else {
            problems_.add(place, "no key takes a date or a time. Put it in quotes");
        }
        return list;
    }

    Node convert_table(const toml::table& table, const Place& place, int depth) {
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
        std::ranges::stable_sort(entries, [](const auto& a, const auto& b) {
            return a.second->source().begin < b.second->source().begin;
        });
        Node node = Node::table(place);
        node.children.reserve(entries.size());
        std::unordered_set<std::string> seen;
        for (const auto& [key, value] : entries) {
            const Node& child = node.add(key->str(), convert(*value, depth + 1));
            if (!seen.insert(child.id).second) {
                problems_.add(child.place, in_quotes(child.key) + " is given twice (letter case, "
                                                                  "spaces, - and _ do not differ)");
            }
        }
        return node;
    }

    Place file_;
    Problems problems_;
};

std::string string_literal(const std::string& text) {
    std::ostringstream out;
    const toml::value<std::string> value(text);
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string key_text(const std::string& key) {
    const auto bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
    return !key.empty() && std::ranges::all_of(key, bare) ? key : string_literal(key);
}

std::string assignment(const Node& node);

std::string value_text(const Node& node) {
    if (node.is_wording()) return string_literal(node.text);
    if (node.kind == Node::Kind::boolean) return node.number != 0 ? "true" : "false";
    if (node.kind == Node::Kind::number) return fmt::format("{}", node.number);
    Names items;
    for (const Node& child : node.children) {
        items.push_back(node.is_list() ? value_text(child) : assignment(child));
    }
    return node.is_list() ? "[" + joined(items, ", ") + "]" : "{ " + joined(items, ", ") + " }";
}

std::string assignment(const Node& node) { return key_text(node.key) + " = " + value_text(node); }

std::string section_text(const std::string& heading, const Node& table) {
    std::string text = "\n" + heading + "\n";
    for (const Node& child : table.children) text += assignment(child) + "\n";
    return text;
}

} // namespace

Node parse_toml(std::string_view text, const Place& file) {
    check_depth(text, file);
    try {
        return Converter{file}.document(toml::parse(text));
    } catch (const toml::parse_error& error) {
        throw InputError(file.at(static_cast<int>(error.source().begin.line)),
                         "this is not valid TOML. " + clean(error.description()));
    }
}

std::string toml_text(const Node& document) {
    std::string head;
    std::string sections;
    for (const Node& child : document.children) {
        if (child.is_table()) {
            sections += section_text("[" + key_text(child.key) + "]", child);
        } else if (child.is_list() && !child.children.empty() && child.children[0].is_table()) {
            for (const Node& item : child.children) {
                sections += section_text("[[" + key_text(child.key) + "]]", item);
            }
        } else {
            head += assignment(child) + "\n";
        }
    }
    return head + sections;
}

} // namespace muster
