#include "core/flintloque/activation.hpp"
#include "core/flintloque/figures.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/triggers.hpp"
#include "sim/systems/flintloque/attack_steps.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

namespace muster::flintloque {
namespace {

constexpr UnitId melee_target = OddsTable::target;

void check_start(const OddsTable& table, const Attack& attack) {
    Battle before = table.battle();
    before.engaged = {};
    before.moved_last_turn = units_of(0);
    for (const UnitId attacker : before.section(0).figures) {
        if (attack.charge && !can_charge(before, attacker))
            throw InputError(table.name(attacker) + " cannot charge: that takes a mount, a type "
                                                    "that charges, and no Cowardly reputation");
    }
    if (attack.moved && before.rules().is({"cavalry_bonus", "charge"}) &&
        before.specials().all().empty()) {
        throw InputError("moving changes nothing in a melee while rules.cavalry_bonus is 'charge'. "
                         "Change that ruling",
                         {"set"});
    }
}

/// The modifiers with which the figure would fight, were he the first.
std::vector<Odds::Sum> sums_of(const OddsTable& table, UnitId attacker, MeleeStart start) {
    const Battle& battle = table.battle();
    const auto [attack, defence] = melee_modifiers(battle, attacker, melee_target, start);
    const std::string who = table.attackers().lines.size() > 1 ? table.name(attacker) : "Attacker";
    return {{"attacker_bonus", who + ", added to D10",
             named(attack, battle.specials(), table.unit(attacker)), attack.total()},
            {"defender_bonus", "Defender, added to D10",
             named(defence, battle.specials(), table.unit(melee_target)), defence.total()}};
}

/// Each attacker makes contact and fights in turn. If the defender is pushed back, they all close
/// up. If he flees, they do not follow.
AttackSteps::Branches fight_all(const OddsTable& table, MeleeStart start, AttackSteps& steps) {
    const auto defender_stays = [](const Battle& battle) {
        return (battle.on_table - battle.moved).has(melee_target);
    };
    AttackSteps::Branches branches{{table.battle()}};
    for (const UnitId attacker : table.battle().force(0)) {
        // A Morale Check that costs him his activation marks him as activated.
        const auto attacks = [&](const Battle& battle) {
            return defender_stays(battle) && (battle.on_table - battle.activated).has(attacker);
        };
        const auto contact = [&](Battle& battle, const Referee& referee) {
            battle.activation.charging = start.charging;
            if (attacks(battle))
                trigger_contacts(battle, attacker, UnitSet::only(melee_target), referee);
        };
        const auto melee = [&](Battle& battle, const Referee& referee) {
            if (!attacks(battle)) return;
            fight(battle, attacker, melee_target, start, referee);
            if (defender_stays(battle))
                place(battle, melee_target, table.battle().at(melee_target));
        };
        if (start.moved && table.battle().specials().triggers().any())
            branches = steps.after(branches, attacker, contact);
        branches = steps.without(steps.after(branches, attacker, melee), attacker);
    }
    return steps.at_end_of_turn(branches);
}

} // namespace

Odds melee_odds(const OddsTable& table, const Attack& attack) {
    check_start(table, attack);
    const MeleeStart start{.charging = attack.charge, .moved = attack.moved || attack.charge};
    const bool several = table.attackers().size > 1;
    Odds odds;
    odds.situation = attack.charge ? "a charge" : "one round of melee";
    if (several) odds.situation += " by each in turn, with all in contact";
    for (UnitId figure = 0; const Line& line : table.attackers().lines) {
        std::ranges::copy(sums_of(table, figure, start),
                          std::back_inserter(figure == 0 ? odds.sums : odds.further_sums));
        figure += line.count;
    }
    const std::string round = several ? " the first fight" : "";
    odds.chances = {{"attacker_wins", "the attacker wins" + round},
                    {"defender_wins", "the defender wins" + round},
                    {"tie", "they tie" + round},
                    {"defender_falls", "the defender is down by the end of the turn"},
                    {"attacker_falls", std::string(several ? "at least one" : "the") +
                                           " attacker is down by the end of the turn"}};
    Odds::Counted lost{"attackers_lost", "attackers down by the end of the turn"};
    Odds::Chance no_fight{"no_fight", std::string("a special rule prevents the ") +
                                          (several ? "first fight" : "fight")};
    AttackSteps steps{table};
    const AttackSteps::Branches ends = fight_all(table, start, steps);
    for (const auto& [battle, marks, chance, seen] : ends) {
        const int winner = marks.first_winner == neither_side ? 2 : marks.first_winner.value_or(0);
        (marks.first_winner ? odds.chances[winner] : no_fight).chance += chance;
        if (!battle.on_table.has(melee_target)) odds.chances[3].chance += chance;
        if (marks.attackers_lost > 0) odds.chances[4].chance += chance;
        lost.add(marks.attackers_lost, chance);
    }
    if (several) {
        std::rotate(odds.chances.begin(), odds.chances.begin() + 3, odds.chances.end());
        odds.counts = {lost};
    }
    if (no_fight.chance > 0) odds.chances.push_back(no_fight);
    odds.specials = steps.specials_in_play();
    sightings_of(ends).report(odds, table.battle().specials());
    return odds;
}

} // namespace muster::flintloque
