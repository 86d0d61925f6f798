#pragma once

#include "sim/systems/flintloque/commanders/outlook.hpp"

namespace muster::flintloque {

/// A figure weighs this many places at once, one to each lane of a vector. The first is its own.
constexpr int place_count = 8;
template <typename T> struct alignas(32) Lanes : std::array<T, place_count> {};

/// The places that a figure might go to.
struct Places {
    Lanes<float> x;
    Lanes<float> y;
    Lanes<float> columns; ///< the firing columns that the march there leaves
    Lanes<float> cover;   ///< the chance that obstacles there take off the enemy's shots
};

/// The best of several shots: its worth, and its target and weapon as `shot_code` has them.
struct BestShots {
    Lanes<float> worth{};
    Lanes<std::int32_t> code{};
};

constexpr std::int32_t shot_code(UnitId target, int weapon) {
    return target * max_weapons + weapon;
}

/// What the enemy means for each place.
struct Survey {
    Lanes<float> danger{};   ///< the harm that he may do there
    Lanes<float> prospect{}; ///< the best aimed shot from there, were it loaded
    BestShots after_moving;
    BestShots before_moving; ///< from where it stands, at the rate that the move declares
    BestShots aimed;
    float chance_of_being_hit = 0; ///< before it could take that shot
};

/// Weighs every place against every enemy, by the sketch of the table. `unseen` are enemies known
/// to be out of sight from where the figure stands.
Survey survey(const Battle& battle, const Outlook& outlook, UnitId figure, const Places& places,
              UnitSet unseen);

} // namespace muster::flintloque
