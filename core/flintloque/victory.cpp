#include "core/flintloque/victory.hpp"
#include "core/concession.hpp"

namespace muster::flintloque {
namespace {

std::optional<Ending> own_condition_met(const Battle& battle, Side side) {
    const WinsBy& wins_by = battle.wins_by(side);
    if (wins_by.hold > 0 && objectives_held(battle)[side] >= wins_by.hold) {
        return Ending::objectives_held;
    }
    if (wins_by.kill_leader && battle.lost(other(side)).has(battle.section(other(side)).leader)) {
        return Ending::leader_killed;
    }
    if (wins_by.exit_figures > 0 &&
        (battle.exited & units_of(side)).size() >= wins_by.exit_figures) {
        return Ending::broke_out;
    }
    return std::nullopt;
}

int points_lost(const Battle& battle, Side side) {
    int points = 0;
    for (const UnitId figure : battle.lost(side)) points += battle.profile(figure).points;
    return points;
}

Result at_time_limit(const Battle& battle) {
    const Side outlasted = side_that_wins_on_time(battle);
    if (outlasted != neither_side) return {outlasted, Ending::held_out};
    const PerSide<int> held = objectives_held(battle);
    if (held[0] != held[1]) return {side_with_more(held[0], held[1]), Ending::more_objectives};
    const Side winner = side_that_lost_less(battle);
    return {winner, winner == neither_side ? Ending::level : Ending::fewer_losses};
}

} // namespace

UnitSet holders_of(const Battle& battle, Circle objective) {
    return battle.bases.within(battle.on_table - battle.shaken, objective.centre,
                               objective.radius + tolerance);
}

PerSide<int> objectives_held(const Battle& battle) {
    PerSide<int> held{};
    for (const Circle objective : battle.setup->layout.objectives) {
        const UnitSet holders = holders_of(battle, objective);
        const Side side =
            side_with_more((holders & units_of(0)).size(), (holders & units_of(1)).size());
        if (side != neither_side) ++held[side];
    }
    return held;
}

Side side_that_lost_less(const Battle& battle) {
    const LossCount count = battle.setup->mission.count;
    const auto loss = [&](Side side) {
        if (count == LossCount::points) return points_lost(battle, side);
        // Shares are compared by cross-multiplying, so that equal ones are exactly equal.
        const int scale =
            count == LossCount::share ? battle.section(other(side)).figures.size() : 1;
        return battle.lost(side).size() * scale;
    };
    return side_with_more(loss(1), loss(0));
}

std::optional<Result> check_victory(const Battle& battle) {
    const std::optional<Ending> first = own_condition_met(battle, 0);
    const std::optional<Ending> second = own_condition_met(battle, 1);
    if (first && second) return Result{neither_side, Ending::level};
    if (first) return Result{0, *first};
    if (second) return Result{1, *second};

    const auto fights_on = [&](Side side) {
        return ((battle.on_table | battle.reserves) & units_of(side)).any();
    };
    if (!fights_on(0) || !fights_on(1))
        return Result{side_with_more(fights_on(0), fights_on(1)), Ending::wiped_out};
    if (battle.turn >= battle.setup->mission.turns) return at_time_limit(battle);
    const std::optional<Side> winner =
        winner_by_concession({battle.lost(0).size(), battle.lost(1).size()},
                             {battle.section(0).figures.size(), battle.section(1).figures.size()},
                             battle.rules()["concede_below_percent"]);
    if (!winner) return std::nullopt;
    return Result{*winner, *winner == neither_side ? Ending::level : Ending::conceded};
}

} // namespace muster::flintloque
