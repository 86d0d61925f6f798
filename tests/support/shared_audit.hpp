#pragma once

#include "core/basic_battle.hpp"

#include <doctest/doctest.h>

#include <string>

namespace muster::test {

/// Quicker than an assertion, of which there would be millions.
inline void expect_rule(bool holds, const char* rule) {
    if (!holds) FAIL(std::string(rule));
}

/// What audited battles have had in them, so that a test can show that it met each rule.
struct RulesMet {
    std::array<int, Trigger::event_count> events{};
    int chained = 0; ///< triggers that others set off
    int states = 0;
    int revivals = 0;
    int immunities = 0;
    int takings = 0;
    int drops = 0;
    int exits = 0;
    int flights = 0;
    int infiltrations = 0;
    int last_shots = 0;
    int goals = 0;

    void check_all() const {
        for (int event = 0; event < Trigger::event_count; ++event)
            CHECK_MESSAGE(events[event] > 0, "event ", event);
        for (int at = 0; const int count : {chained, states, revivals, immunities, takings, drops,
                                            exits, flights, infiltrations, last_shots, goals})
            CHECK_MESSAGE(count > 0, "count ", at++);
    }
};

/// Checks the rules that all systems share, against accounts that it keeps for itself.
template <typename Battle> class SharedAuditor {
public:
    SharedAuditor(const Battle& deployed, RulesMet& met) : met_(met) {
        for (const UnitId unit : deployed.on_table& deployed.crafty) {
            const float outside = deployed.zones(side_of(unit)).distance_to(deployed.at(unit));
            met_.infiltrations += int{outside > 0 && infiltration_of(deployed, unit) > 0};
        }
    }

    void see(const Battle& battle, const auto& event) {
        std::visit([&](const auto& each) { this->note(battle, each); }, event);
    }

    /// A system tells it of these two.
    void note_move(const Battle& battle, UnitId unit) {
        expect_rule(battle.on_table.has(unit), "only units on the table move");
        met_.flights += int{flies(battle, unit)};
    }
    void note_shot(const Battle& battle, UnitId firer, int weapon, int ammo, UnitId target,
                   float range) {
        expect_rule(range <= exposure_of(battle, target) + 0.01F, "no hidden unit is shot at");
        expect_rule(exposure_of(battle, firer) == far_away, "a unit that fires hides no longer");
        const int fired = ++fired_[firer][weapon];
        expect_rule(ammo == 0 || fired <= ammo, "no weapon fires without ammunition");
        met_.last_shots += int{fired == ammo};
    }

    void check_end(const Battle& battle) const {
        check_accounts(battle);
        expect_rule(battle.turn <= battle.mission().turns, "no battle is too long");
        expect_rule(!battle.cut_short || battle.turn >= battle.mission().fewest_turns,
                    "no battle is cut too short");
    }

private:
    template <typename Kind> void note(const Battle& /*battle*/, const Kind& /*event*/) {}

    void note(const Battle& battle, const TurnBegan& /*event*/) {
        check_accounts(battle);
        expect_rule(!cut_short_, "no turn follows the last");
        for (const int state : battle.specials().states()) {
            for (const UnitId unit : battle.on_table)
                expect_rule(battle.given[state].has(unit) ==
                                (last_turns_[unit][state] >= std::max(battle.turn - 1, 1)),
                            "a unit has a state for as long as was told");
        }
    }

    void note(const Battle& /*battle*/, const LengthRolled& roll) { cut_short_ = roll.die == 1; }

    void note(const Battle& battle, const TriggerFired& fired) {
        const Special& special = battle.specials()[fired.special];
        const Trigger& trigger = *special.trigger;
        const Side aim = trigger.is_on_enemies() ? other(side_of(fired.unit)) : side_of(fired.unit);
        expect_rule(battle.trigger_depth < max_trigger_depth, "triggers go one level deep");
        expect_rule(!(battle.reserves | battle.exited).has(fired.unit),
                    "a unit that is away has no triggers");
        expect_rule(trigger.on != Trigger::Event::action || battle.on_table.has(fired.unit),
                    "only units on the table act");
        expect_rule((fired.targets - battle.standing(aim)).empty(),
                    "a trigger takes units on the table, of the side that it is for");
        expect_rule(trigger.takes_all() || fired.targets.size() <= 1, "a trigger takes one unit");
        expect_rule(fired.succeeded == (fired.targets.any() && fired.die >= trigger.roll),
                    "a trigger takes effect on its roll");
        expect_rule(battle.turn >= special.first_turn && battle.turn <= special.last_turn,
                    "a trigger keeps to its turns");
        for (const UnitId target : fired.targets.without(fired.unit)) {
            const float reach = trigger.takes_all()   ? special.aura
                                : trigger.picks_one() ? special.within
                                                      : far_away;
            expect_rule(gap_to_bearer(battle, fired.unit, target, {}) <= reach + 0.01F,
                        "a trigger keeps to its reach");
        }
        met_.events[static_cast<int>(trigger.on)] += int{fired.succeeded};
        met_.chained += battle.trigger_depth;
        met_.immunities += fired.immune.size();
    }

    void note(const Battle& battle, const StateGained& gained) {
        expect_rule(battle.on_table.has(gained.unit) &&
                        battle.specials().states().has(gained.special) &&
                        side_of(gained.special) == side_of(gained.unit),
                    "a unit on the table gains a state of its own side");
        last_turns_[gained.unit][gained.special] = gained.last_turn.value_or(max_turns);
        ++met_.states;
    }

    void note(const Battle& battle, const Revived& event) {
        expect_rule(battle.on_table.has(event.unit), "a revived unit has never left");
        ++met_.revivals;
    }

    void note(const Battle& battle, const GoalMet& event) {
        const Goal& goal = battle.goals(event.side)[event.goal];
        int& last = scored_in_[event.side][event.goal];
        expect_rule(goal.each_turn ? last < battle.turn : last == 0, "no goal scores too often");
        last = battle.turn;
        score_[event.side] += goal.points;
        ++met_.goals;
    }

    void note(const Battle& battle, const ObjectiveTaken& event) {
        expect_rule(battle.setup->layout.movable.has(event.objective) &&
                        !taken_.has(event.objective) && !carrying_.has(event.unit) &&
                        battle.on_table.has(event.unit),
                    "a unit with free hands takes an objective that is free to take");
        taken_.add(event.objective);
        carrying_.add(event.unit);
        ++met_.takings;
    }

    void note(const Battle& /*battle*/, const ObjectiveDropped& event) {
        expect_rule(carrying_.has(event.unit), "only a carrier drops an objective");
        taken_.remove(event.objective);
        carrying_.remove(event.unit);
        ++met_.drops;
    }

    void note(const Battle& battle, const Exited& event) {
        expect_rule(may_exit_by(battle, event.unit, event.edge), "a unit leaves only for a goal");
        ++met_.exits;
    }

    void check_accounts(const Battle& battle) const {
        expect_rule(battle.trigger_depth == 0, "no trigger is left unfinished");
        expect_rule(battle.score == score_, "the score is that of the goals that were told");
        expect_rule((carrying_ - battle.on_table - battle.exited).empty(),
                    "the fallen carry nothing");
        for (const int place : battle.specials().all()) {
            const int uses = battle.specials()[place].uses;
            for (const UnitId unit : uses > 0 ? units_of(side_of(place)) : UnitSet{})
                expect_rule(battle.uses_spent[unit][place % max_side_specials] <= uses,
                            "no special is used too often");
        }
    }

    RulesMet& met_;
    PerUnit<std::array<int, 2 * max_side_specials>> last_turns_{};
    PerUnit<std::array<int, max_weapon_slots>> fired_{};
    PerSide<std::array<int, max_goals>> scored_in_{};
    PerSide<int> score_{};
    IndexSet taken_;
    UnitSet carrying_;
    bool cut_short_ = false;
};

} // namespace muster::test
