#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

/// Words one event. An event without a type is left out.
class Wording : public Phrases {
public:
    Wording(const Matchup& matchup, const Battle& battle)
        : Phrases(matchup, battle), battle_(battle) {}

    using Phrases::operator();

    ReplayEvent operator()(const InitiativeRolled& roll) const {
        const Modifiers modifiers = named<AllModifiers>(roll.modifiers, specials());
        return action("initiative",
                      fmt::format("Initiative for {}: rolls {}{} = {}.", side(roll.side), roll.die,
                                  modifiers.text(in_print()), roll.total()),
                      {{"side", roll.side},
                       {"die", roll.die},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"total", roll.total()}});
    }

    ReplayEvent operator()(const OrderChosen& order) const {
        return action("order",
                      fmt::format("The initiative goes to {}, who will act {}.", side(order.winner),
                                  order.first == order.winner ? "first" : "second"),
                      {{"side", order.winner}, {"first", order.first}});
    }

    ReplayEvent operator()(const Activated& event) const {
        if (!event.charging) return {};
        return action("charge", name(event.figure) + " declares a charge.",
                      {{"unit", event.figure}});
    }

    ReplayEvent operator()(const CommandSpent& spending) const {
        const Row& option = counters[spending.option.index];
        const std::string_view use =
            option.key == "reroll_initiative" ? "an initiative re-roll" : option.label;
        const bool ordered = option.key == "direct_orders";
        return action("command",
                      fmt::format("{} spends a Command Point on {}{} ({} left).",
                                  name(battle_.section(spending.side).leader), use,
                                  ordered ? " for " + unit_tag(battle_.activation.figure) : "",
                                  spending.left),
                      {{"side", spending.side},
                       {"option", std::string(option.key)},
                       {"left", spending.left}});
    }

    ReplayEvent operator()(const RetainRolled& roll) const {
        return result("retain",
                      fmt::format("Rolls {} + {} ready figures, against {} + {}: {}.", roll.dice[0],
                                  roll.figures[0], roll.dice[1], roll.figures[1],
                                  roll.kept ? "he goes again" : "it fails"),
                      {{"side", roll.side},
                       {"dice", roll.dice},
                       {"figures", roll.figures},
                       {"kept", roll.kept}});
    }

    ReplayEvent operator()(const RecoveryRolled& roll) const {
        const Modifiers modifiers = named<AllModifiers>(roll.modifiers, specials());
        return action("recovery",
                      fmt::format("{} tries for a Command Point: rolls {}{}: {}.",
                                  name(battle_.section(roll.side).leader), roll.die,
                                  modifiers.text(in_print()),
                                  roll.recovered ? "regains one" : "none"),
                      {{"side", roll.side},
                       {"die", roll.die},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"recovered", roll.recovered}});
    }

    ReplayEvent operator()(const Rallied& rally) const {
        return result("rally",
                      fmt::format("Rolls {}, halved, and removes {}.", rally.die,
                                  counted(rally.tokens, "Shaken token")),
                      {{"unit", rally.leader}, {"die", rally.die}, {"tokens", rally.tokens}});
    }

    ReplayEvent operator()(const FortuneRolled& roll) const {
        return result("fortune",
                      fmt::format("Rolls {}, halved, and shrugs off {}.", roll.die,
                                  counted(roll.hits_saved, "hit")),
                      {{"unit", roll.leader}, {"die", roll.die}, {"hits", roll.hits_saved}});
    }

    ReplayEvent operator()(const HitsPassed& event) const {
        return result("hits_passed",
                      fmt::format("{} ducks behind {}, who takes the {}.", name(event.leader),
                                  name(event.to), counted(event.hits, "hit")),
                      {{"unit", event.leader}, {"target", event.to}, {"hits", event.hits}});
    }

    ReplayEvent operator()(const HeroicRolled& roll) const {
        return result(
            "heroic",
            fmt::format("Heroic: rolls {}, and {}.", roll.die,
                        roll.inspired ? "may go into melee all the same" : "is not inspired"),
            {{"unit", roll.leader}, {"die", roll.die}, {"inspired", roll.inspired}});
    }

    ReplayEvent operator()(const MoraleChecked& check) const {
        const Modifiers modifiers = named<AllModifiers>(check.modifiers, specials());
        const char* key =
            word(check.result, {"rout", "flee", "no_action", "no_advance", "act_freely"});
        return action("morale",
                      fmt::format("{} checks morale: rolls {}{} = {}: {}.", name(check.figure),
                                  die_text(check.die, check.reroll), modifiers.text(in_print()),
                                  check.total(),
                                  word(check.result, {"routs", "must flee", "does nothing",
                                                      "may act, but not advance", "acts freely"})),
                      {{"unit", check.figure},
                       {"die", check.die},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"total", check.total()},
                       {"result", key},
                       {"reroll", reroll_data(check.reroll)}});
    }

    ReplayEvent operator()(const ContestRolled& roll) const {
        const Modifiers modifiers = named<AllModifiers>(roll.modifiers, specials());
        return action("contest",
                      fmt::format("{} has hits: rolls {}{}, against {}: {}.", name(roll.figure),
                                  roll.die, modifiers.text(in_print()), roll.enemy_die,
                                  word(roll.result, {"acts as usual", "may do one thing",
                                                     "may only Slow March"})),
                      {{"unit", roll.figure},
                       {"dice", std::array{roll.die, roll.enemy_die}},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"result", word(roll.result, {"won", "tied", "lost"})}});
    }

    ReplayEvent operator()(const Moved& move) const {
        float length = 0;
        for (int leg = 1; leg < move.route.size(); ++leg)
            length += distance(move.route[leg - 1], move.route[leg]);
        const Point to = move.route.back();
        const UnitSet touching = battle_.enemies_touching(move.figure);
        const bool flying = flies(battle_, move.figure);
        const char* verb = flying ? "flies" : "moves";
        return action("move",
                      fmt::format("{} {} {:.0f} cm at the {}, to ({:.0f}, {:.0f}){}.",
                                  name(move.figure), move.fleeing ? "flees" : verb, length,
                                  word(move.march,
                                       {"Double March", "Quick March", "Slow March", "Half-Step"}),
                                  to.x, to.y,
                                  touching.any() ? ", into contact with " + tags(touching) : ""),
                      {{"unit", move.figure},
                       {"from", move.route[0]},
                       {"to", to},
                       {"march", word(move.march, {"double", "quick", "slow", "half_step"})},
                       {"allowance", move.allowance},
                       {"fleeing", move.fleeing},
                       {"flying", flying},
                       {"route", std::vector<Point>(move.route.begin(), move.route.end())}});
    }

    ReplayEvent operator()(const PushedBack& push) const {
        return result("push_back",
                      fmt::format("{} is pushed back {:.0f} cm.", name(push.figure),
                                  distance(push.from, push.to)),
                      {{"unit", push.figure}, {"from", push.from}, {"to", push.to}});
    }

    ReplayEvent operator()(const ShotFired& fired) const {
        const Shot& shot = fired.shot;
        const Modifiers modifiers = named(shot, specials(), unit(shot.firer));
        const WeaponPart& weapon = fired_weapon(unit(shot.firer), shot.weapon);
        const bool thrown = battle_.profile(shot.firer).weapons[shot.weapon].is_grenade();
        const char* verb =
            word(shot.mode, {thrown ? "throws" : "fires", "aims", "interrupts, firing", "fires"});
        const char* outcome = word(fired.result, {"miss", "hit", "misfire", "critical"});
        const bool doubled = fired.doubles_die > 0;
        const std::string doubles =
            doubled ? fmt::format(", a double, then {}", fired.doubles_die) : "";
        const std::optional<int> ammo = ammunition_of(battle_, shot.firer, shot.weapon);
        return action("shot",
                      fmt::format("{} {} his {} at {}, {:.0f} cm off in column {}. Needs {} ({}), "
                                  "rolls {}{}: a {}.{}",
                                  name(shot.firer), verb, weapon.printed_name(), name(shot.target),
                                  shot.range, shot.column + 1, shot.accuracy(),
                                  modifiers.sum_text(in_print()),
                                  die_text(fired.roll, fired.reroll), doubles, outcome,
                                  ammo == 0 ? " He has no more ammunition for it." : ""),
                      {{"unit", shot.firer},
                       {"target", shot.target},
                       {"weapon", weapon.name},
                       {"range", shot.range},
                       {"column", shot.column + 1},
                       {"aimed", shot.mode == FireMode::aimed},
                       {"interrupt", shot.mode == FireMode::interrupt},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"accuracy", shot.accuracy()},
                       {"roll", fired.roll},
                       {"doubles_die", doubled ? Data(fired.doubles_die) : Data()},
                       {"result", outcome},
                       {"ammo_left", ammo},
                       {"reroll", reroll_data(fired.reroll)}});
    }

    ReplayEvent operator()(const GrenadeScattered& scatter) const {
        const bool dud = scatter.direction_die == 0;
        return result("scatter",
                      dud ? fmt::format("The scatter die shows {}: a dud.", scatter.distance_die)
                          : fmt::format("It scatters {} cm, to ({:.0f}, {:.0f}).",
                                        scatter.distance_die, scatter.lands.x, scatter.lands.y),
                      {{"unit", scatter.thrower},
                       {"die", scatter.distance_die},
                       {"dud", dud},
                       {"direction", dud ? Data() : Data(scatter.direction_die)},
                       {"to", dud ? Data() : Data(scatter.lands)}});
    }

    ReplayEvent operator()(const SteadyChecked& check) const {
        const SteadyResult& got = check.result;
        const Modifiers modifiers = named(check, specials());
        std::string effect = got.hits > 0 ? counted(got.hits, "hit") : "no effect";
        if (got.push_back) effect = "Push Back";
        if (got.out_of_action) effect = "Out of Action";
        return result("steady",
                      fmt::format("Steady Check for {}{}: rolls {}{} = {}: {}.",
                                  unit_tag(check.figure), check.mount ? "'s mount" : "",
                                  die_text(check.die, check.reroll), modifiers.text(in_print()),
                                  check.total, effect),
                      {{"unit", check.figure},
                       {"mount", check.mount},
                       {"die", check.die},
                       {"steady", check.modifiers["Steady"]},
                       {"impact", check.impact},
                       {"shaken", check.shaken},
                       {"total", check.total},
                       {"hits", got.hits},
                       {"out_of_action", got.out_of_action},
                       {"push_back", got.push_back},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"reroll", reroll_data(check.reroll)}});
    }

    ReplayEvent operator()(const MeleeFought& melee) const {
        const std::array modifiers{named(melee.modifiers[0], specials(), unit(melee.attacker)),
                                   named(melee.modifiers[1], specials(), unit(melee.defender))};
        const int lead = melee.total(0) - melee.total(1);
        const std::string winner = unit_tag(lead > 0 ? melee.attacker : melee.defender);
        return action(
            "melee",
            fmt::format("{} attacks {}: rolls {}{} = {}, against {}{} = {}. {}.",
                        name(melee.attacker), name(melee.defender),
                        die_text(melee.dice[0], melee.rerolls[0]), modifiers[0].text(in_print()),
                        melee.total(0), die_text(melee.dice[1], melee.rerolls[1]),
                        modifiers[1].text(in_print()), melee.total(1),
                        lead == 0 ? "A tie" : fmt::format("{} wins by {}", winner, std::abs(lead))),
            {{"unit", melee.attacker},
             {"target", melee.defender},
             {"dice", melee.dice},
             {"modifiers", modifiers},
             {"cancelled_by", std::array{modifiers[0].cancellers(), modifiers[1].cancellers()}},
             {"totals", std::array{melee.total(0), melee.total(1)}},
             {"rerolls", DataList{reroll_data(melee.rerolls[0]), reroll_data(melee.rerolls[1])}}});
    }

    ReplayEvent operator()(const Reloaded& event) const {
        const WeaponPart& weapon = fired_weapon(unit(event.figure), event.weapon);
        const bool rolled = event.cowardly_die > 0;
        return action(
            "reload",
            fmt::format("{} reloads his {}{}{}.", name(event.figure), weapon.printed_name(),
                        rolled ? fmt::format(" (Cowardly: rolls {})", event.cowardly_die) : "",
                        event.steps_left > 0
                            ? ", with " + counted(event.steps_left, "step") + " to go"
                            : ""),
            {{"unit", event.figure},
             {"weapon", weapon.name},
             {"steps_left", event.steps_left},
             {"die", rolled ? Data(event.cowardly_die) : Data()}});
    }

    ReplayEvent operator()(const Wounded& event) const {
        const Profile& profile = battle_.profile(event.figure);
        return action("wounds",
                      fmt::format("{}{} now has {} of {}.", name(event.figure),
                                  event.mount ? "'s mount" : "", counted(event.wounds, "wound"),
                                  (event.mount ? profile.mount : profile.body).wounds),
                      {{"unit", event.figure},
                       {"mount", event.mount},
                       {"hits", event.hits},
                       {"wounds", event.wounds}});
    }

    ReplayEvent operator()(const Shaken& event) const {
        ReplayEvent told =
            action("shaken",
                   fmt::format("Shaken by {}: {}.",
                               word(event.shock,
                                    {"wounds", "losing the melee", "a charge that fell short",
                                     "the fall", "the leader's loss", "the fall to half strength",
                                     "a loss nearby", "a special rule"}),
                               tags(event.figures)),
                   {{"units", ids_of(event.figures)},
                    {"cause", word(event.shock,
                                   {"wounded", "lost_melee", "failed_charge", "unhorsed",
                                    "leader_lost", "half_strength", "loss_nearby", "special"})}});
        told.consequence = event.shock > Shock::wounded && event.shock < Shock::leader_lost;
        return told;
    }

    ReplayEvent operator()(const Unhorsed& event) const {
        return result("unhorsed", name(event.figure) + " loses his mount.",
                      {{"unit", event.figure}});
    }

    ReplayEvent operator()(const Removed& event) const {
        const Term& cause = term(event.cause);
        return result("removed",
                      fmt::format("{} is removed ({}).", name(event.figure), cause.label),
                      {{"unit", event.figure}, {"cause", cause.key}});
    }

    ReplayEvent operator()(const GunServed& event) const {
        return action("artillery",
                      fmt::format("Artillery Fire (house rule): {} serves his gun {}.",
                                  name(event.gunner),
                                  event.crew.any() ? "with " + tags(event.crew) : "alone"),
                      {{"unit", event.gunner}, {"crew", ids_of(event.crew)}});
    }

    ReplayEvent operator()(const Healed& event) const {
        return healing(event, counted(event.amount, "wound"));
    }

    ReplayEvent operator()(const Revived& event) const {
        return revival(event, "one wound from death");
    }

    ReplayEvent operator()(const BattleEnded& /*event*/) const { return {}; }

private:
    const Unit& unit(UnitId figure) const { return unit_of(line_of(figure)); }

    const Battle& battle_;
};

} // namespace

ReplayEvent Game::describe(const Matchup& matchup, const Battle& battle, const Event& event) {
    return std::visit(Wording{matchup, battle}, event);
}

} // namespace muster::flintloque
