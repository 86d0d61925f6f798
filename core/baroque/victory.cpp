#include "core/baroque/victory.hpp"
#include "core/concession.hpp"

namespace muster::baroque {
namespace {

int vd_of(const Battle& battle, UnitSet units) {
    int sum = 0;
    for (const UnitId unit : units) sum += battle.profile(unit).vd;
    return sum;
}

using Result = BasicResult<Ending>;

std::optional<Result> result_by_losses(const Battle& battle, const Referee& referee) {
    const PerSide<int> lost{vd_lost(battle, 0), vd_lost(battle, 1)};
    const PerSide<int> total{total_vd(battle, 0), total_vd(battle, 1)};
    PerSide<bool> broken{};
    for (const Side side : both_sides) {
        broken[side] = lost[side] >= break_point(total[side], battle.rules());
        if (broken[side]) referee.tell(battle, ArmyBroke{side});
    }
    const auto won_by = [](Side winner, Ending won, Ending drawn) {
        return Result{winner, winner == neither_side ? drawn : won};
    };
    if (broken[0] || broken[1])
        return won_by(side_with_more(broken[1], broken[0]), Ending::army_broke, Ending::both_broke);
    if (const std::optional<Result> result = result_by_absence(battle)) return result;
    if (is_time_up(battle)) {
        return result_on_time(battle).value_or(
            won_by(side_with_more(lost[1] * total[0], lost[0] * total[1]), Ending::fewer_losses,
                   Ending::level));
    }
    const std::optional<Side> winner = winner_by_concession(
        {battle.lost(0).size(), battle.lost(1).size()},
        {battle.order[0].size(), battle.order[1].size()}, battle.rules()["concede_below_percent"]);
    if (!winner) return std::nullopt;
    return won_by(*winner, Ending::conceded, Ending::level);
}

} // namespace

int vd_lost(const Battle& battle, Side side) {
    return vd_of(battle, battle.routed & units_of(side));
}

int total_vd(const Battle& battle, Side side) { return vd_of(battle, battle.force(side)); }

UnitSet holders_of(const Battle& battle, Circle objective) {
    UnitSet found;
    for (const UnitId unit :
         battle.bounds.within(battle.on_table, objective.centre, objective.radius + tolerance))
        found.set(unit,
                  gap_to_point(battle, unit, objective.centre) <= objective.radius + tolerance);
    return found;
}

void check_victory(Battle& battle, const Referee& referee) {
    std::optional<Result> result = result_by_goals(battle);
    if (!result) result = result_by_losses(battle, referee);
    if (result) end_battle(battle, *result, referee);
}

} // namespace muster::baroque
