// A deployed Flintloque battle that a test rearranges, and then watches a commander play.
#pragma once

#include "core/flintloque/figures.hpp"
#include "core/flintloque/turn.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "tests/support/position.hpp"

namespace muster::flintloque {

using Skirmish = test::Position<Game>;

/// Puts the side in one rank along a northing, about the middle of the table.
inline void draw_up(Battle& battle, Side side, float northing) {
    const UnitSet figures = battle.standing(side);
    float x = 91.5F - 3 * static_cast<float>(figures.size() - 1);
    for (const UnitId figure : figures) {
        place(battle, figure, {x, northing});
        x += 6;
    }
}

/// Plays one turn, in which the other side does nothing that it can decline. Returns the orders.
inline std::vector<Choice> orders_of_turn(Skirmish& position, Side side) {
    std::vector<Choice> orders;
    position.begin();
    for (const int turn = position.battle.turn;
         position.battle.turn == turn && !position.battle.is_over();) {
        const Choice order = position.order();
        const bool own = position.battle.decider == side;
        if (own) orders.push_back(order);
        position.play(own || !is_legal(position.battle, {}) ? order : Choice{});
    }
    return orders;
}

} // namespace muster::flintloque
