#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

// Holding a list to its faction and its points.

namespace muster {

/// Whether the unit's troop is the faction's, or is in no faction.
bool has_troop(const Catalogue& catalogue, const Faction& faction, const UnitType& unit);

/// Those of the faction's allies that have the unit's troop, by their places in `Faction::allies`.
/// There are none if the faction has it too.
IndexSet allies_with_troop(const Catalogue& catalogue, const Faction& faction,
                           const UnitType& unit);
/// Those of them that allow its options as well.
IndexSet allies_admitting(const Catalogue& catalogue, const Faction& faction, const UnitType& unit);

/// Why the unit may not join the faction, even as an ally, and what would mend that. Nothing, if it
/// may.
std::optional<std::string> why_barred(const Catalogue& catalogue, const Faction& faction,
                                      const UnitType& unit);

/// Each way in which the army breaks the faction's rules. `noun` is what a unit is called.
std::vector<Problem> faults_in(const Catalogue& catalogue, const Army& army, const Faction& faction,
                               const std::string& noun);

/// The same for all that the army is held to: the faction that it names, or any one if the
/// catalogue requires that, its unique troops, and its own points limit.
std::vector<Problem> faults_of(const Catalogue& catalogue, const Army& army,
                               const std::string& noun);

/// What makes the army a trial, which may be played but is not legal. Where it is held to a
/// faction, that is whatever a line drops from its troop or states otherwise than the catalogue,
/// and the limits that this lets it past. Where it is held only to points, it is a changed price.
std::vector<Problem> trial_faults(const Catalogue& catalogue, const Army& army,
                                  const std::string& noun);

/// "a trial, and not legal for The Horde: ...", if the army is one.
std::optional<std::string> trial_text(const Catalogue& catalogue, const Army& army,
                                      const std::string& noun);

} // namespace muster
