#pragma once

#include "sim/studies/sampling.hpp"

namespace muster {

struct OddsStudy {
    Basis basis;
    Names troops; ///< who attacks, and whom
    Attack attack;
    Odds odds;
};

inline OddsStudy study_odds(const Inputs& inputs, const PerSide<std::string>& troops,
                            const Attack& attack) {
    const Matchup matchup =
        inputs.matchup(inputs.army_of({{1, troops[0]}}), inputs.army_of({{1, troops[1]}}));
    return {{std::make_shared<const Inputs>(inputs)},
            {clean(troops[0]), clean(troops[1])},
            attack,
            matchup.system->odds(matchup, attack)};
}

} // namespace muster
