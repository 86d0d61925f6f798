#pragma once

#include "scenarios/reader/document/node.hpp"

#include <optional>

// The keys of a list itself, such as its faction, which its text or its sheet gives beside its
// rows.
namespace muster {

struct ListKey {
    std::string key;
    std::string value; ///< empty if the text is only the label
};

/// Reads "Faction: orcs", "Points limit 400" or "Faction". Only a text list, whose lines are not
/// cells under a heading, has `name` and `system`.
std::optional<ListKey> list_key_in(const std::string& text, bool in_text);

/// Refuses a key that the list has already, with another value.
void add_list_key(Node& list, const ListKey& key, const Place& place);

} // namespace muster
