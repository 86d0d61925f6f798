#pragma once

#include "scenarios/reader/schema/heading.hpp"

namespace muster {

/// One final value of a profile, and where it came from.
struct Stat {
    std::string name;
    std::string value;
    std::string origin;
};

/// A kind of unit, as every rule system can describe it.
struct UnitType {
    std::string name;
    /// Text that names the same parts again, such as `orc-line+veteran`.
    std::string troop;
    int points = 0;
    /// The priced items that it is made of, such as `races.orc`.
    Names parts;
    /// How far a stated cost lies above the sum of those parts.
    int surcharge = 0;
};

/// The key of a named troop in its catalogue.
inline std::string item_of(const UnitType& troop) { return "troops." + troop.name; }
inline bool is_troop_item(const std::string& item) { return item.starts_with("troops."); }

/// A line of a list. Its units stand together in the list's order.
struct Line {
    UnitType unit;
    int count = 1;
    bool leader = false; ///< its first unit leads
    int points = 0;      ///< of the whole line
};

/// A checked list. Each rule system adds its own profiles.
struct Army : Heading {
    virtual ~Army() = default;

    /// The final profile of a line, and where each value came from.
    virtual std::vector<Stat> profile(int line) const = 0;

    std::vector<Line> lines;
    int points = 0;
    int size = 0;
    /// What was decided for the user, such as who leads.
    Names notes;
};

/// Reads the `units` key, and refuses more lines than a side can have.
std::vector<Value> unit_entries(Fields& list);

/// Reads the keys of a line that all systems share, and finishes `row`.
Line read_line_keys(Fields& row, UnitType unit, bool leads);

/// Sums the lines, and checks the limit on a side and that exactly one unit leads. If none does,
/// the dearest leads, and ties go by name. Returns whether the leader was appointed so.
bool close_army(Army& army, const std::vector<Value>& entries, Problems& problems);

} // namespace muster
