#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

// What a scenario adds to the lists that play it: rules, specials and free units.

namespace muster {

/// Reads `rules`, `[special.NAME]` and `[troop.NAME]` into `Scenario::catalogue`, if the scenario
/// needs one. Throws at once if they are at fault, since the rest of the file names them.
void read_own_catalogue(Scenario& scenario, Fields& fields, const ScenarioTerms& terms);

/// The places of the specials that a table's `specials` names.
std::vector<int> read_given_specials(const Scenario& scenario, Fields& fields);

/// A seat's `units` and `specials`, once its size is known. `shared` are both seats' specials.
void read_seat_forces(Scenario& scenario, int seat, Fields& fields, std::vector<int> shared);

/// The army as it fights in that seat: in the terms of the scenario's own catalogue, and with the
/// seat's specials and free lines after its own. Its size and its points are still the list's.
Army seated_army(const Army& army, const Catalogue& catalogue, const Scenario& scenario, int seat);

/// Why a list with these specials cannot take the seat, if that is so.
std::optional<std::string> why_unseated(std::vector<int> specials, const Scenario& scenario,
                                        int seat);
/// The same for a whole army, whose units' own specials may clash with the seat's.
std::optional<std::string> why_unseated(const Army& army, const Scenario& scenario, int seat);

/// The scenario's length and goals for these seated armies.
Mission mission_of(const Scenario& scenario, const Catalogue& catalogue,
                   const PerSide<std::shared_ptr<const Army>>& armies);

} // namespace muster
