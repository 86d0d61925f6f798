#include "core/flintloque/victory.hpp"
#include "core/concession.hpp"

namespace muster::flintloque {
namespace {

int points_lost(const Battle& battle, Side side) {
    int points = 0;
    for (const UnitId figure : battle.lost(side)) points += battle.profile(figure).points;
    return points;
}

Result at_time_limit(const Battle& battle) {
    if (const std::optional<Result> result = result_on_time(battle)) return *result;
    const Side winner = side_that_lost_less(battle);
    return {winner, winner == neither_side ? Ending::level : Ending::fewer_losses};
}

} // namespace

UnitSet holders_of(const Battle& battle, Circle objective) {
    return battle.bases.within(battle.on_table - battle.shaken, objective.centre,
                               objective.radius + tolerance);
}

Side side_that_lost_less(const Battle& battle) {
    const LossCount count = battle.setup->loss_count;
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
    if (const std::optional<Result> result = result_by_goals(battle)) return result;
    if (const std::optional<Result> result = result_by_absence(battle)) return result;
    if (is_time_up(battle)) return at_time_limit(battle);
    const std::optional<Side> winner =
        winner_by_concession({battle.lost(0).size(), battle.lost(1).size()},
                             {battle.section(0).figures.size(), battle.section(1).figures.size()},
                             battle.rules()["concede_below_percent"]);
    if (!winner) return std::nullopt;
    return Result{*winner, *winner == neither_side ? Ending::level : Ending::conceded};
}

} // namespace muster::flintloque
