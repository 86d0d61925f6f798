#pragma once

#include "core/baroque/battle.hpp"
#include "sim/systems/common/features.hpp"

namespace muster::baroque {

/// What a commander's weights depend on. A typical unit in the standard game has about 0 of each.
struct Features {
    static constexpr std::array<Feature, 10> of_unit{{{"range", "The reach of the unit's fire"},
                                                      {"speed", "Its Move"},
                                                      {"strength", "Its VBU"},
                                                      {"fire", "Its dice in a volley at 10 U"},
                                                      {"impetus", "Its Impetus"},
                                                      {"mounted", "It is mounted"},
                                                      {"pikes", "It has pikes"},
                                                      {"artillery", "It is artillery"},
                                                      {"stake", "Its VD, for its VBU"},
                                                      {"general", "It has the general", false}}};
    static constexpr std::array<Feature, 15> of_matchup{
        {{"enemy_range", "The mean of range, over the enemy's units"},
         {"enemy_speed", "The same for speed"},
         {"enemy_strength", "The same for strength"},
         {"enemy_fire", "The same for fire"},
         {"enemy_impetus", "The same for impetus"},
         {"enemy_mounted", "The same for mounted"},
         {"enemy_pikes", "The same for pikes"},
         {"numbers", "How far the side outnumbers the enemy"},
         {"size", "The units on both sides", false},
         {"fire_edge", "How far the side would win an exchange of fire"},
         {"gun_edge", "How many more guns it has"},
         {"melee_edge", "How far it would win in melee"},
         {"terrain", "The pieces of terrain", false},
         {"turns", "The length of the battle", false},
         {"high_ground", "1 if the scenario's hills are nearer its seat, and -1 if the enemy's"}}};
    using OfUnit = std::array<float, of_unit.size()>;

    static UnitSet units(const Setup& setup, Side side) { return setup.units & units_of(side); }
    static OfUnit unit(const Setup& setup, UnitId unit);
    /// `own` and `enemy` are the means over each side's units.
    static std::array<float, of_matchup.size()> matchup(const Setup& setup, Side side, int seat,
                                                        const OfUnit& own, const OfUnit& enemy);

    /// The share of its VD that the side has left, less the enemy's.
    static float advantage(const Battle& battle, Side side);
    static BattleStage stage(const Battle& battle, Side side);
};

} // namespace muster::baroque
