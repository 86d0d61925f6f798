#pragma once

#include "sim/sampling/sampling.hpp"

namespace muster {

struct ReplayStudy {
    Basis basis;
    Matchup matchup;
    Count battle = 0;
    Replay replay;
};

/// The battle that a duel of the same inputs and seed plays under this number.
inline ReplayStudy study_replay(const Inputs& inputs, BattleId battle,
                                const std::atomic<bool>& stop) {
    const Matchup matchup = inputs.matchup(0, 1);
    Replay replay = matchup.system->prepare(matchup)->replay(battle, stop);
    const bool finished = replay.outcome.has_value();
    return {{std::make_shared<const Inputs>(inputs), battle.seed, finished ? 1 : 0, finished},
            matchup,
            battle.number,
            std::move(replay)};
}

} // namespace muster
