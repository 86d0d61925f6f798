#pragma once

#include "core/layout.hpp"
#include "core/sides.hpp"
#include "core/specials.hpp"
#include "core/table.hpp"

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
    /// Of each unit's specials that have a limit.
    PerUnit<std::array<std::uint8_t, max_unit_specials>> uses_spent{};

    const auto& rules() const { return setup->rules; }
    const SpecialTable& specials() const { return setup->specials; }
    const auto& profile(UnitId unit) const { return setup->profiles[unit]; }
    const Box& zone(Side side) const { return setup->layout.zones[seats[side]]; }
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

/// Units have come on from reserve.
struct ReservesArrived {
    UnitSet units;
};

struct Placement {
    UnitId unit;
    Point at;
};
/// Where a commander would like each of a side's units, in the order in which they are placed.
using Deployment = FixedVector<Placement, max_side_size>;

} // namespace muster
