#pragma once

#include "sim/training/practice.hpp"

namespace muster {

struct ReplayStudy {
    Basis basis;
    Matchup matchup;
    Count battle = 0;
    Replay replay;
};

/// The battle that a duel of the same inputs and sampling plays under this number.
inline ReplayStudy study_replay(const Inputs& inputs, const Sampling& sampling, Count battle,
                                Runner& runner) {
    const Matchup matchup =
        Practice{*inputs.sources.system, sampling, runner}.practised(inputs.matchup(0, 1));
    Replay replay =
        matchup.system->prepare(matchup)->replay({sampling.seed, battle}, runner.stop());
    Basis basis = basis_of(inputs, sampling, runner);
    basis.complete = replay.outcome.has_value();
    basis.battles = basis.complete ? 1 : 0;
    return {std::move(basis), matchup, battle, std::move(replay)};
}

} // namespace muster
