#pragma once

#include "scenarios/reader/schema/heading.hpp"

namespace muster {

/// One final value of a profile, and where it came from.
struct Stat {
    std::string name;
    std::string value;
    std::string origin;
};

/// A rule system's own description of a kind of unit. It points into the catalogue that made it.
struct UnitDetails {
    virtual ~UnitDetails() = default;

    /// The final profile, and where each value came from.
    virtual std::vector<Stat> explain() const = 0;
};

/// A legal kind of unit, with its names resolved.
struct UnitType {
    std::string name;
    /// Text that names the same parts again, such as `orc-line+veteran`.
    std::string troop;
    int points = 0;
    /// What it is made of, as places in `Catalogue::parts`.
    std::vector<int> parts;
    /// How far a stated cost lies above the sum of those parts.
    int surcharge = 0;
    bool leads = false; ///< it is marked as the leader
    std::shared_ptr<const UnitDetails> details;
    /// Within one catalogue, two types with the same hash are the same.
    std::uint64_t hash = 0;
};

/// The key of a named troop in its catalogue.
inline std::string item_of(const UnitType& troop) { return "troops." + troop.name; }
inline bool is_troop_item(const std::string& item) { return item.starts_with("troops."); }

/// A line of a list. Its units stand together in the list's order.
struct Line {
    UnitType unit;
    int count = 1;
    bool leader = false; ///< its first unit leads, by its mark or by appointment
    int points = 0;      ///< of the whole line
};

/// A checked list.
struct Army : Heading {
    std::vector<Line> lines;
    int points = 0;
    int size = 0;
    /// What was decided for the user, such as who leads.
    Names notes;
};

/// The army as it would be typed: "8 orc-line, 2 orc-rifles".
std::string typed_text(const Army& army);

} // namespace muster
