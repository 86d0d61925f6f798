#pragma once

#include "core/mission.hpp"
#include "core/sides.hpp"
#include "core/special_table.hpp"

namespace muster {

// Room for the counters that a rule system names in its `Vocabulary`.
constexpr int max_causes = 8;
constexpr int max_abilities = 24;
constexpr int max_measures = 4;
constexpr int max_habits = 10;
/// The place after a list's lines, which has what a scenario's free units did. No result shows it.
constexpr int free_line = max_side_size;

/// A commander that adapts has so many sets of weights, which were trained apart. Pair k is played
/// with set k modulo this.
constexpr int set_count = 4;

/// What the commanders of a match-up have practised.
struct PracticeMark {
    std::uint64_t id = 0; ///< the same wherever they play what one practice taught them
    double missed = 0;    ///< the standard deviation of what more practice would do to a score
    bool even = false;    ///< the sides are alike and have learned alike, so neither list can gain

    bool operator==(const PracticeMark&) const = default;
};

/// What one line of a list did in a battle. Harm is in the system's own measure, such as wounds.
struct LineOutcome {
    int dealt = 0;
    int kills = 0;
    int suffered = 0;
    int lost = 0;
};

/// How often a side did one thing in a battle, and the total of what is measured of it.
struct HabitCount {
    int total = 0;
    int times = 0;

    void add(int amount) { *this = {total + amount, times + 1}; }
    /// Only the first time in a battle counts.
    void add_once(int amount) {
        if (times == 0) add(amount);
    }
    /// For a habit whose measure is how often it happens in a battle.
    void count(int more) { *this = {total + more, 1}; }
};
using HabitCounts = std::array<HabitCount, max_habits>;

struct SideOutcome {
    int casualties = 0;
    int points_lost = 0;
    bool leader_lost = false;
    int attacks = 0;
    int effort = 0; ///< how often its commander did his slowest work
    std::array<int, max_causes> losses_by_cause{};
    std::array<int, max_abilities> ability_uses{};
    std::array<int, max_list_specials> special_uses{}; ///< in the order of `Army::specials`
    std::array<int, max_measures> measures{};
    std::array<LineOutcome, free_line + 1> lines{};
    int victory_points = 0;
    IndexSet goals_met;   ///< places among its seat's goals
    HabitCounts habits{}; ///< if they were measured
};

/// A finished battle, in terms that every rule system shares.
struct Outcome {
    Side winner = neither_side;
    int ending = 0;     ///< a place in `Vocabulary::endings`
    int first_seat = 0; ///< that the first list took
    int turns = 0;
    int activations = 0;
    int luck = 0; ///< the first list's, in thousandths of an army, if it was measured
    Side first_initiative = neither_side;
    Side first_to_lose_a_unit = neither_side;
    PerSide<SideOutcome> sides;
};

} // namespace muster
