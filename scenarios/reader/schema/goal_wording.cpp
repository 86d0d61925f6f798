#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/scenario_goals.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// "Wagon figure", under the troop's title if it has one.
std::string subject_noun(const SeatGoal& own, const Catalogue& catalogue, const std::string& unit) {
    if (own.who.empty()) return unit;
    const std::optional<int> troop = catalogue.find_troop(own.who);
    const std::string title = troop ? catalogue.troops[*troop].labels.title : "";
    return (title.empty() ? in_title_case(own.who) : title) + " " + unit;
}

std::string deed_text(const SeatGoal& own, const Scenario& scenario, const ScenarioTerms& terms) {
    const Goal& goal = own.goal;
    const std::string noun = subject_noun(
        own, scenario.catalogue ? *scenario.catalogue : terms.catalogue, terms.unit_noun);
    const std::string leader = "your " + terms.leader_noun;
    const std::string units = goal.leader ? leader : counted(goal.count, noun);
    const std::string edge = "off the " + edge_names()[static_cast<int>(goal.edge)] + " edge";
    const std::string objectives = goal.objective ? scenario.objective_names[*goal.objective]
                                                  : counted(goal.count, "objective");
    std::string with;
    if (goal.objective && goal.count > 1) {
        with = " with " + units;
    } else if (goal.leader || !own.who.empty()) {
        with = " with " + (goal.leader ? leader : "any " + noun);
    }
    switch (goal.kind) {
    case Goal::Kind::hold: return "Hold " + objectives + with;
    case Goal::Kind::kill:
        return "Kill " + (goal.leader ? "the enemy " + terms.leader_noun
                                      : counted(goal.count, "enemy " + noun));
    case Goal::Kind::keep: return "Keep " + units + " alive";
    case Goal::Kind::exit: return "Take " + units + " " + edge;
    default: return "Carry " + objectives + " " + edge + with;
    }
}

} // namespace

std::string goal_text(const SeatGoal& goal, const Scenario& scenario, const ScenarioTerms& terms) {
    const Goal& rule = goal.goal;
    const bool keeps = rule.kind == Goal::Kind::keep;
    std::string text = deed_text(goal, scenario, terms);
    if (!rule.is_lasting() && !rule.each_turn)
        text += rule.wins && !keeps ? " at the end of any turn" : " at the end of the battle";
    Names rewards;
    if (rule.points > 0) {
        rewards.push_back("for " + counted(rule.points, "victory point") +
                          (rule.each_turn ? " at the end of each turn" : ""));
    }
    if (rule.wins) rewards.emplace_back(keeps ? "to win at the time limit" : "to win");
    return text + (rewards.empty() ? "" : ", " + listed(rewards)) + ".";
}

} // namespace muster
