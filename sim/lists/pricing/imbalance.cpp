#include "sim/lists/pricing/imbalance.hpp"

namespace muster {
namespace {

/// A difference of 0.04 in log odds is about one percentage point of score.
struct Measure {
    double weight;
    double tolerance;
    double excess_weight; ///< of what lies beyond the tolerance

    double excess(double difference) const {
        const double beyond = std::max(std::abs(difference) - tolerance, 0.0);
        return excess_weight * beyond * beyond;
    }
};
constexpr double score_for_log_odds = 0.23;
constexpr Measure of_troop{1, 0.18, 1};
constexpr Measure of_faction{2.5, 0.11, 9};
constexpr Measure of_option{1, 0.14, 1};
constexpr Measure of_exploit{2, 0.08, 3};
/// A faction's best list is the best of its troops' lists, so it lies a little above their mean.
constexpr double faction_lead = 0.1;

} // namespace

Imbalance::Imbalance(const BestLists& lists, const GoalLists& found, const PriceVariables& prices) {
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

void Imbalance::allow_for_head_to_head(const BestLists& lists, const GoalLists& best) {
    std::vector<List> faction_bests;
    for (const FactionGoal& faction : factions_) {
        if (best[faction.goal]) faction_bests.push_back(best[faction.goal]->units);
    }
    const Vector scores = lists.faction_scores(faction_bests);
    const GoalLists rated = lists.among_themselves(best);
    for (auto score = scores.begin(); FactionGoal & faction : factions_) {
        if (!rated[faction.goal]) continue;
        faction.gain = (*score++ - 0.5) / score_for_log_odds / faction_spread() -
                       rated[faction.goal]->strength;
    }
}

double Imbalance::expected_error(const BestLists& lists, const GoalLists& best) const {
    double sum = 0;
    for (const auto& [troop, rated] : lists.by_troop(best))
        sum += of_troop.weight * lists.variance(rated.units);
    for (const FactionGoal& faction : factions_) {
        if (best[faction.goal])
            sum += of_faction.weight * lists.variance_head_to_head(best[faction.goal]->units);
    }
    return 1.5 * sum; // errors beyond the tolerance count for more
}

/// A list does not meet itself, so it is measured against the mean of the others.
double Imbalance::faction_spread() const {
    const auto count = static_cast<double>(factions_.size());
    return count / std::max(count - 1, 1.0);
}

Imbalance::Sums Imbalance::sums_of(std::span<const double> strengths) const {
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
    Sums sums;
    const auto add = [&](double difference, Measure measure) {
        sums.squares += measure.weight * difference * difference;
        sums.excesses += measure.excess(difference);
    };
    for (const TroopGoals& troop : troops_) add(best_of(troop) - level, of_troop);
    const auto count_of_factions = static_cast<double>(factions_.size());
    double mean = 0;
    for (const auto& [goal, gain] : factions_) mean += (strengths[goal] + gain) / count_of_factions;
    for (const auto& [goal, gain] : factions_) {
        add(faction_spread() * (strengths[goal] + gain - mean), of_faction);
        add(std::max(strengths[goal] - level - faction_lead, 0.0), of_exploit);
    }
    for (const std::vector<int>& goals : options_) {
        double gain = -HUGE_VAL;
        for (const int goal : goals) gain = std::max(gain, strengths[goal] - strengths[goal + 1]);
        add(gain, of_option);
    }
    return sums;
}

double noticeable_imbalance(const MeasuredField& field) {
    const auto edge = [](const MeasuredList& list) {
        return (list.score.value - 0.5) / score_for_log_odds;
    };
    double sum = of_exploit.excess(std::max(edge(field.exploit) - faction_lead, 0.0));
    for (const MeasuredList& list : field.troops) sum += of_troop.excess(edge(list));
    for (const MeasuredList& list : field.factions)
        sum += field.factions.size() > 1 ? of_faction.excess(edge(list)) : 0;
    return sum;
}

} // namespace muster
