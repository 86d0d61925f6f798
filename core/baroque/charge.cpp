#include "core/baroque/charge.hpp"

#include "core/baroque/melee.hpp"
#include "core/baroque/triggers.hpp"
#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

/// How near the front an enemy must be to be struck as well.
constexpr float contact_depth = 2 * stop_margin;

bool is_at_front(const Base& base, const Base& enemy) {
    return sweep(base, base.facing, enemy).enter <= contact_depth;
}

DisorderCause disorder_of(const Battle& battle, UnitId unit, const Charge& charge, float length) {
    if (charge.wheel.disorders || charge.ground.disorders(battle.profile(unit), length)) {
        return DisorderCause::ground;
    }
    return charge.move.disorder_cause;
}

void strike(Battle& battle, UnitId unit, UnitId target, bool flank, const Referee& referee) {
    referee.tell(battle, Contacted{unit, target, flank});
    if (overruns(battle.profile(unit), battle.profile(target))) {
        rout(battle, target, {unit, Cause::overrun}, referee);
        return;
    }
    battle.units[unit].contacts.add(target);
    battle.units[target].contacts.add(unit);
    battle.engaged |= UnitSet::only(unit) | UnitSet::only(target);
    battle.charging.add(unit);
    battle.charged.add(target);
    referee.tell_effect(battle);
    if (!flank) return;
    battle.units[target].flankers.add(unit);
    referee.stats.count(side_of(unit), "flank_charge");
    disorder(battle, target, DisorderCause::flank_charge, referee);
}

} // namespace

std::optional<Charge> plan_charge(const Battle& battle, const Choice& order) {
    const UnitId unit = order.unit;
    const Base& target = battle.base(order.target);
    const bool flank = strikes_flank(battle.base(unit), target, battle.profile(order.target));
    if (!may_contact(battle, unit, order.target, flank)) return {};
    const Circumstances now = charging_at(order.target, flank);
    const auto own_rules = rules_for(battle, unit, now);
    const Rules& rules = *own_rules;
    const int most = most_charge_bonus(battle, unit, order.target);
    const float pace = battle.table->top_pace();
    // No wheel takes a part of the front further than it costs.
    if (order.wheel != 0 &&
        clearance(battle.base(unit), target) >
            (battle.move_of(unit, now) + static_cast<float>(most)) * pace + stop_margin)
        return {};
    const std::optional<Wheel> wheel = plan_wheel(battle, unit, order.wheel, now);
    if (!wheel) return {};

    const Base& from = wheel->end;
    const float gap = sweep(from, from.facing, target).enter;
    if (gap > (wheel->allowance + static_cast<float>(most)) * pace + tolerance) return {};
    const Way way = way_ahead(battle, unit, from, gap);
    if (way.enemy == nobody || way.length + contact_depth < gap) return {};

    Charge charge{
        *wheel, ground_along(battle, unit, {from.centre, from.facing, gap}),
        Move{MoveKind::charge, from.moved(from.facing * way.length), wheel->degrees, way.length},
        order.target, 0};
    // A wheel is in whole degrees, so one that runs into the enemy leaves up to a degree's gap.
    const bool wheeled_in = gap <= rules.real("frontage") * radians_per_degree + stop_margin;
    if (wheel->degrees != 0 && !wheeled_in) {
        if (battle.disordered.has(unit)) return {};
        charge.move.disorder_cause = DisorderCause::manoeuvre;
    }
    const auto falls_short = [&](int bonus) {
        return charge.ground.reach(wheel->allowance + static_cast<float>(bonus), rules) <
               gap - tolerance;
    };
    while (falls_short(charge.bonus_needed)) {
        if (++charge.bonus_needed > most) return {};
    }
    return charge;
}

void make_charge(Battle& battle, UnitId unit, const Charge& charge, const Referee& referee) {
    const Base start = battle.base(unit);
    const Circumstances now =
        charging_at(charge.target, strikes_flank(start, battle.base(charge.target),
                                                 battle.profile(charge.target)));
    const auto rules = rules_for(battle, unit, now);
    const int most = most_charge_bonus(battle, unit, charge.target);
    referee.stats.count(side_of(unit), "charge");
    use_specials(battle, unit, applying(battle, unit, set_of(Effect{"move"}), now), referee.stats);
    if (battle.crafty.has(unit)) use_fieldcraft(battle, unit, &Fieldcraft::flies, referee.stats);
    battle.moved.add(unit);
    battle.advanced.add(unit);
    battle.units[unit].ground_given = 0;
    float bonus = 0;
    if (charge.bonus_needed > 0)
        bonus = roll_distance(battle, unit, MoveKind::charge, most, referee);
    const bool arrives = bonus >= static_cast<float>(charge.bonus_needed);
    const Base& from = charge.wheel.end;
    float length = charge.move.length;
    if (!arrives) {
        const float reach = charge.ground.reach(charge.wheel.allowance + bonus, *rules);
        length = way_ahead(battle, unit, from, reach).length;
    }
    move_unit(battle, {unit, MoveKind::charge, start, charge.wheel.degrees, length},
              from.moved(from.facing * length), referee);
    if (!arrives) return disorder(battle, unit, DisorderCause::failed_charge, referee);
    disorder(battle, unit, disorder_of(battle, unit, charge, length), referee);
    make_contact(battle, unit, start, referee);
}

UnitSet enemies_struck(const Battle& battle, UnitId unit, const Base& start, const Base& end) {
    const float reach = battle.bounds.radius(unit) + contact_depth;
    UnitSet struck;
    for (const UnitId enemy : battle.bounds.within(battle.enemies_of(unit), end.centre, reach)) {
        const Base& his = battle.base(enemy);
        struck.set(enemy, is_at_front(end, his) &&
                              may_contact(battle, unit, enemy,
                                          strikes_flank(start, his, battle.profile(enemy))));
    }
    return struck;
}

void make_contact(Battle& battle, UnitId unit, const Base& start, const Referee& referee) {
    const UnitSet struck = enemies_struck(battle, unit, start, battle.base(unit));
    if (struck.any()) reveal(battle, unit, referee.stats);
    const auto is_flank = [&](UnitId enemy) {
        return strikes_flank(start, battle.base(enemy), battle.profile(enemy));
    };
    const auto strike_all = [&] {
        for (const UnitId enemy : struck) {
            if (!battle.routed.has(unit) && !battle.routed.has(enemy))
                strike(battle, unit, enemy, is_flank(enemy), referee);
        }
    };
    if (battle.specials().triggers().empty()) [[likely]]
        return strike_all();
    // They are set off first, so that a unit which is overrun has its own.
    const ContactTriggers triggers = contact_triggers(battle, unit, struck, [&](UnitId enemy) {
        const std::array pair{unit, enemy};
        Posture own = posture_of(battle, pair[0], pair[1]);
        Posture his = posture_of(battle, pair[1], pair[0]);
        own.charging = his.charged = true;
        own.flanking = is_flank(enemy);
        his.disordered |= own.flanking;
        return std::array{fighting(enemy, own), fighting(unit, his)};
    });
    strike_all();
    for (const Triggered& each : triggers) resolve(battle, each, referee);
}

} // namespace muster::baroque
