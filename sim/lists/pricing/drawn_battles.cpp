#include "sim/lists/pricing/drawn_battles.hpp"

#include "sim/platform/platform.hpp"

namespace muster {
namespace {

constexpr int most_draws_of_a_pair = 30;

using Commanders = PerSide<std::shared_ptr<const Commander>>;

/// For each set of weights, both sides' commanders with that set alone.
std::array<Commanders, set_count> commanders_by_set(const Commanders& commanders) {
    std::array<Commanders, set_count> all;
    all.fill(commanders);
    for (std::size_t set = 0; set < all.size(); ++set) {
        for (auto& commander : all[set]) {
            if (commander->sets->size() == set_count)
                commander =
                    commander->with_sets({(*commander->sets)[set]}, subkey(commander->hash, set));
        }
    }
    return all;
}

} // namespace

/// Each match-up has a generator of its own, so that the threads can draw them in any order.
std::vector<DrawnBattles> play_drawn(const PairDraw& draw, const PricedArmies& armies,
                                     BattleBudget budget, Count pairs_each, Runner& runner) {
    const Inputs& inputs = armies.inputs();
    const auto commanders = commanders_by_set(inputs.commanders);
    std::vector<DrawnBattles> all;
    const Count pairs_at_once = pairs_each * Count{jobs_at_once};
    for (Count start = 0; start < budget.pairs && runner.complete(); start += pairs_at_once) {
        const Count end = std::min(start + pairs_at_once, budget.pairs);
        std::vector<Job> jobs((end - start + pairs_each - 1) / pairs_each);
        std::vector<DrawnBattles> drawn(jobs.size());
        platform::for_each_index(jobs.size(), runner.threads(), [&](std::size_t at) {
            const Count first = start + pairs_each * static_cast<Count>(at);
            Generator generator{budget.seed, static_cast<std::uint64_t>(first), Stream::study};
            const int scenario = generator.below(static_cast<int>(inputs.scenarios.size()));
            for (int draws = 0; draws < most_draws_of_a_pair; ++draws) {
                std::optional<PerSide<List>> lists = draw(generator);
                if (!lists) continue;
                const PerSide<std::shared_ptr<const Army>> made{armies.army((*lists)[0]),
                                                                armies.army((*lists)[1])};
                if (!made[0] || !made[1]) continue;
                drawn[at] = {
                    std::move(*lists), {}, static_cast<int>(first / pairs_each % set_count)};
                jobs[at] = {inputs.matchup(made[0], made[1], scenario),
                            budget.seed,
                            {first, std::min(first + pairs_each, end)}};
                jobs[at].matchup.commanders = commanders[drawn[at].set];
                return;
            }
        });
        std::erase_if(jobs, [](const Job& job) { return job.pairs.size() == 0; });
        std::erase_if(drawn, [](const DrawnBattles& each) { return each.lists[0].lines.empty(); });
        if (jobs.empty()) break;
        for (std::size_t at = 0; const Tally& tally : runner.play(jobs)) {
            DrawnBattles& own = drawn[at++];
            own.result = tally.score();
            if (tally.pairs() > 0) all.push_back(std::move(own));
        }
    }
    return all;
}

} // namespace muster
