#include "sim/systems/flintloque/attack_steps.hpp"

#include "core/flintloque/wounds.hpp"

#include <bit>

namespace muster::flintloque {
namespace {

/// Whether it can matter later which of several like units gave a wound or a state.
bool recalls_attackers(const SpecialTable& specials) {
    for (const int place : specials.all()) {
        const Special& special = specials[place];
        const bool wards_some = (special.warded_by - specials.always_applying()).any();
        if (special.within < far_away || special.denies.any() || wards_some) return true;
        if (!special.trigger) continue;
        const Trigger::Event on = special.trigger->on;
        const bool answers = on == Trigger::Event::was_hit || on == Trigger::Event::removed;
        if (on == Trigger::Event::kill ||
            (answers && special.trigger->to == Trigger::Target::opponent))
            return true;
    }
    return false;
}

/// Whether one attacker's fate can bear on another's, or the target's on that of one who has
/// finished.
bool are_fates_linked(const Battle& battle) {
    const Conditions of_contact = set_of(Condition{"in-melee"}) | set_of(Condition{"outnumbered"}) |
                                  set_of(Condition{"outnumbering"});
    for (const int place : battle.specials().all()) {
        const Special& special = battle.specials()[place];
        if (special.aura > 0 || (special.trigger && special.trigger->picks_one()) ||
            ((special.when | special.unless) & of_contact).any())
            return true;
    }
    return battle.has_leader(0) || battle.forlorn.any();
}

struct AttackWatch final : TriggerWatch<Game> {
    explicit AttackWatch(Branch<Battle, AttackMarks>& branch)
        : TriggerWatch(branch.seen), marks(branch.marks) {}

    void see(const Battle& battle, const Event& event) override {
        TriggerWatch::see(battle, event);
        if (const auto* fired = std::get_if<ShotFired>(&event)) {
            seen.note(Sightings::Kind::own, static_cast<int>(fired->result));
            if (fired->result == ShotResult::critical)
                seen.note(Sightings::Kind::own, static_cast<int>(ShotResult::hit));
        }
        const auto* melee = std::get_if<MeleeFought>(&event);
        if (melee != nullptr && melee->attacker == first_unit(0))
            marks.first_winner = side_with_more(melee->total(0), melee->total(1));
    }

    AttackMarks& marks;
};

} // namespace

AttackSteps::AttackSteps(const OddsTable& table)
    : table_(table), faces_(enumerator_for(table.battle().specials())),
      triggers_(table.battle().specials().triggers().any()),
      recalls_(triggers_ && recalls_attackers(table.battle().specials())),
      entangled_(recalls_ || (triggers_ && are_fates_linked(table.battle()))),
      aura_bearers_(table.aura_bearers()) {
    const Battle& battle = table.battle();
    for (const int place : battle.specials().triggers())
        tests_morale_ |= battle.specials()[place].trigger->test.has_value();
    for (const UnitId figure : battle.on_table) blamed_[figure] = figure;
    for (const UnitId figure : recalls_ ? UnitSet{} : battle.force(0).without(first_unit(0))) {
        if (&table.line_of(figure) == &table.line_of(figure - 1))
            blamed_[figure] = blamed_[figure - 1];
    }
}

AttackSteps::Branches AttackSteps::after(const Branches& branches, UnitId attacker,
                                         const Step& step) {
    return after_step(
        branches, faces_,
        [&](Branch<Battle, AttackMarks>& branch, Dice& dice) {
            AttackWatch watch{branch};
            step(branch.battle, {dice, stats_, &watch});
        },
        [&](const Battle& battle) { return key_of(battle, attacker); });
}

AttackSteps::Ends AttackSteps::no_ends(UnitId attacker) const {
    return {faces_, [this, attacker](const Battle& battle) { return key_of(battle, attacker); }};
}

AttackSteps::Branches AttackSteps::without(const Branches& branches, UnitId attacker) {
    if (entangled_) return branches;
    return after_step(
        branches, faces_,
        [&](Branch<Battle, AttackMarks>& branch, Dice& dice) {
            Battle alone = branch.battle;
            end_turn(alone, UnitSet::only(attacker), branch.seen, dice);
            if (!alone.on_table.has(attacker)) ++branch.marks.attackers_lost;
        },
        [&](const Battle& battle) { return key_of(battle, nobody); });
}

AttackSteps::Branches AttackSteps::at_end_of_turn(const Branches& branches) {
    constexpr UnitId target = OddsTable::target;
    return after_step(
        branches, faces_,
        [&](Branch<Battle, AttackMarks>& branch, Dice& dice) {
            Battle& battle = branch.battle;
            end_turn(battle, entangled_ ? battle.on_table : UnitSet::only(target), branch.seen,
                     dice);
            if (entangled_) branch.marks.attackers_lost = battle.lost(0).size();
        },
        [&](const Battle& battle) {
            return std::pair{battle.on_table.has(target), battle.mounted.has(target)};
        });
}

void AttackSteps::end_turn(Battle& battle, UnitSet figures, Sightings& seen, Dice& dice) {
    battle.on_table &= figures;
    battle.hit &= figures;
    TriggerWatch<Game> watch{seen};
    if (triggers_) return resolve_turn_end(battle, {dice, stats_, &watch});
    resolve_wounds(battle, {dice, stats_}); // healing comes too late to save anyone
}

BranchKey AttackSteps::key_of(const Battle& battle, UnitId attacker) const {
    UnitSet followed = entangled_ ? table_.battle().on_table : UnitSet::only(OddsTable::target);
    if (attacker != nobody) followed.add(attacker);
    BranchKey key;
    for (const UnitId figure : followed) add_figure(key, battle, figure);
    for (const UnitId bearer : aura_bearers_ - followed) {
        key.add(battle.on_table.has(bearer), battle.engaged.has(bearer));
        key.add_specials_of(battle, bearer, std::identity{});
    }
    return key;
}

void AttackSteps::add_figure(BranchKey& key, const Battle& battle, UnitId figure) const {
    const bool stands = battle.on_table.has(figure);
    key.add(stands);
    if (!stands && !entangled_) return;
    const Point at = battle.at(figure);
    key.add(std::bit_cast<int>(at.x), std::bit_cast<int>(at.y), battle.mounted.has(figure));
    key.add_specials_of(battle, figure, [&](UnitId by) { return blamed_[by]; });
    if (!stands) return;
    const Figure& markers = battle.figures[figure];
    key.add(markers.body.wounds, markers.body.hits, markers.mount.wounds, markers.mount.hits,
            tests_morale_ ? markers.shaken_tokens : std::min<int>(markers.shaken_tokens, 1),
            battle.enemies_touching(figure).size(), battle.moved.has(figure),
            battle.activated.has(figure), battle.shot_at.has(figure), battle.unnerved.has(figure));
    if (!triggers_ || markers.body.wounds + markers.body.hits < battle.profile(figure).body.wounds)
        return;
    const HitSource& blow = battle.last_blows[figure];
    key.add(blamed_[blow.by], static_cast<int>(blow.cause), blow.weapon, blow.trigger_depth);
}

} // namespace muster::flintloque
