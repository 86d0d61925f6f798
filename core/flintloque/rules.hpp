#pragma once

#include <cstdint>

namespace muster::flintloque {

enum class HitsContest : std::uint8_t { discipline, plain };
enum class ShakenRecovery : std::uint8_t { morale, rally };
enum class BreakShake : std::uint8_t { once, every_turn };
enum class CavalryBonus : std::uint8_t { charge, move, both };
enum class CpSpending : std::uint8_t { both, initiative };
enum class AggressiveAdvance : std::uint8_t { leader, section };

constexpr float max_engagement_range = 20;

/// Every number of the rules that no profile holds, and our rulings. Each is a `[rules]` key of
/// the same name. Lengths are in cm, and a penalty is the positive amount that is taken off.
struct Rules {
    // Sections
    int min_figures = 5;
    int max_figures = 20;
    float foot_base = 2.5F;
    float mounted_base = 5;
    float foot_engagement_range = 2.5F;
    float mounted_engagement_range = 5;
    int heavily_wounded_percent = 50;
    int concede_below_percent = 0;

    // Initiative and activation
    int lost_initiative_bonus = 1;
    int initiative_majority_percent = 50;
    int activations_at_a_time = 2;
    HitsContest hits_contest = HitsContest::discipline;
    int hits_contest_tie_penalty = 10;
    int pinned_by_enemies = 4;

    // Morale
    int morale_rout_below = 1;
    int morale_flee_up_to = 4;
    int morale_no_action_up_to = 5;
    int morale_no_advance_up_to = 9;
    int extra_shaken_morale_penalty = 1;
    ShakenRecovery shaken_recovery = ShakenRecovery::morale;
    bool flee_off_table = true;

    // Movement
    float difficult_ground_cost = 2;
    float bogging_entry_distance = 2;
    int bogging_march_percent = 50;
    int bogging_shifts = 1;
    int heavily_wounded_shifts = 1;
    float linear_obstacle_cost = 4;
    int gap_percent_of_base = 50;

    // Firing
    int double_march_column = 0;
    int quick_march_column = 2;
    int slow_march_column = 3;
    int half_step_column = 4;
    int stationary_column = 4;
    int leader_column_bonus = 1;
    float leader_column_range = 15;
    float sight_blocked_by_area = 5;
    float sight_out_of_area = 2;
    int obscured_penalty = 10;
    int light_cover_penalty = 20;
    int heavy_cover_penalty = 30;
    int aimed_fire_bonus = 20;
    int heavily_wounded_accuracy_penalty = 20;
    int misfire_up_to = 5;
    int critical_impact_multiplier = 2;
    int grenade_dud_from = 10;
    bool interrupt_fire = true;
    float crew_range = 5;

    // Melee
    int initiating_bonus = 1;
    int charge_bonus = 3;
    CavalryBonus cavalry_bonus = CavalryBonus::charge;
    int declared_charge_bonus = 2;
    int mounted_melee_bonus = 1;
    int wound_melee_penalty = 1;
    int heavily_wounded_melee_penalty = 1;
    int hit_melee_penalty = 1;
    int outnumbered_penalty = 2;
    int shaken_melee_penalty = 2;
    int obstacle_melee_penalty = 2;

    // Steady Checks
    int shaken_steady_penalty = 1;
    int steady_out_of_action_below = 0;
    int steady_four_hits_up_to = 1;
    int steady_three_hits_up_to = 3;
    int steady_two_hits_up_to = 6;
    int steady_one_hit_up_to = 8;
    int steady_push_back_up_to = 10;
    float push_back_distance = 5;

    // Wound Resolution
    int break_percent = 50;
    BreakShake break_shake = BreakShake::once;

    // Command Points
    int command_points = 3;
    int command_point_cost = 1;
    int command_point_recovery = 7;
    CpSpending cp_spending = CpSpending::both;
    int retain_activations = 2;
    float rally_range = 15;
    int rally_die = 5;
    float direct_orders_range = 15;
    int direct_orders_discipline = 1;
    int direct_orders_melee = 1;
    int direct_orders_accuracy = 5;
    int coordinated_figures = 4;
    float coordinated_range = 5;
    int officers_fortune_die = 5;

    // Reputations
    int heroic_morale_bonus = 2;
    float heroic_range = 15;
    int heroic_charge_from = 9;
    int heroic_impact_bonus = 1;
    int aggressive_melee_bonus = 1;
    AggressiveAdvance aggressive_advance = AggressiveAdvance::leader;
    int cowardly_reload_from = 8;
    float dastardly_range = 5;

    bool operator==(const Rules&) const = default;
};

} // namespace muster::flintloque
