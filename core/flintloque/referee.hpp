#pragma once

#include "core/flintloque/events.hpp"

namespace muster::flintloque {

/// The rules whose use is counted, so that a report can name those that never came into play.
enum class Ability : std::uint8_t {
    fire,
    aimed_fire,
    melee,
    charge,
    grenade,
    interrupt_fire,
    reroll_initiative,
    retain_initiative,
    rally,
    direct_orders,
    coordinated_activation,
    officers_fortune,
    heroic_aura,
    heroic_charge,
    aggressive_melee,
    cowardly_reload,
    dastardly_escape,
};
constexpr int ability_count = 17;

/// What is written down for the statistics. It has no bearing on play.
struct BattleStats {
    int activations = 0;
    Side first_to_lose_a_unit = neither_side;
    PerSide<std::array<int, ability_count>> uses{};
    /// Who caused each of a figure's wounds, in order. Hits past its last wound have no place.
    PerUnit<std::array<HitSource, max_wounds>> wound_sources;
    PerUnit<Cause> removed_by;

    void count(Side side, Ability ability) { ++uses[side][static_cast<int>(ability)]; }
};

using Referee = BasicReferee<Observer, BattleStats>;

} // namespace muster::flintloque
