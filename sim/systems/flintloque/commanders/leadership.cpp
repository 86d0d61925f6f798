#include "sim/systems/flintloque/commanders/leadership.hpp"

#include "core/flintloque/command.hpp"
#include "core/flintloque/initiative.hpp"
#include "core/flintloque/turn.hpp"

namespace muster::flintloque {
namespace {

float count(UnitSet figures) { return static_cast<float>(figures.size()); }

/// What it is worth to act ahead of the enemy: each striker may spoil one of his.
float stake(const Battle& battle, const Outlook& outlook, Side side, UnitSet own, int most) {
    if (own.empty()) return 0;
    const int theirs = ready_to_strike(battle, outlook, other(side)).size();
    return static_cast<float>(std::min({own.size(), theirs, most}));
}

} // namespace

UnitSet ready_to_strike(const Battle& battle, const Outlook& outlook, Side side) {
    const UnitSet able = battle.standing(side) - battle.activated - battle.shaken - battle.hit;
    UnitSet ready = able & battle.engaged;
    const UnitSet enemies = battle.standing(other(side));
    for (const UnitId figure : (able & (battle.armed | battle.mounted)) - battle.engaged) {
        const Profile& profile = battle.profile(figure);
        const float reach =
            battle.mounted.has(figure)
                ? profile.mount.march[0]
                : profile.body.march[1] + outlook.appraisal().armament(figure).full_range;
        ready.set(figure, battle.near(enemies, figure, reach).any());
    }
    return ready;
}

bool wants_first_go(const Battle& battle, const Outlook& outlook, Side side) {
    return ready_to_strike(battle, outlook, side).any();
}

bool wants_reroll(const Battle& battle, const Outlook& outlook, Side side) {
    const int needed =
        battle.sides[other(side)].initiative_total - initiative_modifiers(battle, side).total();
    const float chance = std::clamp((10.5F - static_cast<float>(needed)) / 10, 0.0F, 1.0F);
    const float gain = chance * outlook.weights().initiative;
    const float cost = outlook.cost_of_command(battle, side);
    constexpr int most = 4;
    return gain * most > cost &&
           gain * stake(battle, outlook, side, ready_to_strike(battle, outlook, side), most) > cost;
}

bool wants_to_retain(const Battle& battle, const Outlook& outlook, Side side) {
    const UnitSet ready = battle.on_table - battle.activated - battle.shaken;
    const float lead = count(ready & units_of(side)) - count(ready - units_of(side));
    const float gain = outlook.appraisal().melee_odds(lead).wins * outlook.weights().retain;
    const float cost = outlook.cost_of_command(battle, side);
    const int most = battle.rules().retain_activations;
    if (gain * static_cast<float>(most) <= cost) return false;
    const UnitSet own = ready_to_strike(battle, outlook, side) & may_activate(battle, side);
    return gain * stake(battle, outlook, side, own, most) > cost;
}

bool wants_to_coordinate(const Battle& battle, const Outlook& outlook, Side side) {
    if (!can_command(battle, side) || battle.go.made > 0 || battle.go.coordinated) return false;
    const Rules& rules = battle.rules();
    if (static_cast<float>(rules.coordinated_figures + 1 - rules.activations_at_a_time) *
            outlook.weights().coordinate <=
        outlook.cost_of_command(battle, side)) {
        return false;
    }
    const UnitSet group = coordinated_group(battle, side) & may_activate(battle, side);
    const auto gain = [&](UnitSet figures) {
        const int extra =
            std::min(figures.size(), rules.coordinated_figures + 1) - rules.activations_at_a_time;
        return static_cast<float>(extra) * outlook.weights().coordinate;
    };
    const float cost = outlook.cost_of_command(battle, side);
    return gain(group) > cost && gain(group & ready_to_strike(battle, outlook, side)) > cost &&
           ready_to_strike(battle, outlook, other(side)).any();
}

bool wants_to_rally(const Battle& battle, const Outlook& outlook, Side side) {
    if (!can_command(battle, side) || (battle.shaken & units_of(side)).empty()) return false;
    // The die's mean is near three tokens, and the first is certain.
    constexpr std::array<float, 6> expected{0, 1, 1.8F, 2.4F, 2.8F, 3};
    const int shaken = std::min(within_rally_range(battle, side).size(), 5);
    return expected[shaken] * outlook.weights().rally > outlook.cost_of_command(battle, side);
}

bool wants_direct_orders(const Battle& battle, Outlook& outlook, UnitId figure, float gain) {
    if (!can_give_direct_orders(battle, figure)) return false;
    outlook.refresh(battle, UnitSet::only(figure));
    const float worth = outlook.condition(figure).worth;
    if (battle.shaken.has(figure)) gain += outlook.weights().steadying * worth;
    if (battle.hit.has(figure)) gain += outlook.weights().steadying * worth / 4;
    return gain > outlook.cost_of_command(battle, side_of(figure));
}

UnitId choose_scapegoat(const Battle& battle, Outlook& outlook, Side side) {
    outlook.refresh(battle, scapegoats(battle, side));
    UnitId chosen = nobody;
    float least = far_away;
    for (const UnitId figure : scapegoats(battle, side)) {
        const float loss = outlook.condition(figure).worth +
                           1e-4F * battle.gap(figure, battle.section(side).leader);
        if (loss < least) chosen = figure;
        least = std::min(least, loss);
    }
    return chosen;
}

} // namespace muster::flintloque
