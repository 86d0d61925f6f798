#pragma once

#include "core/referee.hpp"
#include "core/reserves.hpp"
#include "sim/systems/common/commander.hpp"
#include "sim/systems/common/meters.hpp"
#include "sim/systems/common/replay_writer.hpp"

#include <set>

namespace muster {

/// The game loop: lays the table, deploys both sides, and asks for choices until the battle ends.
template <typename Game> class BasicMatch final : public Match {
public:
    using Battle = typename Game::Battle;
    using Observer = BasicObserver<Battle, typename Game::Event>;

    explicit BasicMatch(const Matchup& matchup) : first_(matchup, 0) {
        if (matchup.has_two_seatings()) second_ = std::make_unique<Seating>(matchup, 1);
    }

    bool play(BattleId id, Outcome& outcome, const std::atomic<bool>& stop) override {
        Battle battle = deployed(id);
        LuckMeter<Game> luck;
        if (meter_ >= Meter::course) course_ = {.most_turns = battle.mission().turns};
        const TableGrid grid{table_.area().high};
        CourseMeter<Game> course{course_, grid, seating_of(id).free_units};
        HabitMeter<Game> habits{course_, grid, seating_of(id).free_units};
        const std::array<Observer*, 4> meters{nullptr, &luck, &course, &habits};
        const bool finished = play_out(battle, id, outcome, stop, meters[static_cast<int>(meter_)]);
        for (const Side side : both_sides) outcome.sides[side].habits = habits.habits[side];
        outcome.luck = static_cast<int>(1000 * luck.total());
        return finished;
    }

    void measure(Meter meter) override { meter_ = meter; }
    BattleCourse course() const override { return course_; }

    Replay replay(BattleId id, const std::atomic<bool>& stop) override {
        Battle battle = deployed(id);
        ReplayWriter<Game> writer{seating_of(id).matchup, battle};
        Outcome outcome;
        const bool finished = play_out(battle, id, outcome, stop, &writer);
        return writer.finish(finished ? std::optional{outcome} : std::nullopt);
    }

    /// The battle before its first turn. The two battles of a pair share one table.
    Battle deployed(BattleId id) {
        const auto& [matchup, setup, line_of, free_units, players] = seating_of(id);
        if (const std::pair pair{id.seed, id.number / 2}; table_pair_ != pair) {
            Generator generator = id.generator(Stream::table);
            lay_table(setup->layout, generator, table_);
            table_pair_ = pair;
        }
        Battle battle = empty_battle(*setup, table_, matchup.first_seat(id.number));
        hold_back_reserves(battle, id);
        const std::array deployments{
            players[0]->begin_battle(battle, id.commander(0), id.number / 2),
            players[1]->begin_battle(battle, id.commander(1), id.number / 2)};
        for (const auto& deployment : deployments) deploy(battle, deployment);
        return battle;
    }

    /// Plays a deployed battle to its end. Returns false if it was stopped.
    bool play_out(Battle& battle, BattleId id, Outcome& outcome, const std::atomic<bool>& stop,
                  Observer* observer) {
        const auto& [matchup, setup, line_of, free_units, players] = seating_of(id);
        Dice dice{id.generator(Stream::dice)};
        typename Game::Stats stats;
        outcome = {};
        begin_turn(battle, {dice, stats, observer});
        while (!battle.is_over()) {
            if (stop.load(std::memory_order_relaxed)) return false;
            if (battle.turn == 1) outcome.first_initiative = battle.initiative;
            apply(battle, players[battle.decider]->choose(battle), {dice, stats, observer});
        }
        outcome.winner = battle.winner;
        outcome.ending = static_cast<int>(battle.ending);
        outcome.first_seat = battle.seats[0];
        outcome.turns = battle.turn;
        outcome.activations = stats.activations;
        outcome.first_to_lose_a_unit = stats.first_to_lose_a_unit;
        for (const Side side : both_sides) {
            SideOutcome& own = outcome.sides[side];
            own.effort = players[side]->effort();
            std::ranges::copy(stats.uses[side], own.ability_uses.begin());
            std::copy_n(&stats.special_uses[first_unit(side)],
                        matchup.armies[side]->specials.size(), own.special_uses.begin());
            own.victory_points = battle.score[side];
            own.goals_met = battle.goals_met[side];
            for (const UnitId unit : battle.lost(side) - free_units) {
                ++own.casualties;
                own.points_lost += battle.profile(unit).points;
                ++own.lines[line_of[unit]].lost;
                ++own.losses_by_cause[static_cast<int>(stats.removed_by[unit])];
            }
            Game::sum_up(battle, stats, line_of, side, outcome);
        }
        return true;
    }

private:
    /// All that depends on which list has which seat.
    struct Seating {
        Seating(const Matchup& unseated, int first_seat)
            : matchup(unseated.seated(first_seat)), setup(Game::setup_of(matchup)),
              line_of(matchup.lines_of_units()) {
            for (const Side side : both_sides)
                free_units |= units_where(*matchup.armies[side], side, &Line::free);
            for (const UnitId unit : free_units) line_of[unit] = free_line;
            const auto& first = dynamic_cast<const BasicCommander<Game>&>(*matchup.commanders[0]);
            const auto& second = dynamic_cast<const BasicCommander<Game>&>(*matchup.commanders[1]);
            players[0] = first.player(*setup, 0);
            players[1] =
                second.player(*setup, 1, second.is_twin_of(first) ? players[0].get() : nullptr);
        }

        Matchup matchup; ///< keeps the commanders' weights alive
        std::unique_ptr<typename Game::Setup> setup;
        PerUnit<int> line_of;
        UnitSet free_units;
        PerSide<std::unique_ptr<BasicPlayer<Game>>> players;
    };

    const Seating& seating_of(BattleId id) const {
        return second_ && id.number % 2 == 1 ? *second_ : first_;
    }

    void hold_back_reserves(Battle& battle, BattleId id) const {
        const Seating& seating = seating_of(id);
        for (const Side side : both_sides) {
            const Army& army = *seating.matchup.armies[side];
            const int count = battle.reserve_plan(side).count(army.size);
            if (count == 0) continue;
            Generator generator{subkey(id.generator(Stream::reserves).next(), side)};
            battle.reserves |=
                choose_reserves(units_where(army, side, &Line::count) - seating.free_units,
                                units_where(army, side, &Line::reserve),
                                units_where(army, side, &Line::leader).first(), count, generator);
        }
    }

    Seating first_;
    std::unique_ptr<Seating> second_; ///< only if the first will not do for both
    Meter meter_ = Meter::none;
    BattleCourse course_;
    Table table_;
    std::optional<std::pair<std::uint64_t, std::int64_t>> table_pair_; ///< its seed and number
};

} // namespace muster
