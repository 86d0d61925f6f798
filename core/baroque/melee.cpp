#include "core/baroque/melee.hpp"

#include "core/baroque/cohesion.hpp"
#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

/// The length of the base's front that the enemy stands before.
float front_covered(const Base& base, const Base& enemy) {
    const Point seen = base.seen(enemy.centre);
    if (seen.x <= 0) return 0;
    const float half = enemy.extent(base.left());
    return std::max(
        std::min(seen.y + half, base.half_width) - std::max(seen.y - half, -base.half_width), 0.0F);
}

struct Contact {
    UnitId unit = nobody;
    UnitId enemy = nobody;
    float shared = -1;
    int vbu = 0; ///< of both, which settles a tie
};

/// Of the contacts between `units` and `enemies`, the one that shares the most front.
Contact widest_contact(const Battle& battle, UnitSet units, UnitSet enemies) {
    Contact best;
    for (const UnitId unit : units) {
        for (const UnitId enemy : battle.units[unit].contacts& enemies) {
            const float shared = front_covered(battle.base(unit), battle.base(enemy)) +
                                 front_covered(battle.base(enemy), battle.base(unit));
            const int vbu = battle.vbu(unit) + battle.vbu(enemy);
            if (shared > best.shared || (shared == best.shared && vbu > best.vbu))
                best = {unit, enemy, shared, vbu};
        }
    }
    return best;
}

/// The units that have yet to fight and are linked to this one by a chain of contacts.
UnitSet linked_units(const Battle& battle, UnitId unit) {
    UnitSet found;
    for (UnitSet fresh = UnitSet::only(unit); fresh.any();) {
        const UnitId next = fresh.first();
        found.add(next);
        fresh = (fresh | (battle.units[next].contacts & battle.yet_to_fight)) - found;
    }
    return found;
}

MeleeDice party_dice(Battle& battle, const Party& party, UnitId enemy, const Referee& referee) {
    const auto dice_of = [&](UnitId unit) {
        const MeleeDice dice = melee_dice(battle, unit, posture_of(battle, unit, enemy), enemy);
        use_specials(battle, unit, dice.specials, referee.stats);
        use_cancellers(battle, unit, enemy, dice, referee.stats);
        referee.stats.count(side_of(unit), dice);
        return dice;
    };
    MeleeDice dice = dice_of(party.main);
    for (const UnitId unit : party.supports) {
        referee.stats.count(side_of(unit), "support");
        const auto rules =
            rules_for(battle, unit, fighting(enemy, posture_of(battle, unit, enemy)));
        dice["supports"] += support_dice(dice_of(unit).total(), *rules);
    }
    if (party.supports.any()) {
        const Circumstances his = fighting(party.main, posture_of(battle, enemy, party.main));
        MeleeDice help;
        help["supports"] = dice["supports"];
        cancel_modifiers(help, battle, party.main,
                         fighting(enemy, posture_of(battle, party.main, enemy)), &his);
        use_cancellers(battle, party.main, enemy, help, referee.stats,
                       dice.specials | dice.cancellers);
        dice["supports"] = help["supports"];
    }
    return dice;
}

void fire_pistols(const Battle& battle, const Party& party, UnitId enemy, PartyRoll& roll,
                  const Referee& referee) {
    for (const UnitId unit : party.all() & (battle.charging | battle.charged)) {
        if (!fires_pistols(battle, unit, battle.is_flanked(unit))) continue;
        const auto rules =
            rules_for(battle, unit, fighting(enemy, posture_of(battle, unit, enemy)));
        const Pool pool = roll_pool(rules["pistol_dice"], referee.dice);
        referee.stats.count(side_of(unit), "pistols");
        referee.tell(battle, PistolsFired{unit, enemy, pool});
        roll.pistol_dice += rules["pistol_dice"];
        roll.pistol_hits += pool.hits();
    }
}

} // namespace

MeleeDice melee_dice_with_specials(const Battle& battle, UnitId unit, Posture posture,
                                   UnitId enemy) {
    const Circumstances now = fighting(enemy, posture);
    const auto rules = rules_for(battle, unit, now);
    MeleeDice dice = plain_melee_dice(battle, unit, posture, enemy, *rules);
    const Circumstances his =
        fighting(unit, {.charging = posture.charged,
                        .disordered = battle.disordered.has(enemy) || posture.flanking,
                        .flanked = posture.flanking,
                        .charged = posture.charging,
                        .flanking = posture.flanked});
    const IndexSet cancelled = cancel_modifiers(dice, battle, unit, now, &his);
    if (posture.charging && has_impetus_against(battle, unit, enemy) &&
        !cancelled.has(RowKey<melee_rows>{"impetus"})) {
        add_specials(dice, battle, unit, Effect{"impetus"}, now);
        dice["impetus"] =
            std::max(dice["impetus"], -dice.from_specials); // the sum is never negative
    }
    add_specials(dice, battle, unit, Effect{"melee_dice"}, now);
    return with_minimum(dice, *rules);
}

Melee melee_of(const Battle& battle, UnitId unit) {
    const UnitSet linked = linked_units(battle, unit);
    const UnitSet active = units_of(battle.active);
    FixedVector<Contact, max_side_size> pairs;
    UnitSet spare = linked;
    while (true) {
        const Contact pair = widest_contact(battle, spare & active, spare);
        if (pair.unit == nobody) break;
        pairs.push_back(pair);
        spare = spare.without(pair.unit).without(pair.enemy);
    }
    const auto opposite = [&](UnitId support) {
        return widest_contact(battle, UnitSet::only(support), linked - spare).enemy;
    };
    const UnitId main = spare.has(unit) ? opposite(unit) : unit;
    const Contact& pair = *std::ranges::find_if(
        pairs, [&](const Contact& each) { return each.unit == main || each.enemy == main; });
    Melee melee{Party{pair.unit}, Party{pair.enemy}};
    for (const UnitId support : spare) {
        const int at = active.has(support) ? 0 : 1;
        if (opposite(support) == melee[1 - at].main) melee[at].supports.add(support);
    }
    return melee;
}

PartyRoll roll_party(Battle& battle, const Party& party, UnitId enemy, const Referee& referee) {
    PartyRoll roll;
    fire_pistols(battle, party, enemy, roll, referee);
    roll.dice = party_dice(battle, party, enemy, referee);
    roll.pool = roll_pool(roll.dice.total(), referee.dice);
    return roll;
}

AttackTriggers triggers_of_party(const Battle& battle, const Party& party, UnitId enemy,
                                 const PartyRoll& roll) {
    Circumstances own = fighting(enemy, posture_of(battle, party.main, enemy));
    own.granted = roll.dice.specials;
    return triggers_of_attack(battle, own,
                              fighting(party.main, posture_of(battle, enemy, party.main)),
                              roll.hits(), roll.pool);
}

std::optional<int> fight(Battle& battle, const Melee& melee, const Referee& referee) {
    MeleeFought fought{melee};
    for (const int at : {0, 1}) {
        fought.rolls[at] = roll_party(battle, melee[at], melee[1 - at].main, referee);
    }
    return resolve_melee(battle, fought, referee);
}

std::optional<int> resolve_melee(Battle& battle, const MeleeFought& fought,
                                 const Referee& referee) {
    const Melee& melee = fought.melee;
    const UnitSet all = melee[0].all() | melee[1].all();
    battle.yet_to_fight -= all;
    referee.stats.count(side_of(melee[0].main), "melee");
    referee.tell(battle, fought);
    std::array<AttackTriggers, 2> triggers{};
    if (battle.specials().triggers().any()) {
        for (const int at : {0, 1})
            triggers[at] =
                triggers_of_party(battle, melee[at], melee[1 - at].main, fought.rolls[at]);
    }
    const auto& [first, second] = fought.rolls;
    const std::optional<int> winner = settle(battle, melee, {first.hits(), second.hits()}, referee,
                                             first.dice.specials | second.dice.specials);
    for (const AttackTriggers& of_party : triggers) {
        for (const Triggered& each : of_party) resolve(battle, each, referee);
    }
    battle.charging -= all;
    battle.charged -= all;
    return winner;
}

std::optional<int> settle(Battle& battle, const Melee& melee, std::array<int, 2> hits,
                          const Referee& referee, SpecialSet granted) {
    constexpr int by_rout = 1000; // more than any test can lose
    std::array<int, 2> lost{};
    std::array<Cause, 2> causes{};
    for (const int at : {0, 1}) {
        if (hits[1 - at] == 0) continue;
        const UnitId unit = melee[at].main;
        Circumstances now = tested_by(melee[1 - at].main, true);
        now.granted = granted;
        const CohesionTest test = test_cohesion(battle, unit, hits[1 - at], now, referee);
        const bool rolled_up = is_rolled_up(test, battle.is_flanked(unit));
        if (test.failed) lost[at] = test.losses;
        if (rolled_up || battle.vbu(unit) == 0) lost[at] = by_rout;
        causes[at] = rolled_up ? Cause::flank : Cause::melee;
    }
    std::optional<int> winner;
    if (lost[0] != lost[1]) {
        winner = lost[0] < lost[1] ? 0 : 1;
        referee.tell(battle, MeleeDecided{melee[*winner].main, melee[1 - *winner].main});
    } else if (lost[0] != by_rout) {
        referee.tell(battle, MeleeDecided{nobody, nobody});
    }
    for (const int at : {0, 1}) {
        if (lost[at] != by_rout) continue;
        rout_from_melee(battle, melee[at].main, melee[1 - at].main, causes[at], referee);
    }
    return winner;
}

void rout_from_melee(Battle& battle, UnitId unit, UnitId by, Cause cause, const Referee& referee) {
    const auto own_rules = rules_for(battle, unit);
    const Rules& rules = *own_rules;
    if (!rout(battle, unit, {by, cause}, referee)) return;
    if (battle.profile(unit).routs_harmlessly() || rules.real("rout_zone") == 0) return;
    const Base behind = battle.base(unit).reversed().zone(rules.real("rout_zone") + 2 * tolerance);
    for (const UnitId friendly :
         battle.bounds.within(battle.friends_of(unit), behind.centre, behind.radius())) {
        if (!overlap(behind, battle.base(friendly))) continue;
        disorder(battle, friendly, DisorderCause::rout, referee);
        take_losses(battle, friendly, rules["rout_losses"], {by, Cause::swept_away}, referee);
    }
}

} // namespace muster::baroque
