#include "core/flintloque/melee.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/steady.hpp"

namespace muster::flintloque {
namespace {

/// An attacker who has yet to reach the defender is taken to arrive head on.
bool is_across_obstacle(const Battle& battle, UnitId attacker, UnitId defender) {
    const Table& table = *battle.table;
    if (table.with(Going::linear).empty()) return false;
    const float apart = battle.radius(attacker) + battle.radius(defender) + 2 * contact_gap;
    const Point arrival = toward(battle.at(defender), battle.at(attacker), apart);
    const Ray line = Ray::between(arrival, battle.at(defender));
    for (const int index : table.bounds().along(table.with(Going::linear), line, 0)) {
        if (!table[index].shape.crossings(line).empty()) return true;
    }
    return false;
}

} // namespace

MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter) {
    const Rules& rules = battle.rules();
    const Profile& profile = battle.profile(fighter);
    const Injuries& injuries = battle.figures[fighter].body;
    MeleeModifiers modifiers;
    modifiers["skill"] = profile.melee - (battle.has_faded(fighter) ? profile.fading_melee : 0);
    modifiers["weapon"] = profile.weapon_melee;
    modifiers["wounds"] = -injuries.wounds * rules.wound_melee_penalty;
    modifiers["hits"] = -injuries.hits * rules.hit_melee_penalty;
    if (battle.mounted.has(fighter)) modifiers["mounted"] = rules.mounted_melee_bonus;
    if (battle.shaken.has(fighter)) modifiers["shaken"] = -rules.shaken_melee_penalty;
    if (battle.is_heavily_wounded(fighter)) {
        modifiers["heavily_wounded"] = -rules.heavily_wounded_melee_penalty;
    }
    if (battle.is_led_by(side_of(fighter), Reputation::aggressive)) {
        modifiers["aggressive"] = rules.aggressive_melee_bonus;
    }
    return modifiers;
}

std::array<MeleeModifiers, 2> contact_modifiers(const Battle& battle, UnitId attacker,
                                                UnitId defender, MeleeStart start) {
    const Rules& rules = battle.rules();
    const bool cavalry = battle.mounted.has(attacker) && battle.profile(attacker).charges;
    MeleeModifiers attack = start_modifiers(start.charging, cavalry && start.moved, rules);
    MeleeModifiers defence;
    attack["outnumbered"] =
        -battle.enemies_touching(attacker).without(defender).size() * rules.outnumbered_penalty;
    defence["outnumbered"] =
        -battle.enemies_touching(defender).without(attacker).size() * rules.outnumbered_penalty;

    if (start.direct_orders && battle.initiative == side_of(attacker))
        attack["direct_orders"] = rules.direct_orders_melee;
    if (is_across_obstacle(battle, attacker, defender))
        attack["obstacle"] = -rules.obstacle_melee_penalty;
    return {attack, defence};
}

int melee_impact_bonus(const Battle& battle, UnitId winner) {
    return battle.is_leader(winner, Reputation::heroic) ? battle.rules().heroic_impact_bonus : 0;
}

void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee) {
    const int attacker_die = referee.dice.d10();
    const int defender_die = referee.dice.d10();
    const auto [attack, defence] = contact_modifiers(battle, attacker, defender, start);
    const MeleeFought melee{attacker,
                            defender,
                            {attacker_die, defender_die},
                            {own_melee_modifiers(battle, attacker) + attack,
                             own_melee_modifiers(battle, defender) + defence}};
    referee.tell(battle, melee);
    referee.stats.count(side_of(attacker), "melee");
    if (start.charging || attack["cavalry"] != 0) referee.stats.count(side_of(attacker), "charge");
    referee.stats.count(side_of(attacker), melee.modifiers[0]);
    referee.stats.count(side_of(defender), melee.modifiers[1]);

    const int lead = melee.total(0) - melee.total(1);
    if (lead == 0) return;
    const UnitId winner = lead > 0 ? attacker : defender;
    const UnitId loser = lead > 0 ? defender : attacker;
    const int impact = std::abs(lead) + melee_impact_bonus(battle, winner);
    const HitSource source{static_cast<std::uint8_t>(winner), Cause::melee};
    if (steady_check(battle, {loser, false, impact, source}, referee).push_back) {
        push_back(battle, loser, winner, referee);
    }
    shake(battle, UnitSet::only(loser), Shock::lost_melee, referee);
}

} // namespace muster::flintloque
