#pragma once

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/sheets/columns.hpp"

#include <optional>

// A number with no unit is in cm, unless its sheet says otherwise somewhere.
namespace muster {

/// What some text outside the values says of their unit, as "All ranges in inches" does.
struct UnitStatement {
    Place place;
    std::string text;
    std::string unit; ///< empty if it cannot be told which lengths have which unit
    Names subjects;   ///< the keys that it names. With none, it is of all but the bases
};

/// Nothing, if the text names no unit of length. "28mm figures" names none.
std::optional<UnitStatement> unit_statement(const std::string& text, const Place& place);

/// Takes "(cm)" or "in inches" off the end of a folded heading, and returns that unit.
std::string take_unit(std::string& id);

/// Gives the unit of "Range 1 (in)" to the other ranges, and likewise for marches. Returns a
/// statement that leaves any other length in doubt, if some heading is in inches.
std::optional<UnitStatement> share_units(std::vector<ColumnHeading>& headings, const Place& place);

/// Gives the stated unit to each number that has none, if the key is a length. Returns a refusal if
/// the number could be in either of two units.
std::optional<Remark> settle_length(Node& value, const std::string& key, std::string_view table,
                                    const std::vector<UnitStatement>& statements);

} // namespace muster
