#pragma once

#include "core/dice.hpp"

#include <algorithm>

namespace muster {

/// A candidate of a look-ahead commander, and what it has scored so far.
struct Trial {
    int candidate;
    float total;
};

/// Successive halving among the best `most` trials: each round drops the worst, and all get the
/// same dice. `play(candidate, luck)` scores one rollout. Returns the candidate that is left.
template <typename Trials, typename Play>
int best_by_halving(Trials& trials, int most, int rollouts, Generator& chance, Play play) {
    const auto rank = [&] {
        std::ranges::sort(trials, [](const Trial& a, const Trial& b) {
            return a.total != b.total ? a.total > b.total : a.candidate < b.candidate;
        });
    };
    rank();
    while (trials.size() > most) trials.pop_back();
    const int rounds = trials.size() - 1;
    while (trials.size() > 1) {
        for (int each = rollouts / rounds / trials.size(); each > 0; --each) {
            const std::uint64_t luck = chance.next();
            for (Trial& trial : trials) trial.total += play(trial.candidate, luck);
        }
        rank();
        trials.pop_back();
    }
    return trials[0].candidate;
}

} // namespace muster
