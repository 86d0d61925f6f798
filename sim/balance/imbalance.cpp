#include "sim/balance/imbalance.hpp"

namespace muster {
namespace {

/// A difference of 0.04 in log odds is about one percentage point of score.
struct Measure {
    double weight;
    double tolerance;
};
constexpr double score_for_log_odds = 0.23;
constexpr Measure of_troop{1, 0.18};
constexpr Measure of_faction{2.5, 0.13};
constexpr Measure of_option{1, 0.12};
/// A faction's best list is the best of its troops' lists, so it lies a little above their mean.
constexpr double faction_lead = 0.1;

} // namespace

Imbalance::Imbalance(const BestLists& lists, const GoalDrafts& found, const PriceList& prices) {
    const std::vector<ListGoal>& goals = lists.goals();
    std::map<int, TroopGoals> troops;
    std::map<std::pair<ListGoal::Kind, int>, std::vector<int>> options;
    for (int at = 0; at < std::ssize(goals); ++at) {
        const ListGoal& goal = goals[at];
        if (!found[at]) continue;
        if (goal.kind == ListGoal::Kind::any) factions_.push_back({at});
        if (goal.kind == ListGoal::Kind::troop) troops[goal.subject].goals.push_back(at);
        if (goal.kind == ListGoal::Kind::without && found[at - 1])
            options[{goals[at - 1].kind, goal.subject}].push_back(at - 1);
    }
    const bool any_held =
        std::ranges::any_of(troops, [&](const auto& entry) { return prices.is_held(entry.first); });
    for (auto& [troop, own] : troops)
        troops_.push_back({std::move(own.goals), !any_held || prices.is_held(troop)});
    for (auto& [option, own] : options) options_.push_back(std::move(own));
}

void Imbalance::face_factions(const BestLists& lists, const GoalDrafts& best) {
    std::vector<Draft> drafts;
    for (const FactionGoal& faction : factions_) {
        if (best[faction.goal]) drafts.push_back(best[faction.goal]->draft);
    }
    const Vector scores = lists.scores_of_champions(drafts);
    const GoalDrafts rated = lists.among_themselves(best);
    for (auto score = scores.begin(); FactionGoal & faction : factions_) {
        if (!rated[faction.goal]) continue;
        faction.gain = (*score++ - 0.5) / score_for_log_odds / faction_spread() -
                       rated[faction.goal]->strength;
    }
}

/// A list does not meet itself, so it is measured against the mean of the others.
double Imbalance::faction_spread() const {
    const auto count = static_cast<double>(factions_.size());
    return count / std::max(count - 1, 1.0);
}

double Imbalance::sum(std::span<const double> strengths, double leniency) const {
    const auto best_of = [&](const TroopGoals& troop) {
        double best = -HUGE_VAL;
        for (const int goal : troop.goals) best = std::max(best, strengths[goal]);
        return best;
    };
    double level = 0;
    int count = 0;
    for (const TroopGoals& troop : troops_) {
        level += troop.sets_level ? best_of(troop) : 0;
        count += troop.sets_level ? 1 : 0;
    }
    level /= std::max(count, 1);
    double sum = 0;
    const auto add = [&](double difference, Measure measure) {
        const double excess = std::max(std::abs(difference) - leniency * measure.tolerance, 0.0);
        sum += measure.weight * excess * excess;
    };
    for (const TroopGoals& troop : troops_) add(best_of(troop) - level, of_troop);
    const auto count_of_factions = static_cast<double>(factions_.size());
    double mean = 0;
    for (const auto& [goal, gain] : factions_) mean += (strengths[goal] + gain) / count_of_factions;
    for (const auto& [goal, gain] : factions_) {
        add(faction_spread() * (strengths[goal] + gain - mean), of_faction);
        add(std::max(strengths[goal] - level - faction_lead, 0.0), of_option);
    }
    for (const std::vector<int>& goals : options_) {
        double gain = -HUGE_VAL;
        for (const int goal : goals) gain = std::max(gain, strengths[goal] - strengths[goal + 1]);
        add(gain, of_option);
    }
    return sum;
}

} // namespace muster
