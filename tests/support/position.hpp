#pragma once

#include "sim/systems/common/match.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

namespace muster::test {

/// A deployed battle for a test to rearrange. The first list is in the first seat, and the shipped
/// `balanced` leads both sides with one of its sets of weights.
template <typename Game> struct Position {
    Position(const Inputs& inputs, int set)
        : matchup(inputs.matchup(0, 1)), match(matchup), id{1, 2 * set},
          battle(match.deployed(id)) {
        for (const Side side : both_sides) {
            players[side] = dynamic_cast<const BasicCommander<Game>&>(*matchup.commanders[side])
                                .player(*battle.setup, side);
            players[side]->begin_battle(battle, id.commander(side), set);
        }
    }

    void begin() { begin_turn(battle, {dice, stats}); }
    typename Game::Choice order() { return players[battle.decider]->choose(battle); }
    void play(const typename Game::Choice& choice) { apply(battle, choice, {dice, stats}); }

    Matchup matchup;
    BasicMatch<Game> match;
    BattleId id;
    typename Game::Battle battle;
    PerSide<std::unique_ptr<BasicPlayer<Game>>> players;
    Dice dice{id.generator(Stream::dice)};
    typename Game::Stats stats{};
};

/// Runs a check once for each shipped set of weights.
void for_each_set(auto check) {
    for (int set = 0; set < set_count; ++set) {
        CAPTURE(set);
        check(set);
    }
}

} // namespace muster::test
