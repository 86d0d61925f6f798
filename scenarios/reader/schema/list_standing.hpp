#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

// How a list stands against the limits of a faction.

namespace muster {

/// What an army has of all that one limit counts.
struct LimitStanding {
    const ListLimit* limit = nullptr;
    Holding held;
    const Line* last = nullptr; ///< of the lines that count
    bool met = true;
};

/// For each of the faction's limits, and then for its allies if it has any.
std::vector<LimitStanding> standings_in(const Catalogue& catalogue, const Army& army,
                                        const Faction& faction);

/// How the army breaks a limit that it has not met, and what would mend that.
Problem breach_of(const Catalogue& catalogue, const Army& army, const Faction& faction,
                  const LimitStanding& standing, const std::string& noun);

/// "90 of its 400 points (22.5%)"
std::string share_text(const Holding& held, const Army& army);

/// "Allies from Elves take 90 of its 400 points (22.5%)", if the army has any.
std::optional<std::string> allies_text(const Catalogue& catalogue, const Army& army);

} // namespace muster
