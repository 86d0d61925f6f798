#pragma once

#include "sim/systems/flintloque/commanders/goals.hpp"
#include "sim/systems/flintloque/commanders/plans.hpp"

namespace muster::flintloque {

constexpr int own_place = 0;
constexpr int melee_place = place_count - 1;

/// The places that a figure weighs, and how it would get to each.
struct Itinerary {
    Places places;
    std::array<Choice, place_count> moves{}; ///< a refusal where there is no such place
    MarchRates allowances{};
    Goal goal{};
};

/// A few places worth a thought: toward the enemy, toward the goal, away, in cover, and in
/// contact with `melee_target` if there is one.
Itinerary places_for(const Battle& battle, const Outlook& outlook, UnitId figure,
                     const Freedom& freedom, const MarchRates& allowances, UnitId melee_target);

/// What each place is worth for the scenario, apart from the enemy.
Lanes<float> worth_of_ground(const Battle& battle, const Outlook& outlook, UnitId figure,
                             const Itinerary& itinerary);

} // namespace muster::flintloque
