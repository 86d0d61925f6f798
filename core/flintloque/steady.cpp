#include "core/flintloque/steady.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/triggers.hpp"

namespace muster::flintloque {
namespace {

void strike_mount(Battle& battle, UnitId figure, SteadyResult result, const Referee& referee) {
    if (result.out_of_action) {
        unhorse(battle, figure, referee);
    } else if (result.hits > 0) {
        Injuries& mount = battle.revise(figure).mount;
        mount.hits = static_cast<std::int16_t>(mount.hits + result.hits);
        battle.hit.add(figure);
    }
}

void strike_figure(Battle& battle, const Strike& strike, SteadyResult result,
                   const Referee& referee) {
    const UnitId figure = strike.target;
    if (result.out_of_action) {
        // The last wound is this attacker's, even if lethal hits were waiting.
        const int wounds = battle.profile(figure).body.wounds;
        credit(battle, figure, wounds, strike.source, referee.stats);
        referee.stats.wound_sources[figure][wounds - 1] = strike.source;
        battle.last_blows[figure] = strike.source;
        battle.figures[figure].body = {static_cast<std::int16_t>(wounds), 0};
        remove(battle, figure, strike.source.cause, referee);
        return;
    }
    credit(battle, figure, result.hits, strike.source, referee.stats);
    change_hits(battle, figure, result.hits);
    SideState& side = battle.sides[side_of(figure)];
    if (battle.is_leader(figure, Reputation::dastardly) && !side.hits_passed) {
        side.passable_hits += result.hits;
        side.passable_source = strike.source;
    }
}

} // namespace

SteadyResult steady_result(int total, const Rules& rules) {
    if (total < rules["steady_out_of_action_below"]) return {.out_of_action = true};
    if (total <= rules["steady_four_hits_up_to"]) return {.hits = 4};
    if (total <= rules["steady_three_hits_up_to"]) return {.hits = 3};
    if (total <= rules["steady_two_hits_up_to"]) return {.hits = 2};
    if (total <= rules["steady_one_hit_up_to"]) return {.hits = 1};
    return {.push_back = total <= rules["steady_push_back_up_to"]};
}

SteadyModifiers steady_modifiers(const Battle& battle, UnitId figure, bool mount,
                                 const Circumstances& now) {
    SteadyModifiers modifiers;
    modifiers["Steady"] =
        (mount ? battle.profile(figure).mount : battle.profile(figure).body).steady;
    if (battle.shaken.has(figure))
        modifiers["Shaken"] = -rules_for(battle, figure, now)["shaken_steady_penalty"];
    if (!mount) add_specials(modifiers, battle, figure, Effect{"steady"}, now);
    cancel_modifiers(modifiers, battle, figure, now);
    return modifiers;
}

SteadyResult steady_check(Battle& battle, const Strike& strike, const Referee& referee) {
    Circumstances now = strike.circumstances;
    SteadyModifiers modifiers = steady_modifiers(battle, strike.target, strike.at_mount, now);
    modifiers["Impact"] = -strike.impact;
    cancel_modifiers(modifiers, battle, strike.target, now);
    use_cancellers(battle, strike.target, now.opponent, modifiers, referee.stats, now.granted);
    const auto rules = rules_for(battle, strike.target, now);
    use_specials(battle, strike.target, modifiers.specials - now.granted, referee.stats);
    now.granted |= modifiers.specials;
    int die = referee.dice.d10();
    SteadyResult result = steady_result(die + modifiers.total(), *rules);
    Reroll second;
    if (!strike.at_mount && gives_hits(result))
        second = reroll(battle, strike.target, Effect{"reroll_steady"}, now, die, 10, referee);
    const int total = die + modifiers.total();
    if (second) result = steady_result(total, *rules);
    result.push_back &= strike.source.cause == Cause::melee;
    referee.stats.count(side_of(strike.target), modifiers);
    referee.tell(battle, SteadyChecked{strike.target, strike.at_mount, die, modifiers,
                                       strike.impact, battle.shaken.has(strike.target), total,
                                       result, second, strike.impact_specials});
    Triggered hit{};
    Triggered was_hit{};
    if (battle.specials().triggers().any() && gives_hits(result)) [[unlikely]] {
        if (strike.source.cause != Cause::special &&
            side_of(strike.source.by) != side_of(strike.target)) {
            Circumstances attack = strike.attack;
            attack.opponent = strike.target;
            attack.granted |= strike.impact_specials;
            hit = triggered(battle, strike.source.by, Trigger::Event::hit, attack);
        }
        was_hit = triggered(battle, strike.target, Trigger::Event::was_hit, now);
    }
    if (strike.at_mount) {
        strike_mount(battle, strike.target, result, referee);
    } else {
        strike_figure(battle, strike, result, referee);
    }
    referee.tell_effect(battle);
    resolve(battle, hit, referee);
    resolve(battle, was_hit, referee);
    return result;
}

} // namespace muster::flintloque
