#pragma once

#include "core/baroque/events.hpp"

namespace muster::baroque {

/// The rules whose use is counted, so that a report can name those that never came into play.
enum class Ability : std::uint8_t {
    fire,
    regimental_gun,
    charge,
    flank_charge,
    melee,
    impetus,
    pistols,
    pike_depth,
    support,
    pursuit,
    rally,
    retreat_move,
};
constexpr int ability_count = 12;

/// What is written down for the statistics. It has no bearing on play.
struct BattleStats {
    int activations = 0;
    Side first_to_lose_a_unit = neither_side;
    PerSide<std::array<int, ability_count>> uses{};
    PerUnit<int> dealt{}; ///< VBU
    PerUnit<int> kills{};
    PerUnit<Cause> routed_by{};

    void count(UnitId unit, Ability ability) { ++uses[side_of(unit)][static_cast<int>(ability)]; }
};

using Referee = BasicReferee<Observer, BattleStats>;

} // namespace muster::baroque
