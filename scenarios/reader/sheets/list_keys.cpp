#include "scenarios/reader/sheets/list_keys.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/markup.hpp"

#include <algorithm>

namespace muster {
namespace {

/// Empty if the label is none.
std::string key_labelled(const std::string& label, bool in_text) {
    static const Names limits{"points_limit", "point_limit", "pts_limit",     "limit",
                              "budget",       "max_points",  "maximum_points"};
    const std::string id = fold(label);
    if (is_among(id, limits)) return "points_limit";
    const bool is_key =
        is_among(id, {"faction", "catalogue"}) || (in_text && is_among(id, {"name", "system"}));
    return is_key ? id : "";
}

} // namespace

std::optional<ListKey> list_key_in(const std::string& text, bool in_text) {
    constexpr std::size_t longest_label = 20;
    for (std::size_t end = std::min(text.size(), longest_label); end > 0; --end) {
        if (end < text.size() && std::string_view{" :=,;|"}.find(text[end]) == std::string::npos)
            continue;
        const std::string key = key_labelled(text.substr(0, end), in_text);
        if (key.empty()) continue;
        const std::string rest = clean(text.substr(end));
        const std::size_t start = rest.find_first_not_of(" :=,;|");
        std::string value = start == std::string::npos ? "" : rest.substr(start);
        if (value.starts_with("- ")) value.erase(0, 2);
        // Without a sign between them, the two may be a title: "Budget Army".
        const bool is_title = !value.empty() && value == rest && key != "faction" &&
                              (key != "points_limit" || !total_in(value));
        if (is_title || (key == "name" && !rest.starts_with(':'))) return std::nullopt;
        return ListKey{key, without_quotes(value)};
    }
    return std::nullopt;
}

void add_list_key(Node& list, const ListKey& key, const Place& place) {
    const Node value = Node::of_cell(
        key.key == "points_limit" ? without_points_word(key.value) : key.value, place);
    const Node* earlier = list.find(key.key);
    const bool restates =
        earlier != nullptr && key.key == "points_limit" && earlier->text == value.text;
    if (earlier != nullptr && key.key != "name" && !restates)
        throw malformed(place, in_quotes(key.key) + " is given twice. A file holds one list");
    list.put(key.key, value);
}

} // namespace muster
