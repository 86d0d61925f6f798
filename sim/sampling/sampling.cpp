#include "sim/sampling/sampling.hpp"

namespace muster {
namespace {

constexpr Count first_look = 256;

/// The pairs that are still needed, to judge by the interval so far.
Count pairs_to_go(const Tally& tally, double precision) {
    const double excess = score_of(tally).half_width() / precision;
    if (excess <= 1) return 0;
    return 1 + static_cast<Count>(static_cast<double>(tally.pairs()) * (excess * excess - 1));
}

void add_jobs(std::vector<Job>& jobs, const MatchupMix& mix, Job whole) {
    double total = 0;
    for (const WeightedMatchup& part : mix) total += part.weight;
    const PairRange all = whole.pairs;
    whole.pairs.end = all.first;
    for (double so_far = 0; const WeightedMatchup& part : mix) {
        so_far += part.weight;
        whole.matchup = part.matchup;
        whole.pairs = {whole.pairs.end,
                       all.first + std::llround(static_cast<double>(all.size()) * so_far / total)};
        if (whole.pairs.size() > 0) jobs.push_back(whole);
    }
}

} // namespace

void play_on(Runner& runner, const std::vector<Batch>& batches, std::uint64_t seed, Detail detail) {
    for (auto next = batches.begin(); next != batches.end() && runner.complete();) {
        std::vector<Job> jobs;
        std::vector<Tally*> owners;
        for (; next != batches.end() && jobs.size() < jobs_at_once; ++next) {
            const Count played = next->tally->pairs();
            add_jobs(jobs, *next->mix, {{}, seed, {played, played + next->pairs}, detail});
            owners.resize(jobs.size(), next->tally);
        }
        const std::vector<Tally> more = runner.play(jobs);
        for (std::size_t at = 0; at < jobs.size(); ++at) owners[at]->merge(more[at]);
    }
}

std::vector<Tally> play_each(Runner& runner, const std::vector<MatchupMix>& mixes,
                             const Sampling& sampling, Detail detail) {
    std::vector<Tally> tallies(mixes.size());
    const Count wanted = (sampling.battles.value_or(0) + 1) / 2;
    // A fixed number is played in the same steps, so that a stopped run has some of every match-up.
    for (Count played = 0; runner.complete();) {
        Count look = played == 0 ? first_look : played + played / 4;
        if (sampling.battles) look = std::min(look, wanted);
        std::vector<Batch> open;
        Count expected = 0;
        for (std::size_t at = 0; at < mixes.size(); ++at) {
            Count to_go = wanted - played;
            if (!sampling.battles) to_go = pairs_to_go(tallies[at], sampling.precision);
            if (to_go == 0 || tallies[at].pairs() < played || mixes[at].empty()) continue;
            expected += 2 * std::max(to_go, look - played);
            open.push_back({&mixes[at], &tallies[at], look - played});
        }
        if (open.empty()) break;
        runner.expect(expected);
        play_on(runner, open, sampling.seed, detail);
        played = look;
    }
    return tallies;
}

std::vector<Tally> play_each(Runner& runner, const std::vector<Matchup>& matchups,
                             const Sampling& sampling, Detail detail) {
    const auto mixes =
        transformed(matchups, [](const Matchup& matchup) { return MatchupMix{{matchup}}; });
    return play_each(runner, mixes, sampling, detail);
}

MatchupMix in_every_scenario(const Inputs& inputs, const std::shared_ptr<const Army>& first,
                             const std::shared_ptr<const Army>& second, double weight) {
    MatchupMix mix;
    for (int scenario = 0; scenario < std::ssize(inputs.scenarios); ++scenario) {
        mix.push_back({inputs.matchup(first, second, scenario), weight});
    }
    return mix;
}

Inputs with_seats_swapped(const Inputs& inputs) {
    if (std::ranges::all_of(inputs.scenarios, &Scenario::swap_seats)) return inputs;
    return inputs.with({Setting::parse("scenario.swap_seats=true")});
}

Basis basis_of(const Inputs& inputs, const Sampling& sampling, const Runner& runner) {
    return {std::make_shared<const Inputs>(inputs), sampling.seed, runner.battles_played(),
            runner.complete(), sampling.band};
}

} // namespace muster
