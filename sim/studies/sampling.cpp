#include "sim/studies/sampling.hpp"

namespace muster {
namespace {

constexpr Count first_look = 256;

/// The pairs that are still needed, to judge by the interval so far.
Count pairs_to_go(const Tally& tally, double precision) {
    const double excess = score_of(tally).half_width() / precision;
    if (excess <= 1) return 0;
    return 1 + static_cast<Count>(static_cast<double>(tally.pairs()) * (excess * excess - 1));
}

} // namespace

std::vector<Tally> play_each(Runner& runner, const std::vector<Matchup>& matchups,
                             const Sampling& sampling, Detail detail) {
    std::vector<Tally> tallies(matchups.size());
    const Count wanted = (sampling.battles.value_or(0) + 1) / 2;
    // A fixed number is played in the same steps, so that a stopped run has some of every match-up.
    for (Count played = 0; runner.complete();) {
        Count look = played == 0 ? first_look : played + played / 4;
        if (sampling.battles) look = std::min(look, wanted);
        std::vector<Job> jobs;
        std::vector<Tally*> open;
        Count expected = 0;
        for (std::size_t at = 0; at < matchups.size(); ++at) {
            Count to_go = wanted - played;
            if (!sampling.battles) to_go = pairs_to_go(tallies[at], sampling.precision);
            if (to_go == 0 || tallies[at].pairs() < played) continue;
            expected += 2 * std::max(to_go, look - played);
            jobs.push_back({matchups[at], sampling.seed, {played, look}, detail});
            open.push_back(&tallies[at]);
        }
        if (jobs.empty()) break;
        runner.expect(expected);
        const std::vector<Tally> more = runner.play(jobs);
        for (std::size_t at = 0; at < open.size(); ++at) open[at]->merge(more[at]);
        played = look;
    }
    return tallies;
}

Basis basis_of(const Inputs& inputs, const Sampling& sampling, const Runner& runner) {
    return {std::make_shared<const Inputs>(inputs), sampling.seed, runner.battles_played(),
            runner.complete(), sampling.band};
}

} // namespace muster
