#pragma once

#include "core/cancelling.hpp"
#include "core/goals.hpp"
#include "core/layout.hpp"
#include "core/sides.hpp"
#include "core/table.hpp"
#include "core/triggers.hpp"
#include "core/unit_rules.hpp"

#include <variant>

namespace muster {

/// The state that every system's battle has. `Decision::none` means that the battle is over.
template <typename Setup, typename Decision, typename Ending> struct BasicBattle {
    const Setup* setup = nullptr;
    const Table* table = nullptr;
    PerSide<int> seats{0, 1};
    Decision decision = Decision::none;
    Ending ending = Ending::level;
    Side decider = 0;
    int turn = 0;
    Side initiative = neither_side;
    Side winner = neither_side;
    UnitSet on_table;
    UnitSet engaged;  ///< in base contact with an enemy
    UnitSet reserves; ///< yet to arrive
    UnitSet exited;
    std::array<UnitSet, all_edges.size()> exited_by{};
    UnitSet crafty;     ///< who may have some fieldcraft
    UnitSet unrevealed; ///< those of them that have yet to attack

    /// A number for each unit and each of its side's specials.
    using BySpecial = PerUnit<std::array<std::uint8_t, max_side_specials>>;
    BySpecial uses_spent{};
    /// For each state, the units that triggers have given it, and the last turn for each of them.
    std::array<UnitSet, 2 * max_side_specials> given{};
    BySpecial last_turns{};
    UnitSet afflicted; ///< to whom an enemy has given a state
    PerUnit<std::uint8_t> afflicted_by{};
    int trigger_depth = 0; ///< how many triggers lie behind what is happening
    bool turn_ending = false;

    PerSide<int> score{};
    PerSide<IndexSet> goals_met{}; ///< at any time
    bool cut_short = false;        ///< the roll for a random length has made this the last turn
    IndexSet shifted;              ///< the objectives that have ever been taken
    std::array<std::int16_t, max_objectives>
        carriers{}; ///< of those; nobody for one that was dropped
    std::array<Point, max_objectives> dropped_at{};
    UnitSet carrying;

    const auto& rules() const { return setup->rules; }
    const SpecialTable& specials() const { return setup->specials; }
    const auto& profile(UnitId unit) const { return setup->profiles[unit]; }
    const Mission& mission() const { return setup->mission; }
    const Goals& goals(Side side) const { return mission().goals[seats[side]]; }
    const Goal* winning(Side side, Goal::Kind kind) const {
        return mission().winning(seats[side], kind);
    }
    const Zones& zones(Side side) const { return setup->layout.zones[seats[side]]; }
    /// Its first, which for most scenarios is its only one.
    const Box& zone(Side side) const { return zones(side)[0]; }
    /// The side that the scenario lets go first in this turn, without a roll for initiative.
    Side first_by_scenario() const {
        if (turn > 1 || !mission().first_seat) return neither_side;
        return seats[0] == *mission().first_seat ? 0 : 1;
    }
    /// Call this once for each unit, before it deploys.
    void note_fieldcraft(UnitId unit) {
        if (!profile(unit).fieldcraft.any() && !specials().with_fieldcraft().has(unit)) return;
        crafty.add(unit);
        unrevealed.add(unit);
    }
    const Reserves& reserve_plan(Side side) const { return setup->layout.reserves[seats[side]]; }
    /// The side's reserves, once their turn has come.
    UnitSet reserves_due(Side side) const {
        return reserves.any() && turn >= reserve_plan(side).turn ? reserves & units_of(side)
                                                                 : UnitSet{};
    }
    Point forward(Side side) const { return facing_of_seat(setup->layout, seats[side]); }
    bool is_over() const { return decision == Decision::none; }
    UnitSet standing(Side side) const { return on_table & units_of(side); }
    UnitSet enemies_of(UnitId unit) const { return standing(other(side_of(unit))); }
    UnitSet friends_of(UnitId unit) const { return standing(side_of(unit)).without(unit); }

    void ask(Side side, Decision question) {
        decider = side;
        decision = question;
    }
};

struct TurnBegan {};

/// The scenario has said which side goes first.
struct FirstTurnGiven {
    Side side;
};

struct ReservesRolled {
    Side side;
    int die;
    int needed;
};

/// The side's reserves that come on in this turn. One roll is made for them all, if they need one.
template <typename Battle>
UnitSet arriving_reserves(const Battle& battle, Side side, const auto& referee) {
    const UnitSet due = battle.reserves_due(side);
    const int needed = battle.reserve_plan(side).roll;
    if (due.empty() || needed == 0) return due;
    const int die = referee.dice.roll(Battle::usual_die);
    referee.tell(battle, ReservesRolled{side, die, needed});
    return die >= needed ? due : UnitSet{};
}

/// Units have come on from reserve.
struct ReservesArrived {
    UnitSet units;
};

/// A system's events: its own, and those of the rules that all systems share.
template <typename... Own>
using EventsWith = std::variant<TurnBegan, FirstTurnGiven, ReservesRolled, ReservesArrived, Healed,
                                TriggerFired, StateGained, StateEnded, Recovered, Revived, GoalMet,
                                LengthRolled, ObjectiveTaken, ObjectiveDropped, Exited, Own...>;

struct Placement {
    UnitId unit;
    Point at;
};
/// Where a commander would like each of a side's units, in the order in which they are placed.
using Deployment = FixedVector<Placement, max_side_size>;

} // namespace muster
