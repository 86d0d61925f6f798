#pragma once

#include "sim/statistics/sampling.hpp"

namespace muster {

constexpr std::size_t max_ranges = 100;

struct OddsAtRange {
    float range = 0;
    std::optional<Odds> odds; ///< nothing if that is out of range
};

struct OddsStudy {
    Basis basis;
    Names troops; ///< who attacks, and whom
    Attack attack;
    std::vector<OddsAtRange> ranges; ///< in rising order. The first has odds
    Names idle_specials; ///< those that either side has, and that play no part at the first range

    /// At the shortest range.
    const Odds& odds() const { return *ranges.front().odds; }
};

/// The attackers as a list: one troop, or several typed as in `3 orc-line, 2 orc-rifles`.
Node attackers_named(const Inputs& inputs, const std::string& text);

/// The attack at each of `ranges`, or at its own if there are none.
OddsStudy study_odds(const Inputs& inputs, const PerSide<std::string>& troops, const Attack& attack,
                     std::vector<float> ranges = {});

} // namespace muster
