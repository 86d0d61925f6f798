#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/grid.hpp"

// A scenario as one sheet: keys and values under `[Scenario]`, and then tables under titles such as
// `[Terrain]`. The layout gives the tree its shape, and the schema alone judges the keys.
namespace muster {

constexpr const char* scenario_title = "[Scenario]";
/// The heading of a column that gives each row of its table to a seat, as in `[Goals]`.
constexpr const char* seat_heading = "Seat";
/// The heading of a column that only numbers the rows.
constexpr const char* numbering_heading = "No.";

/// The catalogue's table that a scenario's key adds to, such as `troops` for `troop`. It is empty
/// for any other key.
std::string table_added_to_by(std::string_view key);

/// Whether a row starts with `scenario_title`. A sheet's name plays no part.
bool is_scenario_sheet(const CellGrid& grid);

Node read_scenario_sheet(const CellGrid& grid, InputBudget& budget);

/// Refuses a sheet that does not say that it is in cm, if its workbook's catalogue is not.
void resolve_scenario(Node& scenario, const Node& catalogue);

} // namespace muster
