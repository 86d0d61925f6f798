#pragma once

#include <array>

namespace muster::baroque {

/// Every number of the rules: a catalogue's `[rules]`. Lengths are in U, which are cm. A penalty
/// is stated as a positive number.
struct Rules {
    int min_units = 5;
    int max_units = 20;
    float frontage = 12;
    int break_percent = 50;
    int concede_below_percent = 0;
    int general_initiative_bonus = 2;

    int max_wheel = 90;
    int side_move_percent = 50;
    int rear_move_percent = 50;
    int oblique_angle = 45;
    int retreat_move_percent = 100;
    int difficult_move_percent = 50;
    bool advance_rallies = true;
    float control_zone = 5;
    int foot_charge_bonus = 3;
    int mounted_charge_bonus = 6;

    int fire_arc = 45;
    float sight_depth = 5;
    int moved_fire_penalty = 2;
    int disordered_fire_penalty = 1;
    int cover_penalty = 1;
    int skirmisher_target_penalty = 2;
    int regimental_gun_bonus = 1;
    /// For under 1 musket to a pike, then 1, 2, and 3 or more.
    std::array<int, 4> musket_modifiers{-3, -2, -1, 0};
    int pistol_dice = 2;

    int disordered_test_penalty = 1;
    int general_test_bonus = 1;
    int uphill_test_bonus = 1;
    int least_critical = 1;
    int disorder_losses = 1;
    int advancing_test_bonus = 1;
    int general_dies_from = 6;

    int disordered_melee_penalty = 1;
    int push_of_pike_dice = 3;
    int flanked_penalty = 1;
    int difficult_melee_penalty = 2;
    int depth_bonus_against_foot = 3;
    int depth_bonus_against_mounted = 1;
    int least_melee_dice = 1;
    int support_percent = 50;
    int foot_retreat = 3;
    int mounted_retreat = 6;
    int foot_pursuit = 3;
    int mounted_pursuit = 6;
    float rout_zone = 5;
    int rout_losses = 1;

    bool operator==(const Rules&) const = default;
};

constexpr float share_of(int percent) { return static_cast<float>(percent) / 100; }

} // namespace muster::baroque
