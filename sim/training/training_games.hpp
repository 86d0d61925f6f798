#pragma once

#include "sim/lists/list_sampler.hpp"

#include <deque>

namespace muster {

/// A match-up in which both battles of a pair have the same seats, and the sides that learn from
/// it.
struct TrainingGame {
    Matchup matchup;
    PerSide<bool> learns;
};

/// Where a commander in training gets its match-ups. Any number of threads may draw.
class TrainingGames {
public:
    /// With two lists, the first learns against the second. With none, both sides learn on random
    /// lists of the catalogue or, given `variations` above 0, of so many random variations of it.
    TrainingGames(const Inputs& inputs, int variations, std::uint64_t seed);
    TrainingGames(const TrainingGames&) = delete; // its samplers point at its inputs
    TrainingGames& operator=(const TrainingGames&) = delete;

    TrainingGame draw(Generator& generator) const;
    /// Two random lists, which swap seats. Throws `InputError` if the catalogue makes no legal
    /// pair.
    Matchup draw_random_lists(Generator& generator) const;

private:
    void add_samplers(Inputs inputs);

    Inputs inputs_;
    Inputs seated_; ///< the same, with scenarios in which the lists keep their seats
    std::deque<Inputs> catalogues_;
    std::vector<ListSampler> samplers_;
};

} // namespace muster
