#include "sim/statistics/sampling.hpp"

#include "sim/statistics/jackknife.hpp"

namespace muster {
namespace {

constexpr Count first_look = 256;

/// The pairs that are still needed, to judge by the interval so far.
Count pairs_to_go(std::span<const Tally> averaged, double precision) {
    const double excess = sampled_score(averaged).half_width() / precision;
    if (excess <= 1) return 0;
    const auto pairs = static_cast<double>(averaged.front().pairs());
    return 1 + static_cast<Count>(pairs * (excess * excess - 1));
}

/// Look k gets 1 / (40 k (k + 1)) of the chance of error that the final verdict has. So all the
/// looks together add at most a fortieth to it.
bool is_certain(std::span<const Tally> averaged, Band band, Count verdicts, Count look) {
    return look > 0 && verdict_of(mean_score(averaged, verdicts * 40 * look * (look + 1)), band) !=
                           Verdict::undecided;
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

Count battles_for_one(const Sampling& sampling) {
    return sampling.battles.value_or(std::llround(std::pow(z_for() / sampling.precision, 2) / 4));
}

PracticeOptions settled_practice(const Sampling& sampling, const System& system) {
    const PracticeOptions& given = sampling.practice;
    Count usual = system.training_terms().usual_practice;
    if (sampling.battles) usual = std::min(usual, practice_for_each_battle * *sampling.battles);
    return {given.battles.value_or(usual), given.for_all, given.seed.value_or(sampling.seed)};
}

void play_on(Runner& runner, const std::vector<Batch>& batches, std::uint64_t seed, Detail detail) {
    for (auto next = batches.begin(); next != batches.end() && runner.complete();) {
        std::vector<Job> jobs;
        std::vector<Tally*> owners;
        for (; next != batches.end() && jobs.size() < jobs_at_once; ++next) {
            const Count played = next->tally->pairs();
            add_jobs(jobs, *next->mix,
                     {{},
                      next->own_dice ? subkey(seed, *next->own_dice) : seed,
                      {played, played + next->pairs},
                      detail});
            owners.resize(jobs.size(), next->tally);
        }
        const std::vector<Tally> more = runner.play(jobs);
        for (std::size_t at = 0; at < jobs.size(); ++at) owners[at]->merge(more[at]);
    }
}

std::vector<Tally> play_each(Runner& runner, const std::vector<MatchupMix>& mixes,
                             const Sampling& sampling, Detail detail, std::size_t averaged) {
    std::vector<Tally> tallies(mixes.size());
    const Count wanted = (sampling.battles.value_or(0) + 1) / 2;
    const auto verdicts = static_cast<Count>(mixes.size() / averaged);
    // A fixed number is played in the same steps, so that a stopped run has some of every match-up.
    for (Count played = 0, looks = 0; runner.complete(); ++looks) {
        Count look = played == 0 ? first_look : played + played / 4;
        if (sampling.battles) look = std::min(look, wanted);
        std::vector<Batch> open;
        Count expected = 0;
        for (std::size_t first = 0; first < mixes.size(); first += averaged) {
            if (tallies[first].pairs() < played || mixes[first].empty()) continue;
            const auto own = std::span{tallies}.subspan(first, averaged);
            Count to_go = wanted - played;
            if (!sampling.battles) {
                const bool certain =
                    sampling.stop_at_verdict && is_certain(own, sampling.band, verdicts, looks);
                to_go = certain ? 0 : pairs_to_go(own, sampling.precision);
            }
            for (std::size_t at = first; to_go > 0 && at < first + averaged; ++at) {
                expected += 2 * std::max(to_go, look - played);
                open.push_back({&mixes[at], &tallies[at], look - played});
            }
        }
        if (open.empty()) break;
        runner.expect(expected);
        play_on(runner, open, sampling.seed, detail);
        played = look;
    }
    return tallies;
}

std::vector<Tally> play_each(Runner& runner, const std::vector<Matchup>& matchups,
                             const Sampling& sampling, Detail detail, std::size_t averaged) {
    const auto mixes =
        transformed(matchups, [](const Matchup& matchup) { return MatchupMix{{matchup}}; });
    return play_each(runner, mixes, sampling, detail, averaged);
}

MatchupMix in_every_scenario(const Inputs& inputs, const std::shared_ptr<const Army>& first,
                             const std::shared_ptr<const Army>& second, double weight) {
    MatchupMix mix;
    for (int scenario = 0; scenario < std::ssize(inputs.scenarios); ++scenario) {
        mix.push_back({inputs.matchup(first, second, scenario), weight});
    }
    return mix;
}

MatchupMix against_all(const Inputs& inputs, const std::shared_ptr<const Army>& army,
                       std::span<const std::shared_ptr<const Army>> others) {
    MatchupMix mix;
    for (const auto& enemy : others)
        std::ranges::move(in_every_scenario(inputs, army, enemy), std::back_inserter(mix));
    return mix;
}

std::vector<Matchup> against_each(const Inputs& inputs, const std::shared_ptr<const Army>& army,
                                  std::span<const std::shared_ptr<const Army>> others) {
    return transformed(against_all(inputs, army, others), &WeightedMatchup::matchup);
}

Inputs with_seats_swapped(const Inputs& inputs) {
    if (std::ranges::all_of(inputs.scenarios, &Scenario::swap_seats)) return inputs;
    return inputs.with({swapping_seats(true)});
}

Basis basis_of(const Inputs& inputs, const Sampling& sampling, const Runner& runner,
               bool has_commander_ranges) {
    Basis basis{std::make_shared<const Inputs>(inputs),
                sampling.seed,
                runner.battles_played(),
                runner.complete(),
                sampling.band,
                sampling.stop_at_verdict && !sampling.battles,
                has_commander_ranges,
                settled_practice(sampling, *inputs.sources.system)};
    for (const auto& [id, battles] : runner.practices()) {
        basis.practice_battles += battles;
        basis.most_practice = std::max(basis.most_practice, battles);
    }
    return basis;
}

} // namespace muster
