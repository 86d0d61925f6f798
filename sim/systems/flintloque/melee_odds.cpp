#include "core/flintloque/activation.hpp"
#include "core/flintloque/figures.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/wounds.hpp"
#include "sim/systems/common/branches.hpp"
#include "sim/systems/flintloque/odds_table.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

namespace muster::flintloque {
namespace {

constexpr UnitId melee_target = OddsTable::target;

struct MeleeMarks {
    Side first_winner = neither_side;
    int attackers_lost = 0; ///< by the end of the turn

    auto operator<=>(const MeleeMarks&) const = default;
};

bool is_down_by_end_of_turn(Battle battle, UnitId figure) {
    Dice unused{Generator{0}};
    BattleStats stats{};
    resolve_wounds(battle, {unused, stats});
    return !battle.on_table.has(figure);
}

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
    Battle battle = table.battle();
    Dice dice{Generator{0}};
    BattleStats stats{};
    Latest<Game, MeleeFought> melee;
    fight(battle, attacker, melee_target, start, {dice, stats, &melee});
    const auto& [attack, defence] = melee.event.modifiers;
    const std::string who = table.attackers().lines.size() > 1 ? table.name(attacker) : "Attacker";
    return {{"attacker_bonus", who + ", added to D10",
             named(attack, battle.specials(), table.unit(attacker)), attack.total()},
            {"defender_bonus", "Defender, added to D10",
             named(defence, battle.specials(), table.unit(melee_target)), defence.total()}};
}

/// Each attacker fights in turn. If the defender is pushed back, they all close up.
std::vector<Branch<Battle, MeleeMarks>> fight_all(const OddsTable& table, MeleeStart start,
                                                  BattleStats& stats) {
    const UnitSet bearers = table.aura_bearers();
    const auto key_of = [&](const Battle& battle) {
        const Injuries& injuries = battle.figures[melee_target].body;
        const bool stands = battle.on_table.has(melee_target);
        return std::tuple{stands,
                          stands ? injuries.hits : 0,
                          stands && battle.shaken.has(melee_target),
                          stands ? battle.enemies_touching(melee_target).size() : 0,
                          (battle.on_table & bearers).bits(),
                          (battle.engaged & bearers).bits(),
                          battle.uses_spent};
    };
    std::vector<Branch<Battle, MeleeMarks>> branches{{table.battle()}};
    for (const UnitId attacker : table.battle().section(0).figures) {
        const auto step = [&](Branch<Battle, MeleeMarks>& branch, Dice& dice) {
            Battle& battle = branch.battle;
            if (!battle.on_table.has(melee_target)) return;
            Latest<Game, MeleeFought> melee;
            fight(battle, attacker, melee_target, start, {dice, stats, &melee});
            if (attacker == first_unit(0))
                branch.marks.first_winner =
                    side_with_more(melee.event.total(0), melee.event.total(1));
            const bool struck = !battle.on_table.has(attacker) || battle.hit.has(attacker);
            if (struck && is_down_by_end_of_turn(battle, attacker)) ++branch.marks.attackers_lost;
            if (battle.on_table.has(melee_target))
                place(battle, melee_target, table.battle().at(melee_target));
            if (!bearers.has(attacker)) battle.uses_spent[attacker] = {};
        };
        branches = after_step(branches, step, key_of);
    }
    return branches;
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
    BattleStats stats{};
    for (const auto& [battle, marks, chance] : fight_all(table, start, stats)) {
        odds.chances[marks.first_winner == neither_side ? 2 : marks.first_winner].chance += chance;
        if (is_down_by_end_of_turn(battle, melee_target)) odds.chances[3].chance += chance;
        if (marks.attackers_lost > 0) odds.chances[4].chance += chance;
        lost.add(marks.attackers_lost, chance);
    }
    if (several) {
        std::rotate(odds.chances.begin(), odds.chances.begin() + 3, odds.chances.end());
        odds.counts = {lost};
    }
    odds.specials = specials_used(table.battle().specials(), stats);
    return odds;
}

} // namespace muster::flintloque
