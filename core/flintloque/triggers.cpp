#include "core/flintloque/triggers.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/morale.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/sight.hpp"
#include "core/flintloque/steady.hpp"

namespace muster::flintloque {

bool sees(const Battle& battle, UnitId figure, UnitId target, const Point* at) {
    const Circle eye{at != nullptr ? *at : battle.at(figure), battle.radius(figure)};
    return concealment(*battle.table, *rules_for(battle, figure), eye, battle.bases[target]) !=
           Concealment::hidden;
}

void strike_unit(Battle& battle, UnitId by, UnitId figure, int impact, const Referee& referee) {
    const HitSource source = source_of_hit(battle, by, Cause::special, no_weapon);
    steady_check(battle, {figure, false, impact, source, struck_by_special(battle, by, figure)},
                 referee);
}

void test_unit(Battle& battle, UnitId by, UnitId figure, int modifier, const Referee& referee) {
    const Morale result =
        morale_check(battle, figure, false, referee, {modifier, side_of(by) == side_of(figure)});
    if (result == Morale::act_freely) return;
    if (result == Morale::rout) return remove(battle, figure, Cause::routed, referee);
    if (result == Morale::flee) flee(battle, figure, referee);
    Activation& activation = battle.activation;
    if (activation.figure == figure) activation.morale = std::min(activation.morale, result);
    if (result == Morale::no_advance) return battle.daunted.add(figure);
    battle.activated.add(figure);
    if (activation.figure == figure) activation.actions_left = 0;
}

void shake_unit(Battle& battle, UnitId figure, const Referee& referee) {
    shake(battle, UnitSet::only(figure), Shock::special, referee);
}

void rally_unit(Battle& battle, UnitId figure) {
    remove_shaken_tokens(battle, figure, battle.figures[figure].shaken_tokens);
}

Fall fall_of(const Battle& battle, UnitId figure, Cause cause) {
    if (cause == Cause::fled) return {};
    const bool killed = cause != Cause::routed;
    const HitSource blow = battle.last_blows[figure];
    Fall fall{.trigger_depth = killed ? blow.trigger_depth : battle.trigger_depth,
              .killed = killed};
    if (fall.trigger_depth >= max_trigger_depth) return fall;
    Circumstances his;
    if (killed && side_of(blow.by) != side_of(figure)) {
        const float range = cause == Cause::melee ? 0 : battle.gap(figure, blow.by);
        const auto facing = [&](UnitId opponent, int weapon, int his_weapon) {
            return Circumstances{.opponent = opponent,
                                 .range = range,
                                 .weapon = weapon,
                                 .opponent_weapon = his_weapon}
                .with(Condition{"in-melee"}, cause == Cause::melee);
        };
        const int own_weapon = cause == Cause::melee ? melee_slot : no_weapon;
        his = facing(blow.by, own_weapon, blow.weapon);
        if (battle.on_table.has(blow.by))
            fall.kill = triggered(battle, blow.by, Trigger::Event::kill,
                                  facing(figure, blow.weapon, own_weapon));
    }
    fall.removed = triggered(battle, figure, Trigger::Event::removed, his);
    return fall;
}

bool gets_up(Battle& battle, Fall& fall, const Referee& referee) {
    const int depth = std::exchange(battle.trigger_depth, fall.trigger_depth);
    const bool stays = is_revived(battle, fall.removed, fall.killed, referee);
    battle.trigger_depth = depth;
    return stays;
}

void resolve_fall(Battle& battle, const Fall& fall, const Referee& referee) {
    const int depth = std::exchange(battle.trigger_depth, fall.trigger_depth);
    resolve(battle, fall.removed, referee);
    resolve(battle, fall.kill, referee);
    battle.trigger_depth = depth;
}

void trigger_contacts(Battle& battle, UnitId figure, UnitSet enemies, const Referee& referee) {
    const MeleeStart start{.charging = battle.activation.charging, .moved = true};
    const auto views = [&](UnitId enemy) {
        return melee_circumstances(battle, figure, enemy, start);
    };
    for (const Triggered& each : contact_triggers(battle, figure, enemies, views))
        resolve(battle, each, referee);
}

} // namespace muster::flintloque
