#include "scenarios/reader/loader/setting.hpp"

#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/loader/name_or_path.hpp"
#include "scenarios/reader/sheets/scenario_cells.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

namespace muster {
namespace {

/// The length of the first piece of a dotted key. A piece in quotes may hold dots and `=`.
std::size_t length_of_piece(std::string_view text, std::string_view separators) {
    const bool quoted = text.starts_with('"') || text.starts_with('\'');
    const std::size_t closing = quoted ? text.find(text[0], 1) : std::string_view::npos;
    const bool whole =
        closing != std::string_view::npos &&
        (closing + 1 == text.size() || text.find_first_of(separators, closing) == closing + 1);
    return whole ? closing + 1 : std::min(text.find_first_of(separators), text.size());
}

/// The place of the `=` that ends the key, or the text's size.
std::size_t end_of_key(std::string_view text) {
    std::size_t end = length_of_piece(text, ".=");
    while (end < text.size() && text[end] == '.')
        end += 1 + length_of_piece(text.substr(end + 1), ".=");
    return end;
}

Names pieces_of(std::string_view key, const Place& place) {
    Names pieces;
    for (std::string_view rest = key;; rest.remove_prefix(1)) {
        const std::size_t size = length_of_piece(rest, ".");
        pieces.push_back(clean(rest.substr(0, size)));
        rest.remove_prefix(size);
        if (rest.empty()) return pieces;
        if (pieces.size() == max_depth) {
            throw InputError(place, "the key is nested too deeply", Problem::Kind::over_limit);
        }
    }
}

std::string unquoted(const std::string& piece) {
    const bool quoted = piece.size() > 1 && piece.front() == piece.back() &&
                        (piece.front() == '"' || piece.front() == '\'');
    return quoted ? piece.substr(1, piece.size() - 2) : piece;
}

/// The child that the first pieces name, and how many they are. A name with dots in it needs no
/// quotes: the longest that the table has is meant, unless a shorter one has the next piece as a
/// key.
std::pair<const Node*, std::size_t> child_named(const Node& table,
                                                std::span<const std::string> pieces) {
    std::pair<const Node*, std::size_t> found{nullptr, 1};
    for (std::size_t count = 1; count <= pieces.size(); ++count) {
        if (found.first != nullptr && found.first->find(pieces[found.second]) != nullptr) break;
        const Names name{pieces.begin(), pieces.begin() + std::ptrdiff_t(count)};
        const Node* child = table.find(joined(name, "."));
        if (child == nullptr)
            child = table.find(count > 1 ? joined(name, ". ") : unquoted(name[0]));
        if (child != nullptr) found = {child, count};
    }
    return found;
}

Names keys_along(const Node& document, const Setting& setting) {
    if (!setting.typed) return setting.keys;
    Names keys;
    const Node* at = &document;
    for (std::span<const std::string> rest = setting.keys; !rest.empty();) {
        std::size_t count = 1;
        if (at != nullptr) std::tie(at, count) = child_named(*at, rest);
        keys.push_back(at != nullptr ? at->key : unquoted(rest.front()));
        rest = rest.subspan(count);
    }
    return keys;
}

/// Refuses the keys that have done their work by the time that a setting is made, or have none.
void refuse_idle_keys(const Names& keys, const Setting& setting) {
    const std::string first = fold(keys.front());
    if (std::ranges::count(Names{"extends", "remove", "tables", "format"}, first) > 0) {
        throw InputError(setting.place(),
                         first + " takes effect as a file is read, so it cannot be set or varied. "
                                 "Write it in a file, and name that file");
    }
    if (fold(keys.back()) == "notes")
        throw InputError(setting.place(), "notes are never read, so that would change nothing");
}

/// A table of entries that users name, such as `races`, as opposed to one of known keys.
bool holds_entries(const Node& table) {
    return table.is_table() && !table.children.empty() && table.children[0].is_table() &&
           table.id != "random_terrain" && table.id != "surcharges";
}

Node parse_value(const std::string& text, const Place& place) {
    if (!text.starts_with('[') && !text.starts_with('{')) return Node::of_cell(text, place);
    InputBudget budget;
    return parse_toml_value(text, place, budget);
}

constexpr std::array side_words{"first", "second"};

/// By its name, or in a list by its position.
const Node* child_at(const Node& table, const std::string& key) {
    const std::size_t position = table.is_list() ? position_in(key) : 0;
    const bool listed = position > 0 && position <= table.children.size();
    return listed ? &table.children[position - 1] : table.find(key);
}

const Node& entry_named(const Node& document, const Setting& setting) {
    const Node* entry = &document;
    for (const std::string& key : keys_along(document, setting)) {
        const Node& table = *entry;
        entry = child_at(table, key);
        if (entry != nullptr) continue;
        const std::string hint = table.is_table() ? " " + suggestion(key, table.keys()) : "";
        throw InputError(setting.place(),
                         "there is no " + in_quotes(setting.key) + " to remove." + hint,
                         Problem::Kind::unknown_name);
    }
    return *entry;
}

void erase_all(Node& table, const std::unordered_set<const Node*>& removed) {
    std::vector<Node> kept;
    for (Node& child : table.children) {
        if (removed.contains(&child)) continue;
        erase_all(child, removed);
        kept.push_back(std::move(child));
    }
    table.children = std::move(kept);
}

} // namespace

std::pair<std::string_view, std::string_view> key_and_value(std::string_view text) {
    const std::size_t sign = end_of_key(text);
    return {text.substr(0, sign), text.substr(std::min(sign + 1, text.size()))};
}

Setting Setting::parse(std::string_view text, std::string_view origin) {
    constexpr std::size_t longest_table = 60;
    const auto [left, right] = key_and_value(text);
    const bool is_long = right.starts_with('{') && right.size() > longest_table;
    const Place place = Place::in(std::string(origin) + " " +
                                  (is_long ? std::string(left) + "={...}" : std::string(text)));
    if (clean(left).empty() || name_or_path(right).empty())
        throw InputError(place, "write KEY=VALUE, such as rules.charge_bonus=2");
    return parse(clean(left), name_or_path(right), place);
}

Setting Setting::parse(const std::string& dotted, const std::string& text, const Place& place) {
    Setting setting{
        .keys = pieces_of(dotted, place), .typed = true, .key = dotted, .written = text};
    const auto takes = [&](const std::string& word, Input named) {
        if (setting.keys.empty() || fold(setting.keys.front()) != word) return false;
        setting.keys.erase(setting.keys.begin());
        setting.input = named;
        return true;
    };
    for (const Side each : both_sides) {
        if (!setting.side && takes(side_words[each], Input::list)) setting.side = each;
    }
    if (!takes("commander", Input::commander) && !setting.side) takes("scenario", Input::scenario);
    // A table's row may be called `name` or `text` too.
    const bool is_row = setting.input == Input::catalogue && setting.keys.size() == 2;
    const bool is_words =
        setting.keys.empty() || (!is_row && takes_own_words(fold(setting.keys.back())));
    setting.value = is_words ? Node::of_text(text, place) : parse_value(text, place);
    return setting;
}

Setting Setting::of(Names path, Node new_value, Input changed, std::optional<Side> whose) {
    Names words = path;
    if (changed == Input::commander) words.insert(words.begin(), "commander");
    if (changed == Input::scenario) words.insert(words.begin(), "scenario");
    if (whose) words.insert(words.begin(), side_words[*whose]);
    std::string text = new_value.is_wording() ? new_value.text : toml_value(new_value);
    // A list of numbers is then one word to a shell.
    if (!new_value.is_wording() && text.find('"') == std::string::npos) std::erase(text, ' ');
    Setting setting{
        changed, whose, std::move(path), false, std::move(new_value), joined(words, "."), text};
    place_all(setting.value, Place::in("the change " + setting.text()));
    return setting;
}

Setting Setting::for_side(Side other) const {
    Setting moved = *this;
    moved.side = other;
    moved.key.replace(0, key.find('.'), side_words[other]);
    return moved;
}

void apply_setting(Node& document, const Setting& setting) {
    const Names keys = keys_along(document, setting);
    refuse_idle_keys(keys, setting);
    const Node* table = document.find(keys[0]);
    if (keys.size() > 2 && table != nullptr && holds_entries(*table) &&
        table->find(keys[1]) == nullptr) {
        throw InputError(setting.place(),
                         "there is no " + in_quotes(keys[1]) + " in " + table->key + ". " +
                             suggestion(keys[1], table->keys()),
                         Problem::Kind::unknown_name);
    }
    Node patch = setting.value;
    for (Names left = keys; !left.empty(); left.pop_back()) {
        Node outer = Node::table(setting.place());
        outer.add(left.back(), std::move(patch));
        patch = std::move(outer);
    }
    merge(document, std::move(patch));
}

const Node* stated_value(const Node& document, const Setting& setting) {
    const Node* value = &document;
    for (const std::string& key : keys_along(document, setting))
        value = value != nullptr ? child_at(*value, key) : nullptr;
    return value;
}

void remove_keys(Node& document, const std::vector<Node>& keys) {
    std::unordered_set<const Node*> removed;
    for (const Node& key : keys) {
        removed.insert(&entry_named(document, {.keys = pieces_of(key.text, key.place),
                                               .typed = true,
                                               .value = key,
                                               .key = key.text}));
    }
    if (!removed.empty()) erase_all(document, removed);
}

} // namespace muster
