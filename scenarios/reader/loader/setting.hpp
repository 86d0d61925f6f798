#pragma once

#include "scenarios/reader/document/node.hpp"

namespace muster {

/// A change to one value of a document, by its dotted key: `weapons.musket.range.1=20`.
struct Setting {
    std::string key;
    std::string value; ///< read as a cell, or as TOML if it starts with a bracket
    Place place;
    Names keys; ///< the key's steps, if its maker knows them and nothing needs to be parsed

    /// From `KEY=VALUE`. In messages, `origin` stands before that text to say where it was given.
    static Setting parse(std::string_view text, std::string_view origin = "");
    std::string text() const { return key + "=" + value; }
};

/// The two sides of `KEY=VALUE`, as they were written.
std::pair<std::string_view, std::string_view> key_and_value(std::string_view text);

inline Names texts_of(const std::vector<Setting>& all) { return transformed(all, &Setting::text); }

/// Makes the change. An entry that it names must exist; the document's reader checks the rest.
void apply_setting(Node& document, const Setting& setting);

/// What the document holds under the setting's key. Null if it has nothing there.
const Node* stated_value(const Node& document, const Setting& setting);

/// Drops the entries that the settings' keys name, all at once, so that no position shifts.
void remove_keys(Node& document, const std::vector<Setting>& settings);

} // namespace muster
