#pragma once

#include "sim/lists/list_sampler.hpp"

// Playing a market's lists: to value its goods, and to see how even a set of prices makes them.
namespace muster {

/// A share of a study's battles.
struct BattleBudget {
    std::uint64_t seed = 1;
    Count pairs = 0;
};

struct Valuation {
    std::vector<Trial> trials;
    ValueFit fit;
    /// Each good's fair value or, where there is none, its starting one.
    Vector values;
};

/// Plays rounds that double in size, each drawn at the values that the rounds before it gave.
/// A larger ration begins with the same battles as a smaller one.
Valuation value_goods(ListSampler& market, const Vector& start, BattleBudget ration,
                      Runner& runner);

/// The root mean square distance of true scores from 50%, over new match-ups at equal points and
/// these prices. The dice's share of the spread is taken out. Nothing, from too few battles.
std::optional<Estimate> imbalance_at(ListSampler& market, const Vector& prices, BattleBudget ration,
                                     Runner& runner);

/// Pairs of the goods, where lists of the first did best against lists of the second beyond what
/// their values explain. The likeliest comes first.
std::vector<std::array<int, 2>> likely_counters(const ListSampler& market,
                                                const Valuation& valuation);

} // namespace muster
