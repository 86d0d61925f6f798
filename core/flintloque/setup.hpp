#pragma once

#include "core/flintloque/profile.hpp"
#include "core/flintloque/rules.hpp"
#include "core/layout.hpp"
#include "core/special_table.hpp"

namespace muster::flintloque {

enum class Edge : std::uint8_t { south, north, west, east };
enum class LossCount : std::uint8_t { figures, points, share };

/// A seat's own ways to win.
struct WinsBy {
    int hold = 0; ///< objectives held at once; 0 for no such way
    bool kill_leader = false;
    int exit_figures = 0; ///< 0 for no such way
    Edge exit_edge = Edge::north;
    bool time_limit = false; ///< by lasting until the end

    Point exit_direction() const {
        return std::array<Point, 4>{
            {{0, -1}, {0, 1}, {-1, 0}, {1, 0}}}[static_cast<int>(exit_edge)];
    }

    bool operator==(const WinsBy&) const = default;
};

struct Mission {
    int turns = 10;
    std::array<WinsBy, 2> wins_by{}; ///< for each seat
    LossCount count = LossCount::figures;

    bool operator==(const Mission&) const = default;
};

/// All that is the same in every battle of a match-up.
struct Setup {
    Rules rules;
    Layout layout;
    Mission mission;
    PerSide<Section> sections;
    PerUnit<Profile> profiles;
    SpecialTable specials;

    bool operator==(const Setup&) const = default;
};

} // namespace muster::flintloque
