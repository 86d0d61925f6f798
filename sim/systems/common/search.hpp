#pragma once

#include "core/dice.hpp"
#include "core/fixed_vector.hpp"

#include <algorithm>

// The look-ahead search: successive halving over rollouts.
namespace muster {

struct SearchSettings {
    int most_candidates;
    float worth_window; ///< an option further below the best than this is not tried
    float prior_weight; ///< the rollout score that each unit of an option's own worth counts for
};

/// Plays a copy of the battle until turn `stop_at` begins, and scores the position. The policy
/// chooses for both sides. It also supplies the dice, so that it can keep them alike between
/// options.
template <typename Game, typename Policy>
float rollout(const typename Game::Battle& start, int stop_at, Policy policy) {
    typename Game::Battle battle = start;
    static_assert(std::is_trivially_copyable_v<decltype(battle)>);
    typename Game::Stats unused;
    while (!battle.is_over() && battle.turn < stop_at) {
        const typename Game::Choice choice = policy.choose(battle);
        apply(battle, choice, {policy.dice_for(battle, choice), unused});
    }
    return policy.score(battle);
}

/// The option that does best in at most `rollouts` rollouts. Each round gives all the candidates
/// the same dice, and then drops the worst. `policy_for(option, dice_seed)` begins a rollout.
template <typename Game, typename Option, int Capacity, typename PolicyFor>
const Option& search(const typename Game::Battle& battle, int stop_at,
                     const FixedVector<Option, Capacity>& options, const SearchSettings& settings,
                     int rollouts, Generator& generator, PolicyFor policy_for) {
    struct Candidate {
        int option;
        float total;
    };
    FixedVector<Candidate, Capacity> candidates;
    const float best = std::ranges::max_element(options, {}, &Option::worth)->worth;
    for (int at = 0; at < options.size(); ++at) {
        if (options[at].worth < best - settings.worth_window) continue;
        candidates.push_back({at, settings.prior_weight * (options[at].worth - best)});
    }
    const auto keep_best = [&](int count) {
        std::ranges::sort(candidates, {}, [](Candidate one) {
            return std::pair{-one.total, one.option};
        });
        while (candidates.size() > count) candidates.pop_back();
    };
    keep_best(settings.most_candidates);
    for (const int rounds = candidates.size() - 1; candidates.size() > 1;
         keep_best(candidates.size() - 1)) {
        for (int each = rollouts / rounds / candidates.size(); each > 0; --each) {
            const std::uint64_t dice_seed = generator.next();
            for (auto& [option, total] : candidates)
                total += rollout<Game>(battle, stop_at, policy_for(options[option], dice_seed));
        }
    }
    return options[candidates[0].option];
}

} // namespace muster
