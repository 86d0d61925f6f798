#pragma once

#include "sim/sampling/sampling.hpp"

namespace muster {

struct OddsStudy {
    Basis basis;
    Names troops; ///< who attacks, and whom
    Attack attack;
    Odds odds;
};

inline OddsStudy study_odds(const Inputs& inputs, const PerSide<std::string>& troops,
                            const Attack& attack) {
    const auto alone = [&](Side side) {
        return inputs.catalogue->make_army({{inputs.unit_named(troops[side])}});
    };
    const auto attacker = alone(0);
    const Matchup matchup = inputs.matchup(attacker, alone(1));
    // Not inside the braces: g++ 12 destroys a nested aggregate twice if a later member throws.
    Odds odds = matchup.system->odds(matchup, attack);
    return {{std::make_shared<const Inputs>(inputs)},
            {clean(troops[0]), clean(troops[1])},
            attack,
            std::move(odds)};
}

} // namespace muster
