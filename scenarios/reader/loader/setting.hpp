#pragma once

#include "core/sides.hpp"
#include "scenarios/reader/document/node.hpp"

#include <optional>

namespace muster {

/// A change to one value of an input. A user types it as `weapons.musket.range.1=20`, and a study
/// makes it from its keys and its value.
struct Setting {
    enum class Input : std::uint8_t { catalogue, list, commander, scenario };

    Input input = Input::catalogue;
    std::optional<Side> side; ///< whose list or commander it is. Without it, both commanders
    /// The way to the value. With none, the value names another file to take the input's place.
    Names keys;
    /// The keys are as they were typed, so a name with dots in it may be several of them.
    bool typed = false;
    Node value;

    // How it is shown.
    std::string key;
    std::string written; ///< the value

    /// From `KEY=VALUE`. In messages, `origin` stands before that text to say where it was given.
    static Setting parse(std::string_view text, std::string_view origin = "");
    /// From the two apart. The value is read as a cell, or as TOML if it starts with a bracket. A
    /// name or a title is only ever text.
    static Setting parse(const std::string& dotted, const std::string& text, const Place& place);
    static Setting of(Names path, Node new_value, Input changed = Input::catalogue,
                      std::optional<Side> whose = std::nullopt);

    const Place& place() const { return value.place; }
    std::string text() const { return key + "=" + written; }
    /// The same change, to the other side's list or commander.
    Setting for_side(Side other) const;
    /// Whether it gives a list the points that it is refilled to, as `first.points` does.
    bool refills() const {
        return input == Input::list && keys.size() == 1 && fold(keys[0]) == "points";
    }
};

inline Setting swapping_seats(bool swap) {
    return Setting::of({"swap_seats"}, Node::of_boolean(swap), Setting::Input::scenario);
}

/// The two sides of `KEY=VALUE`, as they were written.
std::pair<std::string_view, std::string_view> key_and_value(std::string_view text);

inline Names texts_of(const std::vector<Setting>& all) { return transformed(all, &Setting::text); }

/// Makes the change. An entry that it names must exist; the document's reader checks the rest.
void apply_setting(Node& document, const Setting& setting);

/// What the document holds under the setting's key. Null if it has nothing there.
const Node* stated_value(const Node& document, const Setting& setting);

/// Drops the entries that these dotted keys name, all at once, so that no position shifts.
void remove_keys(Node& document, const std::vector<Node>& keys);

} // namespace muster
