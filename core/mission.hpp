#pragma once

#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"
#include "core/sides.hpp"

#include <optional>

namespace muster {

constexpr int max_objectives = 16;
constexpr int max_goals = 8; ///< of one seat

enum class Edge : std::uint8_t { south, north, west, east };
inline constexpr std::array all_edges{Edge::south, Edge::north, Edge::west, Edge::east};

/// The way off the table by that edge.
constexpr Point outward(Edge edge) {
    return std::array<Point, 4>{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}}[static_cast<int>(edge)];
}

/// Something that a seat is to do, for victory points or to win outright.
struct Goal {
    enum class Kind : std::uint8_t { hold, kill, keep, exit, carry };

    Kind kind = Kind::hold;
    /// The units that count, on both sides: the enemy's for `kill`, and otherwise its own.
    std::optional<UnitSet> who;
    bool leader = false;          ///< only the leader counts
    std::optional<int> objective; ///< without one, any will do
    /// Of objectives to hold or carry, unless it names one to hold, and otherwise of units.
    int count = 1;
    Edge edge = Edge::north;
    int points = 0;
    bool each_turn = false;
    bool wins = false;

    /// Once met, it cannot be undone.
    bool is_lasting() const { return kind != Kind::hold && kind != Kind::keep; }
    bool is_for(int index) const { return objective.value_or(index) == index; }

    bool operator==(const Goal&) const = default;
};

using Goals = FixedVector<Goal, max_goals>;

/// How long a battle lasts, and what each seat is to do in it.
struct Mission {
    int turns = 10;                  ///< the most
    std::optional<int> fewest_turns; ///< if its length is random
    std::optional<int> first_seat;   ///< that goes first in turn 1, without a roll
    std::array<Goals, 2> goals{};    ///< of each seat

    bool has_goals() const { return !goals[0].empty() || !goals[1].empty(); }
    bool has_points() const {
        return std::ranges::any_of(goals[0], &Goal::points) ||
               std::ranges::any_of(goals[1], &Goal::points);
    }
    /// The seat's first goal of this kind that wins outright, if it has one.
    const Goal* winning(int seat, Goal::Kind kind) const {
        for (const Goal& goal : goals[seat]) {
            if (goal.wins && goal.kind == kind) return &goal;
        }
        return nullptr;
    }

    bool operator==(const Mission&) const = default;
};

} // namespace muster
