#include "scenarios/reader/formats/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <unordered_set>
#include <utility>

namespace muster {
namespace {

[[noreturn]] void refuse_depth(const Place& place) {
    throw over_limit(place, fmt::format("values are nested more than {} deep", max_depth));
}

/// The length of the comment or string that `text` starts with, or else 1.
std::size_t length_of_token(std::string_view text) {
    if (text[0] == '#') return std::min(text.find('\n'), text.size());
    const char quote = text[0];
    if (quote != '"' && quote != '\'') return 1;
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

/// Measures a text before the parser sees it. The parser recurses on every dot and bracket, and
/// its time grows with the square of the tables that headings and dotted keys make. Each part of a
/// dotted key counts as a key.
class LimitCheck {
public:
    LimitCheck(const Place& file, InputBudget& budget) : place_(file.at(1)), budget_(budget) {}

    void check(std::string_view text) {
        while (!text.empty()) {
            const std::size_t size = length_of_token(text);
            note(text[0]);
            place_.line += static_cast<int>(std::ranges::count(text.substr(0, size), '\n'));
            text.remove_prefix(size);
        }
    }

private:
    void note(char sign) {
        switch (sign) {
        case '[':
            if (open_.empty() && !in_value_) add_keys(1);
            budget_.spend_values(1, place_);
            [[fallthrough]];
        case '{': open_ += sign; break;
        case ']':
            if (!in_value_) add_keys(std::max(std::exchange(dots_, 0) - 1, 0));
            [[fallthrough]];
        case '}': open_.resize(std::max<std::size_t>(open_.size(), 1) - 1); break;
        case '.': ++dots_; break;
        case '=':
            budget_.spend_values(2, place_); // a key takes as much memory as its value
            add_keys(1 + std::exchange(dots_, 0));
            in_value_ = true;
            break;
        case ',':
            if (open_.ends_with('[')) budget_.spend_values(1, place_);
            dots_ = 0;
            break;
        case '\n':
            in_value_ &= !open_.empty();
            dots_ = 0;
            break;
        default: return;
        }
        if (open_.size() > max_depth || dots_ >= max_depth) refuse_depth(place_);
    }

    void add_keys(int count) {
        keys_ += count;
        if (keys_ > max_keys)
            throw over_limit(place_, "a file may have 50,000 keys and [headings] at most");
    }

    static constexpr int max_keys = 50'000;

    Place place_;
    InputBudget& budget_;
    std::string open_; ///< the brackets not yet closed
    int dots_ = 0;     ///< in the key being read
    int keys_ = 0;
    bool in_value_ = false;
};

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
            check_name_length(key->str(), file_.at(static_cast<int>(key->source().begin.line)));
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

/// Text copied from a web page has non-breaking spaces, which TOML allows only in strings.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view non_breaking = "\u00A0";
    std::string result;
    while (!text.empty()) {
        const bool space = text.starts_with(non_breaking);
        const std::size_t size = space ? non_breaking.size() : length_of_token(text);
        result += space ? " " : text.substr(0, size);
        text.remove_prefix(size);
    }
    return result;
}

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

std::string assignment(const Node& node) { return key_text(node.key) + " = " + toml_value(node); }

std::string section_text(const std::string& heading, const Node& table) {
    std::string text = "\n" + heading + "\n";
    for (const Node& child : table.children) text += assignment(child) + "\n";
    return text;
}

} // namespace

Node parse_toml(std::string_view text, const Place& file, InputBudget& budget) {
    LimitCheck{file, budget}.check(text);
    try {
        return Converter{file}.document(toml::parse(with_plain_spaces(text)));
    } catch (const toml::parse_error& error) {
        throw malformed(file.at(static_cast<int>(error.source().begin.line)),
                        "this is not valid TOML. " + clean(error.description()));
    }
}

Node parse_toml_value(const std::string& text, const Place& place, InputBudget& budget) {
    Node value = parse_toml("value = " + text, place, budget).children.at(0);
    place_all(value, place);
    return value;
}

std::string toml_value(const Node& node) {
    if (node.is_wording()) return string_literal(node.exact_text());
    if (node.kind == Node::Kind::boolean) return node.number != 0 ? "true" : "false";
    if (node.kind == Node::Kind::number) return fmt::format("{}", node.number);
    const Names items = transformed(node.children, [&](const Node& child) {
        return node.is_list() ? toml_value(child) : assignment(child);
    });
    return node.is_list() ? "[" + joined(items, ", ") + "]" : "{ " + joined(items, ", ") + " }";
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
