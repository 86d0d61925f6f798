#include "sim/systems/baroque/match.hpp"

#include "core/baroque/turn.hpp"
#include "core/baroque/victory.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/commander.hpp"
#include "sim/systems/baroque/narrator.hpp"

namespace muster::baroque {
namespace {

void sum_up(const Battle& battle, const BattleStats& stats, const PerUnit<int>& line_of,
            Outcome& outcome) {
    outcome.winner = battle.winner;
    outcome.ending = static_cast<int>(battle.ending);
    outcome.turns = battle.turn;
    outcome.activations = stats.activations;
    outcome.first_to_lose_a_unit = stats.first_to_lose_a_unit;
    for (const Side side : both_sides) {
        SideOutcome& own = outcome.sides[side];
        const auto& uses = stats.uses[side];
        std::ranges::copy(uses, own.ability_uses.begin());
        own.attacks =
            uses[static_cast<int>(Ability::fire)] + uses[static_cast<int>(Ability::melee)];
        own.leader_lost = !battle.has_general(side);
        own.measures[0] = vd_lost(battle, side);
        for (const UnitId unit : battle.order[side]) {
            LineOutcome& line = own.lines[line_of[unit]];
            line.dealt += stats.dealt[unit];
            line.kills += stats.kills[unit];
            line.suffered += battle.profile(unit).full_strength() - battle.units[unit].strength;
            if (!battle.routed.has(unit)) continue;
            ++line.lost;
            ++own.casualties;
            own.points_lost += battle.profile(unit).points;
            ++own.losses_by_cause[static_cast<int>(stats.routed_by[unit])];
        }
    }
}

} // namespace

std::unique_ptr<Setup> setup_of(const Matchup& matchup) {
    auto setup = std::make_unique_for_overwrite<Setup>();
    setup->rules = dynamic_cast<const Catalogue&>(*matchup.catalogue).game_rules();
    if (matchup.scenario) {
        setup->layout = matchup.scenario->layout;
        setup->turns = matchup.scenario->turns;
    }
    for (const Side side : both_sides) {
        dynamic_cast<const Army&>(*matchup.armies[side]).enlist(side, *setup);
    }
    return setup;
}

Match::Match(const Matchup& matchup)
    : matchup_(matchup), setup_(setup_of(matchup)), line_of_(matchup.lines_of_units()) {
    for (const Side side : both_sides) {
        const auto& commander = dynamic_cast<const Commander&>(*matchup.commanders[side]);
        players_[side] = commander.player(*setup_, side);
    }
}

Battle Match::deployed(BattleId id) {
    Battle battle =
        empty_battle(*setup_, table_.of(id, setup_->layout), matchup_.first_seat(id.number));
    const PerSide<Deployment> requests{players_[0]->deploy(battle, id.commander(0)),
                                       players_[1]->deploy(battle, id.commander(1))};
    for (const Deployment& requested : requests) deploy(battle, requested);
    return battle;
}

std::optional<Outcome> Match::play_out(Battle& battle, BattleId id, const std::atomic<bool>& stop,
                                       Observer* observer) {
    Dice dice{id.generator(Stream::dice)};
    BattleStats stats;
    const Referee referee{dice, stats, observer};
    begin_turn(battle, referee);
    Outcome outcome{.first_initiative = battle.initiative};
    while (!battle.is_over()) {
        if (stop.load(std::memory_order_relaxed)) return std::nullopt;
        apply(battle, players_[battle.decider]->choose(battle), referee);
    }
    sum_up(battle, stats, line_of_, outcome);
    return outcome;
}

bool Match::play(BattleId id, Outcome& outcome, const std::atomic<bool>& stop) {
    Battle battle = deployed(id);
    const std::optional<Outcome> played = play_out(battle, id, stop, nullptr);
    if (played) outcome = *played;
    return played.has_value();
}

Replay Match::replay(BattleId id, const std::atomic<bool>& stop) {
    Battle battle = deployed(id);
    Narrator narrator{matchup_, battle};
    return narrator.finish(play_out(battle, id, stop, &narrator));
}

} // namespace muster::baroque
