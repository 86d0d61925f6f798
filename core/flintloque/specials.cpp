#include "core/flintloque/specials.hpp"

#include "core/flintloque/battle.hpp"
#include "core/flintloque/modifiers.hpp"

namespace muster::flintloque {
namespace {

Point place_of(const Battle& battle, UnitId figure, const Circumstances& now) {
    return now.at != nullptr ? *now.at : battle.at(figure);
}

bool is_in_cover(const Battle& battle, Circle base) {
    return battle.table
        ->touching(battle.table->giving_cover(), {base.centre, base.radius + 2 * contact_gap})
        .any();
}

bool is_outnumbering(const Battle& battle, UnitId figure, UnitSet opponents) {
    for (const UnitId opponent : opponents) {
        if (battle.enemies_touching(opponent).without(figure).any()) return true;
    }
    return false;
}

Special leader_aura(const Section& section, const char* name, Ability counter, float range) {
    return {.name = name,
            .aura = std::max(range, tolerance),
            .bearers = UnitSet::only(section.leader),
            .built_in = true,
            .counter = counter.index};
}

} // namespace

bool holds(const Battle& battle, UnitId figure, int condition, const Circumstances& now) {
    // An opponent in melee counts as touching, since a commander asks before he has closed.
    const auto opponent = [&] {
        return now.opponent != nobody && (now.holding & set_of(Condition{"in-melee"})).any()
                   ? UnitSet::only(now.opponent)
                   : UnitSet{};
    };
    const UnitId leader = battle.section(side_of(figure)).leader;
    switch (condition) {
    case Condition{"moved"}: return battle.moved.has(figure);
    case Condition{"in-cover"}:
        return is_in_cover(battle, {place_of(battle, figure, now), battle.radius(figure)});
    case Condition{"shot-at"}: return battle.shot_at.has(figure);
    case Condition{"in-melee"}: return battle.engaged.has(figure);
    case Condition{"charging"}:
        return battle.activation.figure == figure && battle.activation.charging &&
               battle.activated.has(figure);
    case Condition{"outnumbering"}:
        return is_outnumbering(battle, figure,
                               opponent().any() ? opponent() : battle.enemies_touching(figure));
    case Condition{"outnumbered"}: return (battle.enemies_touching(figure) | opponent()).size() > 1;
    case Condition{"mounted"}: return battle.mounted.has(figure);
    case Condition{"wounded"}: return battle.hurt(figure) > 0;
    case Condition{"shaken"}: return battle.shaken.has(figure);
    case Condition{"leader"}: return figure == leader;
    case Condition{"near-leader"}:
        return battle.on_table.has(leader) &&
               (figure == leader || gap_to_bearer(battle, leader, figure, now) <=
                                        battle.rules().real("leader_column_range") + tolerance);
    default: return false; // only the attack can say that it is aimed, or who began it
    }
}

float gap_to_bearer(const Battle& battle, UnitId bearer, UnitId figure, const Circumstances& now) {
    return distance(battle.at(bearer), place_of(battle, figure, now)) - battle.radius(bearer) -
           battle.radius(figure);
}

bool add_built_in_specials(Setup& setup, Side side) {
    const Section& section = setup.sections[side];
    const Rules& rules = setup.rules;
    bool room = true;
    if (section.reputation == Reputation::heroic) {
        Special heroic = leader_aura(section, "heroic", "heroic_aura", rules.real("heroic_range"));
        heroic.set(Effect{"morale"}, rules["heroic_morale_bonus"]);
        room &= setup.specials.add(heroic);
    } else if (section.reputation == Reputation::aggressive) {
        Special aggressive = leader_aura(section, "aggressive", "aggressive_melee", far_away);
        aggressive.set(Effect{"melee"}, rules["aggressive_melee_bonus"]);
        room &= setup.specials.add(aggressive);
    }
    const auto fading = [&](UnitId figure) {
        return std::pair{setup.profiles[figure].fading_melee,
                         setup.profiles[figure].fades_after_turn};
    };
    for (UnitSet left = section.figures; left.any();) {
        const std::pair kind = fading(left.first());
        UnitSet alike;
        for (const UnitId figure : left) alike.set(figure, fading(figure) == kind);
        left -= alike;
        if (kind.first == 0) continue;
        Special faded{
            .name = "faded", .first_turn = kind.second + 1, .bearers = alike, .built_in = true};
        faded.set(Effect{"melee"}, -kind.first);
        room &= setup.specials.add(faded);
    }
    return room;
}

} // namespace muster::flintloque
