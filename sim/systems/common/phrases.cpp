#include "sim/systems/common/phrases.hpp"
#include "scenarios/reader/schema/printed_names.hpp"

#include <fmt/core.h>

namespace muster {

ReplayEvent Phrases::action(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), false, std::move(facts), {}};
}

ReplayEvent Phrases::result(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), true, std::move(facts), {}};
}

ReplayEvent Phrases::operator()(const TurnBegan& /*event*/) const {
    return action("turn", fmt::format("Turn {}", turn_), {});
}

ReplayEvent Phrases::operator()(const FirstTurnGiven& event) const {
    return action("first_turn",
                  fmt::format("The scenario gives the first turn to {}.", side(event.side)),
                  {{"side", event.side}});
}

ReplayEvent Phrases::operator()(const ReservesRolled& roll) const {
    const bool arrive = roll.die >= roll.needed;
    return action(
        "reserves_roll",
        fmt::format("The reserves of {} need {}, and roll {}: {}.", side(roll.side), roll.needed,
                    roll.die, arrive ? "they come on" : "not yet"),
        {{"side", roll.side}, {"die", roll.die}, {"needed", roll.needed}, {"succeeded", arrive}});
}

ReplayEvent Phrases::operator()(const ReservesArrived& event) const {
    const Side owner = side_of(event.units.first());
    return action("reserves",
                  fmt::format("Reserves arrive for {}: {}.", side(owner), tags(event.units)),
                  {{"side", owner}, {"units", ids_of(event.units)}});
}

std::string Phrases::deed_of(const TriggerFired& fired) const {
    const Trigger& trigger = *specials_[fired.special].trigger;
    const UnitSet reached = fired.targets | fired.immune;
    const std::string whom =
        reached == UnitSet::only(fired.unit)
            ? ""
            : " on " + (reached.size() > 1 ? tags(reached) : name(reached.first()));
    const char* occasion =
        word(trigger.on, {"has hit", "is hit", "has made a kill", "falls", "has made the best roll",
                          "makes contact", "is contacted", "starts the turn", "ends the turn", ""});
    const std::string special = in_print()(special_name(fired.special));
    if (trigger.on == Trigger::Event::action)
        return fmt::format("{} uses {}{}", name(fired.unit), special, whom);
    return fmt::format("{} {}, which sets off {}{}", name(fired.unit), occasion, special, whom);
}

ReplayEvent Phrases::operator()(const TriggerFired& fired) const {
    const Trigger& trigger = *specials_[fired.special].trigger;
    const bool rolled = fired.die > 0;
    std::string text = deed_of(fired) + ".";
    if (fired.immune.any())
        text += fmt::format(" {} {} immune.", tags(fired.immune),
                            fired.immune.size() > 1 ? "are" : "is");
    if (rolled)
        text += fmt::format(" Needs {}, rolls {}: it {}.", trigger.roll, fired.die,
                            fired.succeeded ? "works" : "fails");
    Record facts{
        {"unit", fired.unit},
        {"special", special_name(fired.special)},
        {"on", word(trigger.on, {"hit", "was-hit", "kill", "removed", "best-roll", "contact",
                                 "contacted", "turn-start", "turn-end", "action"})},
        {"targets", ids_of(fired.targets)},
        {"immune", ids_of(fired.immune)},
        {"die", rolled ? Data(fired.die) : Data()},
        {"needed", rolled ? Data(trigger.roll) : Data()},
        {"succeeded", fired.succeeded}};
    ReplayEvent told = action("trigger", std::move(text), std::move(facts));
    told.consequence = trigger.has_opponent();
    return told;
}

ReplayEvent Phrases::operator()(const StateGained& event) const {
    const std::string special = special_name(event.special);
    return result("state",
                  fmt::format("{} has {} {}.", name(event.unit), in_print()(special),
                              event.last_turn
                                  ? fmt::format("until the end of turn {}", *event.last_turn)
                                  : "for the rest of the battle"),
                  {{"unit", event.unit}, {"special", special}, {"last_turn", event.last_turn}});
}

ReplayEvent Phrases::operator()(const StateEnded& event) const {
    const std::string special = special_name(event.special);
    return action("state_ended",
                  fmt::format("{} no longer {} {}.", tags(event.units),
                              event.units.size() > 1 ? "have" : "has", in_print()(special)),
                  {{"units", ids_of(event.units)}, {"special", special}});
}

ReplayEvent Phrases::operator()(const Recovered& event) const {
    return result(
        "recovered",
        fmt::format("{} is no longer {}.", name(event.unit), matchup_.system->vocabulary().trouble),
        {{"unit", event.unit}});
}

ReplayEvent Phrases::revival(const Revived& event, const std::string& what) const {
    return result("revived", fmt::format("{} stays on the table, {}.", name(event.unit), what),
                  {{"unit", event.unit}});
}

ReplayEvent Phrases::operator()(const GoalMet& event) const {
    const std::string& goal = matchup_.scenario->seats[seats_[event.side]].goals[event.goal].text;
    return action("goal",
                  fmt::format("A goal is met by {}: {}{}", side(event.side), goal,
                              event.points == 0
                                  ? ""
                                  : fmt::format(" The score is A {}, B {}.", score_[0], score_[1])),
                  {{"side", event.side},
                   {"goal", event.goal + 1},
                   {"points", event.points},
                   {"victory_points", score_}});
}

ReplayEvent Phrases::operator()(const LengthRolled& roll) const {
    const bool last = roll.die == 1;
    return action("length",
                  fmt::format("The battle ends on a 1 of {}. The roll is {}: {}.", roll.faces,
                              roll.die, last ? "this is the last turn" : "there is time for more"),
                  {{"die", roll.die}, {"faces", roll.faces}, {"last", last}});
}

ReplayEvent Phrases::operator()(const ObjectiveTaken& event) const {
    return action("objective_taken",
                  fmt::format("{} picks up {}.", name(event.unit),
                              matchup_.scenario->objective_names[event.objective]),
                  {{"unit", event.unit}, {"objective", event.objective + 1}});
}

ReplayEvent Phrases::operator()(const ObjectiveDropped& event) const {
    return result("objective_dropped",
                  fmt::format("{} drops {}.", name(event.unit),
                              matchup_.scenario->objective_names[event.objective]),
                  {{"unit", event.unit}, {"objective", event.objective + 1}});
}

ReplayEvent Phrases::operator()(const Exited& event) const {
    const char* edge = word(event.edge, {"south", "north", "west", "east"});
    return result("exit", fmt::format("{} gets away by the {} edge.", name(event.unit), edge),
                  {{"unit", event.unit}, {"edge", edge}});
}

ReplayEvent Phrases::healing(const Healed& event, const std::string& what) const {
    const std::string special = special_name(event.special);
    return action(
        "heal",
        fmt::format("{} recovers {} ({}{}).", name(event.unit), what, in_print()(special),
                    event.by == event.unit ? "" : ", from " + unit_tag(event.by)),
        {{"unit", event.unit}, {"by", event.by}, {"special", special}, {"amount", event.amount}});
}

std::string Phrases::die_text(int die, const Reroll& reroll) const {
    if (!reroll) return std::to_string(die);
    return fmt::format("{}, and again for {}: {}", reroll.first_die,
                       in_print()(special_name(reroll.special)), die);
}

Data Phrases::reroll_data(const Reroll& reroll) const {
    if (!reroll) return {};
    return Record{{"special", std::string(specials_[reroll.special].name)},
                  {"first_die", reroll.first_die}};
}

Modifiers::Printer Phrases::in_print() const {
    return std::bind_front(special_in_print, std::cref(matchup_));
}

std::string Phrases::side(Side which) const {
    return fmt::format("{} ({})", matchup_.armies[which]->name, "AB"[which]);
}

std::string Phrases::tags(UnitSet units) { return listed(transformed(units, unit_tag)); }

std::vector<int> Phrases::ids_of(UnitSet units) { return transformed(units, std::identity{}); }

std::string Phrases::name(UnitId unit) const {
    const UnitType& type = line_of(unit).unit;
    return unit_tag(unit) + " " +
           (type.has_own_name ? type.name : printed_troop(*matchup_.catalogue, type));
}

std::string special_in_print(const Matchup& matchup, const std::string& name) {
    const std::optional<int> place = matchup.catalogue->specials.find(name);
    return place ? matchup.catalogue->specials[*place].printed_name() : name;
}

std::string ammunition_text(int left) {
    return left == 0 ? "out of ammunition" : counted(left, "shot") + " left";
}

} // namespace muster
