#include "core/flintloque/melee.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/steady.hpp"
#include "core/flintloque/triggers.hpp"

namespace muster::flintloque {
namespace {

/// An attacker who has yet to reach the defender is taken to arrive head on.
bool is_across_obstacle(const Battle& battle, UnitId attacker, UnitId defender) {
    const Table& table = *battle.table;
    const float apart = battle.radius(attacker) + battle.radius(defender) + 2 * contact_gap;
    const PieceSet near =
        table.bounds().within(table.with(Going::linear), battle.at(defender), apart);
    if (near.empty()) return false;
    const Point arrival = toward(battle.at(defender), battle.at(attacker), apart);
    const Ray line = Ray::between(arrival, battle.at(defender));
    for (const int index : near) {
        if (!table[index].shape.crossings(line).empty()) return true;
    }
    return false;
}

/// A fighter who is losing may roll his die again. That may leave the other losing, who then may.
void reroll_losing_dice(Battle& battle, MeleeFought& melee, std::array<Circumstances, 2>& now,
                        const Referee& referee) {
    while (melee.total(0) != melee.total(1)) {
        const int loser = melee.total(0) < melee.total(1) ? 0 : 1;
        Reroll& second = melee.rerolls[loser];
        if (second) return;
        second = reroll(battle, loser == 0 ? melee.attacker : melee.defender,
                        Effect{"reroll_melee"}, now[loser], melee.dice[loser], 10, referee);
        if (!second) return;
        now[loser].granted.add(second.special);
    }
}

bool is_cavalry(const Battle& battle, UnitId figure) {
    return battle.mounted.has(figure) && battle.profile(figure).charges;
}

/// Under the attacker's rules and the defender's, and without what specials add.
std::array<MeleeModifiers, 2> plain_contact_modifiers(const Battle& battle, UnitId attacker,
                                                      UnitId defender, MeleeStart start,
                                                      const Rules& rules, const Rules& his_rules) {

    MeleeModifiers attack =
        start_modifiers(start.charging, start.moved && is_cavalry(battle, attacker), rules);
    MeleeModifiers defence;
    attack["outnumbered"] =
        -battle.enemies_touching(attacker).without(defender).size() * rules["outnumbered_penalty"];
    defence["outnumbered"] = -battle.enemies_touching(defender).without(attacker).size() *
                             his_rules["outnumbered_penalty"];

    if (start.direct_orders && battle.initiative == side_of(attacker))
        attack["direct_orders"] = rules["direct_orders_melee"];
    if (is_across_obstacle(battle, attacker, defender))
        attack["obstacle"] = -rules["obstacle_melee_penalty"];
    return {attack, defence};
}

/// The loser takes a Steady Check, and is Shaken.
void settle_melee(Battle& battle, const MeleeFought& melee, const std::array<Circumstances, 2>& now,
                  const Referee& referee) {
    const int lead = melee.total(0) - melee.total(1);
    if (lead == 0) return;
    const UnitId winner = lead > 0 ? melee.attacker : melee.defender;
    const UnitId loser = lead > 0 ? melee.defender : melee.attacker;
    const Circumstances& won = now[lead > 0 ? 0 : 1];
    const SpecialSet harder = applying(battle, winner, set_of(Effect{"impact"}), won);
    const int bonus = melee_impact_bonus(battle, winner, *rules_for(battle, winner, won)) +
                      battle.specials().total(harder, Effect{"impact"});
    use_specials(battle, winner, harder - won.granted, referee.stats);
    const int impact = std::max(std::abs(lead) + bonus, 0);
    const HitSource source = source_of_hit(battle, winner, Cause::melee, melee_slot);
    if (steady_check(battle, {loser, false, impact, source, now[lead > 0 ? 1 : 0], harder, won},
                     referee)
            .push_back) {
        push_back(battle, loser, winner, referee);
    }
    shake(battle, UnitSet::only(loser), Shock::lost_melee, referee);
}

} // namespace

std::array<Circumstances, 2> melee_circumstances(const Battle& battle, UnitId attacker,
                                                 UnitId defender, MeleeStart start) {
    const auto facing = [](UnitId opponent, bool initiating, bool charging) {
        return Circumstances{
            .opponent = opponent, .weapon = melee_slot, .opponent_weapon = melee_slot}
            .with(Condition{"in-melee"}, true)
            .with(Condition{"shot-at"}, false)
            .with(Condition{"initiating"}, initiating)
            .with(Condition{"charging"}, charging);
    };
    const bool rode_in = start.moved && is_cavalry(battle, attacker) &&
                         !battle.rules().is({"cavalry_bonus", "charge"});
    const Circumstances attack = facing(defender, true, start.charging || rode_in);
    return {start.moved ? attack.with(Condition{"moved"}, true) : attack,
            facing(attacker, false, false)};
}

MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter, const Rules& rules) {
    const Profile& profile = battle.profile(fighter);
    const Injuries& injuries = battle.figures[fighter].body;
    MeleeModifiers modifiers;
    modifiers["skill"] = profile.melee;
    modifiers["weapon"] = profile.weapon_melee;
    modifiers["wounds"] = -injuries.wounds * rules["wound_melee_penalty"];
    modifiers["hits"] = -injuries.hits * rules["hit_melee_penalty"];
    if (battle.mounted.has(fighter)) modifiers["mounted"] = rules["mounted_melee_bonus"];
    if (battle.shaken.has(fighter)) modifiers["shaken"] = -rules["shaken_melee_penalty"];
    if (battle.is_heavily_wounded(fighter)) {
        modifiers["heavily_wounded"] = -rules["heavily_wounded_melee_penalty"];
    }

    return modifiers;
}

std::array<MeleeModifiers, 2> contact_modifiers(const Battle& battle, UnitId attacker,
                                                UnitId defender, MeleeStart start) {
    if (battle.specials().all().empty()) [[likely]]
        return plain_contact_modifiers(battle, attacker, defender, start, battle.rules(),
                                       battle.rules());
    const auto now = melee_circumstances(battle, attacker, defender, start);
    auto modifiers = plain_contact_modifiers(battle, attacker, defender, start,
                                             *rules_for(battle, attacker, now[0]),
                                             *rules_for(battle, defender, now[1]));
    add_specials(modifiers[0], battle, attacker, Effect{"melee"}, now[0]);
    add_specials(modifiers[1], battle, defender, Effect{"melee"}, now[1]);
    return modifiers;
}

std::array<MeleeModifiers, 2> melee_modifiers(const Battle& battle, UnitId attacker,
                                              UnitId defender, MeleeStart start) {
    const auto now = melee_circumstances(battle, attacker, defender, start);
    auto modifiers = contact_modifiers(battle, attacker, defender, start);
    for (int at = 0; const UnitId fighter : {attacker, defender}) {
        modifiers[at] = modifiers[at] +
                        own_melee_modifiers(battle, fighter, *rules_for(battle, fighter, now[at]));
        cancel_modifiers(modifiers[at], battle, fighter, now[at], &now[1 - at]);
        ++at;
    }
    return modifiers;
}

int melee_impact_bonus(const Battle& battle, UnitId winner, const Rules& rules) {
    return battle.is_leader(winner, Reputation::heroic) ? rules["heroic_impact_bonus"] : 0;
}

void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee) {
    const int attacker_die = referee.dice.d10();
    const int defender_die = referee.dice.d10();

    auto now = melee_circumstances(battle, attacker, defender, start);
    MeleeFought melee{attacker,
                      defender,
                      {attacker_die, defender_die},
                      melee_modifiers(battle, attacker, defender, start)};
    reveal(battle, attacker, referee.stats);
    for (int at = 0; const UnitId fighter : {attacker, defender}) {
        const MeleeModifiers& modifiers = melee.modifiers[at];
        const SpecialSet used =
            (modifiers.specials | melee.modifiers[0].cancellers | melee.modifiers[1].cancellers);
        use_specials(battle, fighter, used, referee.stats);
        now[at++].granted = used;
    }
    if (battle.specials().all().any()) reroll_losing_dice(battle, melee, now, referee);
    referee.tell(battle, melee);
    referee.stats.count(side_of(attacker), "melee");
    if (start.charging || melee.modifiers[0]["cavalry"] != 0)
        referee.stats.count(side_of(attacker), "charge");
    referee.stats.count(side_of(attacker), melee.modifiers[0]);
    referee.stats.count(side_of(defender), melee.modifiers[1]);

    std::array<Triggered, 2> best_rolls{};
    for (int at = 0; const UnitId fighter : {attacker, defender}) {
        if (melee.dice[at] == best_melee_roll)
            best_rolls[at] = triggered(battle, fighter, Trigger::Event::best_roll, now[at]);
        ++at;
    }
    settle_melee(battle, melee, now, referee);
    for (const Triggered& each : best_rolls) resolve(battle, each, referee);
}

} // namespace muster::flintloque
