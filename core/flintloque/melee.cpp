#include "core/flintloque/melee.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/steady.hpp"

namespace muster::flintloque {
namespace {

MeleeModifiers modifiers_in_contact(const Battle& battle, UnitId fighter) {
    MeleeModifiers modifiers = own_melee_modifiers(battle, fighter);
    const int extra_enemies = battle.enemies_touching(fighter).size() - 1;
    modifiers.outnumbered = -extra_enemies * battle.rules().outnumbered_penalty;
    return modifiers;
}

bool is_across_obstacle(const Battle& battle, UnitId attacker, UnitId defender) {
    const Table& table = *battle.table;
    const Ray line = Ray::between(battle.at(attacker), battle.at(defender));
    for (const int index : table.bounds().along(table.with(Going::linear), line, 0)) {
        if (!table[index].shape.crossings(line).empty()) return true;
    }
    return false;
}

MeleeModifiers attacking_modifiers(const Battle& battle, UnitId attacker, UnitId defender,
                                   MeleeStart start) {
    const Rules& rules = battle.rules();
    MeleeModifiers modifiers = modifiers_in_contact(battle, attacker);
    if (start.charging) {
        modifiers.charge = rules.charge_bonus;
    } else {
        modifiers.initiating = rules.initiating_bonus;
    }
    if (start.direct_orders && battle.initiative == side_of(attacker)) {
        modifiers.direct_orders = rules.direct_orders_melee;
    }
    if (is_across_obstacle(battle, attacker, defender)) {
        modifiers.obstacle = -rules.obstacle_melee_penalty;
    }
    return modifiers;
}

void count_use(const MeleeFought& melee, MeleeStart start, BattleStats& stats) {
    const Side side = side_of(melee.attacker);
    stats.count(side, Ability::melee);
    if (start.charging) stats.count(side, Ability::charge);
    if (melee.modifiers[0].aggressive != 0) stats.count(side, Ability::aggressive_melee);
    if (melee.modifiers[1].aggressive != 0) stats.count(other(side), Ability::aggressive_melee);
}

} // namespace

MeleeModifiers own_melee_modifiers(const Battle& battle, UnitId fighter) {
    const Rules& rules = battle.rules();
    const Profile& profile = battle.profile(fighter);
    const Injuries& injuries = battle.figures[fighter].body;
    MeleeModifiers modifiers{};
    modifiers.skill = profile.melee - (battle.has_faded(fighter) ? profile.fading_melee : 0);
    modifiers.weapon = profile.weapon_melee;
    modifiers.wounds = -injuries.wounds * rules.wound_melee_penalty;
    modifiers.hits = -injuries.hits * rules.hit_melee_penalty;
    if (battle.mounted.has(fighter)) modifiers.mounted = rules.mounted_melee_bonus;
    if (battle.shaken.has(fighter)) modifiers.shaken = -rules.shaken_melee_penalty;
    if (battle.is_heavily_wounded(fighter)) {
        modifiers.heavily_wounded = -rules.heavily_wounded_melee_penalty;
    }
    if (battle.is_led_by(side_of(fighter), Reputation::aggressive)) {
        modifiers.aggressive = rules.aggressive_melee_bonus;
    }
    return modifiers;
}

void fight(Battle& battle, UnitId attacker, UnitId defender, MeleeStart start,
           const Referee& referee) {
    const int attacker_die = referee.dice.d10();
    const int defender_die = referee.dice.d10();
    const MeleeFought melee{attacker,
                            defender,
                            {attacker_die, defender_die},
                            {attacking_modifiers(battle, attacker, defender, start),
                             modifiers_in_contact(battle, defender)}};
    referee.tell(battle, melee);
    count_use(melee, start, referee.stats);

    const int lead = melee.total(0) - melee.total(1);
    if (lead == 0) return;
    const UnitId winner = lead > 0 ? attacker : defender;
    const UnitId loser = lead > 0 ? defender : attacker;
    const bool heroic = battle.is_leader(winner, Reputation::heroic);
    const int impact = std::abs(lead) + (heroic ? battle.rules().heroic_impact_bonus : 0);
    const HitSource source{static_cast<std::uint8_t>(winner), Cause::melee};
    if (steady_check(battle, {loser, false, impact, source}, referee).push_back) {
        push_back(battle, loser, winner, referee);
    }
    shake(battle, UnitSet::only(loser), Shock::lost_melee, referee);
}

} // namespace muster::flintloque
