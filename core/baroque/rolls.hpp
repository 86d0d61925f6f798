#pragma once

#include "core/dice.hpp"

#include <algorithm>
#include <array>

// The two kinds of roll that the rules share: a pool of dice, and a distance.
namespace muster::baroque {

constexpr int hits_of(int fives, int sixes) { return sixes + fives / 2; }

struct Pool {
    std::array<int, 6> showing{}; ///< how many dice show each face

    int hits() const { return hits_of(showing[4], showing[5]); }
    /// It sets off a `best-roll` trigger.
    bool is_best_roll() const { return showing[5] >= 2; }
};

inline Pool roll_pool(int count, Dice& dice) {
    Pool pool;
    std::array<int, 32> batch; // NOLINT(cppcoreguidelines-pro-type-member-init): it is rolled
    for (int left = count; left > 0; left -= static_cast<int>(batch.size())) {
        const auto faces = std::span{batch}.first(std::min<std::size_t>(left, batch.size()));
        dice.roll_pool(faces, 6, 5);
        for (const int face : faces) ++pool.showing[face - 1];
    }
    return pool;
}

/// A D6 read as a distance of up to `most` U: with 3 it is a D3.
constexpr int distance_on(int die, int most) { return (die * most + 5) / 6; }

} // namespace muster::baroque
