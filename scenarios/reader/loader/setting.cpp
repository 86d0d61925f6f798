#include "scenarios/reader/loader/setting.hpp"

#include "scenarios/reader/formats/toml.hpp"

#include <unordered_set>

namespace muster {
namespace {

/// The keys along the path. A name with a dot in it is one key if the document has it.
Names keys_along(const Node& document, const Setting& setting) {
    const Names pieces = split(setting.key, '.');
    if (pieces.size() > max_depth)
        throw InputError(setting.place, "the key is nested too deeply", Problem::Kind::over_limit);
    Names keys;
    const Node* at = &document;
    for (auto first = pieces.begin(); first != pieces.end();) {
        auto last = first + 1;
        const auto names = [&](auto end, std::string_view dot) {
            return at != nullptr ? at->find(joined({first, end}, dot)) : nullptr;
        };
        std::string key = *first;
        for (auto end = last; end != pieces.end() && names(last, ".") == nullptr;) {
            ++end;
            const Node* found = names(end, ".") != nullptr ? names(end, ".") : names(end, ". ");
            if (found == nullptr) continue;
            key = found->key;
            last = end;
            break;
        }
        at = at != nullptr ? at->find(key) : nullptr;
        keys.push_back(key);
        first = last;
    }
    return keys;
}

/// A table of entries that users name, such as `races`, as opposed to one of known keys.
bool holds_entries(const Node& table) {
    return table.is_table() && !table.children.empty() && table.children[0].is_table() &&
           table.id != "random_terrain";
}

/// A setting has no lines.
void place_all(Node& node, const Place& place) {
    node.place = place;
    for (Node& child : node.children) place_all(child, place);
}

Node value_of(const Setting& setting) {
    if (!setting.value.starts_with('[') && !setting.value.starts_with('{')) {
        return Node::of_cell(setting.value, setting.place);
    }
    InputBudget budget;
    Node value = parse_toml("value = " + setting.value, setting.place, budget).children.at(0);
    place_all(value, setting.place);
    return value;
}

const Node& entry_named(const Node& document, const Setting& setting) {
    const Node* entry = &document;
    for (const std::string& key : keys_along(document, setting)) {
        const Node& table = *entry;
        const std::size_t position = table.is_list() ? position_in(key) : 0;
        const bool listed = position > 0 && position <= table.children.size();
        entry = listed ? &table.children[position - 1] : table.find(key);
        if (entry != nullptr) continue;
        const std::string hint = table.is_table() ? " " + suggestion(key, table.keys()) : "";
        throw InputError(setting.place,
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

Setting Setting::parse(std::string_view text, std::string_view origin) {
    const Place place = Place::in(std::string(origin) + " " + std::string(text));
    const std::size_t sign = text.find('=');
    Setting setting{clean(text.substr(0, sign)), "", place};
    if (sign != std::string_view::npos) setting.value = clean(text.substr(sign + 1));
    if (setting.key.empty() || setting.value.empty()) {
        throw InputError(place, "write KEY=VALUE, such as rules.charge_bonus=2");
    }
    return setting;
}

void apply_setting(Node& document, const Setting& setting) {
    const Names keys = keys_along(document, setting);
    const Node* table = document.find(keys[0]);
    if (keys.size() > 2 && table != nullptr && holds_entries(*table) &&
        table->find(keys[1]) == nullptr) {
        throw InputError(setting.place,
                         "there is no " + in_quotes(keys[1]) + " in " + table->key + ". " +
                             suggestion(keys[1], table->keys()),
                         Problem::Kind::unknown_name);
    }
    Node patch = value_of(setting);
    for (Names left = keys; !left.empty(); left.pop_back()) {
        Node outer = Node::table(setting.place);
        outer.add(left.back(), std::move(patch));
        patch = std::move(outer);
    }
    merge(document, std::move(patch));
}

void remove_keys(Node& document, const std::vector<Setting>& settings) {
    std::unordered_set<const Node*> removed;
    for (const Setting& setting : settings) removed.insert(&entry_named(document, setting));
    if (!removed.empty()) erase_all(document, removed);
}

} // namespace muster
