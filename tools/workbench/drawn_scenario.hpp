#pragma once

#include "tools/workbench/game.hpp"

// The scenario that is drawn on the page. It has the keys of a scenario's file.
namespace muster::workbench {

/// A scenario to start drawing from, or a bare table if `name` is empty. It states its table, its
/// seats, their zones and goals and its objectives in full, each in one form.
Record scenario_to_draw(const std::string& name, const EditedCatalogue& edited,
                        const Project& project);

/// Its problems, its goals in words, and what it may have. `scenario` and `set` are what make it
/// the scenario of a request. If two lists are named, `budgets` are the points to try for the first
/// in looking for the fair odds.
Record drawn_scenario_data(const Node& drawn, const Names& lists, const EditedCatalogue& edited,
                           const Project& project);

/// As a file that depends on no other. It must be valid.
std::string drawn_scenario_file(const Node& drawn, const EditedCatalogue& edited,
                                const Project& project);

} // namespace muster::workbench
