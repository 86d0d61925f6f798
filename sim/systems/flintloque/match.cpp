#include "sim/systems/flintloque/match.hpp"

#include "core/flintloque/turn.hpp"
#include "core/flintloque/victory.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/commander.hpp"
#include "sim/systems/flintloque/narrator.hpp"

namespace muster::flintloque {

std::unique_ptr<Setup> setup_of(const Matchup& matchup) {
    auto setup = std::make_unique_for_overwrite<Setup>();
    const auto& scenario = dynamic_cast<const Scenario&>(*matchup.scenario);
    setup->rules = dynamic_cast<const Catalogue&>(*matchup.catalogue).game_rules();
    setup->layout = scenario.layout;
    setup->mission = scenario.mission;
    for (const Side side : both_sides) {
        dynamic_cast<const Army&>(*matchup.armies[side]).enlist(side, *setup);
    }
    return setup;
}

Match::Match(const Matchup& matchup)
    : matchup_(matchup), setup_(setup_of(matchup)), line_of_(matchup.lines_of_units()) {
    for (const Side side : both_sides) {
        players_[side] =
            dynamic_cast<const Commander&>(*matchup.commanders[side]).player(*setup_, side);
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

bool Match::play_out(Battle& battle, BattleId id, Outcome& outcome, const std::atomic<bool>& stop,
                     Observer* observer) {
    Dice dice{id.generator(Stream::dice)};
    stats_.activations = 0;
    stats_.uses = {};
    const Referee referee{dice, stats_, observer};
    outcome = {};
    begin_turn(battle, referee);
    const UnitSet everyone = battle.on_table;
    bool first_blood_due = true;
    while (!battle.is_over()) {
        if (stop.load(std::memory_order_relaxed)) return false;
        if (battle.turn == 1) outcome.first_initiative = battle.initiative;
        apply(battle, players_[battle.decider]->choose(battle), referee);
        if (first_blood_due && (battle.on_table | battle.exited) != everyone) {
            outcome.first_to_lose_a_unit =
                side_with_more(battle.lost(0).size(), battle.lost(1).size());
            first_blood_due = false;
        }
    }
    sum_up(battle, outcome);
    return true;
}

bool Match::play(BattleId id, Outcome& outcome, const std::atomic<bool>& stop) {
    Battle battle = deployed(id);
    return play_out(battle, id, outcome, stop, nullptr);
}

Replay Match::replay(BattleId id, const std::atomic<bool>& stop) {
    Battle battle = deployed(id);
    Narrator narrator{matchup_, battle};
    Outcome outcome;
    const bool finished = play_out(battle, id, outcome, stop, &narrator);
    return narrator.finish(finished ? std::optional{outcome} : std::nullopt);
}

void Match::sum_up(const Battle& battle, Outcome& outcome) const {
    outcome.winner = battle.winner;
    outcome.ending = static_cast<int>(battle.ending);
    outcome.turns = battle.turn;
    outcome.activations = stats_.activations;
    for (const Side side : both_sides) {
        SideOutcome& own = outcome.sides[side];
        auto& enemy_lines = outcome.sides[other(side)].lines;
        const UnitSet lost = battle.lost(side);
        own.casualties = lost.size();
        own.points_lost = points_lost(battle, side);
        own.leader_lost = lost.has(battle.section(side).leader);
        std::ranges::copy(stats_.uses[side], own.ability_uses.begin());
        for (const Ability attack : {Ability::fire, Ability::grenade, Ability::melee}) {
            own.attacks += stats_.uses[side][static_cast<int>(attack)];
        }
        for (const UnitId figure : battle.section(side).figures) {
            const int wounds = battle.figures[figure].body.wounds;
            own.lines[line_of_[figure]].suffered += wounds;
            for (int wound = 0; wound < wounds; ++wound) {
                const UnitId by = stats_.wound_sources[figure][wound].by;
                if (side_of(by) == side) continue; // his own side's grenade
                ++enemy_lines[line_of_[by]].dealt;
                if (wound + 1 == battle.profile(figure).body.wounds)
                    ++enemy_lines[line_of_[by]].kills;
            }
        }
        for (const UnitId figure : lost) {
            ++own.lines[line_of_[figure]].lost;
            ++own.losses_by_cause[static_cast<int>(stats_.removed_by[figure])];
        }
    }
}

} // namespace muster::flintloque
