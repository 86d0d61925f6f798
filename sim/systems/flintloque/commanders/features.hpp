#pragma once

#include "core/flintloque/battle.hpp"
#include "sim/systems/common/features.hpp"

namespace muster::flintloque {

/// What a commander's weights depend on. A line infantryman in the standard game has about 0 of
/// each.
struct Features {
    static constexpr std::array<Feature, 12> of_unit{
        {{"range", "The reach of the figure's longest weapon"},
         {"speed", "Its Double March"},
         {"toughness", "Its Wounds and Steady"},
         {"fire", "The Accuracy and Impact of its best shot"},
         {"melee", "Its skill and weapon in melee"},
         {"mounted", "It rides"},
         {"unaimed", "It cannot take Aimed Fire"},
         {"slow_reload", "Its weapon takes more than one step to reload"},
         {"interrupts", "It has Interrupt Fire"},
         {"discipline", "Its Discipline"},
         {"blast", "It has a grenade, or a gun whose shot bursts"},
         {"leader", "It leads the section", false}}};
    static constexpr std::array<Feature, 20> of_matchup{
        {{"enemy_range", "The mean of range, over the enemy's figures"},
         {"enemy_speed", "The same for speed"},
         {"enemy_toughness", "The same for toughness"},
         {"enemy_fire", "The same for fire"},
         {"enemy_melee", "The same for melee"},
         {"enemy_mounted", "The share of them that ride"},
         {"enemy_blast", "The same for blast"},
         {"numbers", "How far the side outnumbers the enemy"},
         {"size", "The figures on both sides", false},
         {"fire_edge", "How far the side would win an exchange of fire"},
         {"melee_edge", "How far it would win in melee"},
         {"aggressive", "Its leader must advance", false},
         {"terrain", "The pieces of terrain", false},
         {"turns", "The length of the battle", false},
         {"attacker", "Its seat wins by taking objectives"},
         {"defender", "The enemy's does"},
         {"runner", "Its seat wins by leaving the table"},
         {"pursuer", "The enemy's does"},
         {"hunted", "The enemy wins by killing its leader"},
         {"no_objective", "The scenario has no objective and no exit"}}};
    using OfUnit = std::array<float, of_unit.size()>;

    static UnitSet units(const Setup& setup, Side side) { return setup.sections[side].figures; }
    static OfUnit unit(const Setup& setup, UnitId figure);
    /// `own` and `enemy` are the means over each side's figures.
    static std::array<float, of_matchup.size()> matchup(const Setup& setup, Side side, int seat,
                                                        const OfUnit& own, const OfUnit& enemy);

    /// The share of its figures that the side has left, less the enemy's.
    static float advantage(const Battle& battle, Side side);
    static BattleStage stage(const Battle& battle, Side side);
};

} // namespace muster::flintloque
