#include "core/baroque/victory.hpp"
#include "core/concession.hpp"

namespace muster::baroque {
namespace {

int vd_of(const Battle& battle, UnitSet units) {
    int sum = 0;
    for (const UnitId unit : units) sum += battle.profile(unit).vd;
    return sum;
}

} // namespace

int vd_lost(const Battle& battle, Side side) {
    return vd_of(battle, battle.routed & units_of(side));
}

int total_vd(const Battle& battle, Side side) {
    return vd_of(battle, (battle.routed | battle.on_table | battle.reserves) & units_of(side));
}

void check_victory(Battle& battle, const Referee& referee) {
    const PerSide<int> lost{vd_lost(battle, 0), vd_lost(battle, 1)};
    const PerSide<int> total{total_vd(battle, 0), total_vd(battle, 1)};
    PerSide<bool> broken{};
    for (const Side side : both_sides) {
        broken[side] = lost[side] >= break_point(total[side], battle.rules());
        if (broken[side]) referee.tell(battle, ArmyBroke{side});
    }
    if (broken[0] || broken[1]) {
        battle.winner = side_with_more(broken[1], broken[0]);
        battle.ending = battle.winner == neither_side ? Ending::both_broke : Ending::army_broke;
    } else if (battle.turn >= battle.setup->turns) {
        battle.winner = side_with_more(lost[1] * total[0], lost[0] * total[1]);
        battle.ending = battle.winner == neither_side ? Ending::level : Ending::fewer_losses;
    } else if (const std::optional<Side> winner =
                   winner_by_concession({battle.lost(0).size(), battle.lost(1).size()},
                                        {battle.order[0].size(), battle.order[1].size()},
                                        battle.rules()["concede_below_percent"])) {
        battle.winner = *winner;
        battle.ending = *winner == neither_side ? Ending::level : Ending::conceded;
    } else {
        return;
    }
    battle.decision = Decision::none;
}

} // namespace muster::baroque
