#include "sim/studies/rule_fixes.hpp"

#include "sim/inputs/stat_steps.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

using FaultKind = LeftoverFault::Kind;

constexpr std::size_t most_lists_fixed = 2;
constexpr int largest_step = 3;
/// A change to mend a counter may leave its list this much further outside the band.
constexpr double counter_slack = 0.03;

/// The troop on which the list spends most.
int main_troop(const MeasuredList& list) {
    std::map<int, int> spent;
    for (const Line& line : list.army->lines) spent[*line.unit.base] += line.points;
    return std::ranges::max_element(spent, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

/// One change, with the lists that it leaves.
struct RuleTrial {
    LeftoverFault::Fix fix;
    PerSide<Draft> drafts;
    double miss = 0; ///< how far its scores lie from what would mend the fault
};

class RuleFixSearch {
public:
    RuleFixSearch(LeftoverFault& fault, const MeasuredField& field, BestLists& lists,
                  std::span<const int> costs, Band band, Runner& runner)
        : fault_(fault), inputs_(*field.inputs), lists_(lists), costs_(costs), band_(band),
          runner_(runner), rivals_(fault.kind == FaultKind::troop ? field.troops : field.rivals()) {
    }

    /// Changes are tried by size, and the first size that has one that mends the fault is the last.
    void run(BattleBudget budget) {
        std::optional<RuleTrial> best;
        for (int steps = 1; steps <= largest_step && (!best || best->miss > 0); ++steps) {
            std::vector<RuleTrial> trials = trials_of_size(steps);
            // A counter's trial has two scores, and each needs a pair of battles.
            if (budget.pairs / 4 < 2 * std::ssize(trials)) break;
            for (RuleTrial& trial : trials) {
                if (!runner_.complete()) return;
                measure(trial, {budget.seed, budget.pairs / 4 / std::ssize(trials)});
                ++(trial.fix.before.empty() ? fault_.limits_tried : fault_.stats_tried);
                const auto rank = [](const RuleTrial& each) {
                    return std::pair{each.miss, std::abs(each.fix.score.value - 0.5)};
                };
                if (!best || rank(trial) < rank(*best)) best = trial;
            }
        }
        if (!best) return;
        measure(*best, {subkey(budget.seed, 1), budget.pairs / 4});
        best->fix.mends = best->miss == 0 && !best->fix.score.holds(fault_.score.value);
        if (runner_.complete()) fault_.fix = best->fix;
    }

private:
    bool is_counter() const { return fault_.kind == FaultKind::counter; }

    /// A strong list is made weaker, and a weak one stronger. A counter has one of each.
    std::vector<RuleTrial> trials_of_size(int steps) {
        const PerSide<Draft> drafts{rivals_[fault_.lists[0]].draft, rivals_[fault_.lists[1]].draft};
        std::vector<RuleTrial> trials;
        for (Side side = 0; side < (is_counter() ? 2 : 1); ++side) {
            const MeasuredList& list = rivals_[fault_.lists[side]];
            const int troop = fault_.kind == FaultKind::troop ? list.troop : main_troop(list);
            const bool strong = side == 0 && fault_.score.value > 0.5;
            for (const StatStep& step :
                 stat_steps(inputs_, inputs_.catalogue->troops[troop], strong ? -steps : steps))
                trials.push_back(
                    {{.setting = step.setting, .before = step.before, .side = side}, drafts});
            if (strong) add_limit(trials, list, troop, steps, drafts);
        }
        return trials;
    }

    /// Each step takes away a quarter of the troop's units.
    void add_limit(std::vector<RuleTrial>& trials, const MeasuredList& list, int troop, int steps,
                   PerSide<Draft> drafts) {
        int count = 0;
        for (const Line& line : list.army->lines) count += line.unit.base == troop ? line.count : 0;
        const ListLimit limit{.name = inputs_.catalogue->troops[troop].name,
                              .max = count * (4 - steps) / 4};
        if (list.faction == nullptr || limit.max < 1) return;
        const std::optional<Draft> draft = lists_.search(
            goal_with_at_most(lists_.forms(), list.draft.faction, troop, limit), costs_);
        if (!draft) return;
        drafts[0] = *draft;
        const Names keys{"factions", list.faction->name, "limits", limit.name, "max"};
        trials.push_back(
            {{.setting = {joined(keys, "."), std::to_string(limit.max), {}, keys}}, drafts});
    }

    Estimate score_against(DraftArmies& armies, const Draft& draft,
                           const std::vector<Draft>& others, BattleBudget budget) {
        std::optional<MeasuredList> list = list_of(lists_, draft, armies);
        if (!list) return fault_.score;
        const auto opponents =
            transformed(others, [&](const Draft& other) { return armies.army(other); });
        measure_against({&*list, 1}, opponents, armies.inputs(), budget, runner_);
        return list->score;
    }

    void measure(RuleTrial& trial, BattleBudget budget) {
        LeftoverFault::Fix& fix = trial.fix;
        const bool is_limit = fix.before.empty();
        DraftArmies armies{lists_.forms(), is_limit ? inputs_ : inputs_.with({fix.setting})};
        if (is_limit) fix.army = armies.army(trial.drafts[0]);
        std::vector<Draft> others = transformed(rivals_, &MeasuredList::draft);
        others.erase(others.begin() + fault_.lists[fix.side]);
        if (is_counter()) budget.pairs /= 2;
        const Estimate overall = score_against(armies, trial.drafts[fix.side], others, budget);
        const double outside =
            std::abs(overall.value - std::clamp(overall.value, band_.low, band_.high));
        fix.score = overall;
        trial.miss = outside;
        if (!is_counter()) return;
        fix.field_score = overall;
        fix.score = score_against(armies, trial.drafts[0], {trial.drafts[1]}, budget);
        trial.miss = std::max(std::abs(fix.score.value - 0.5) - (counter_score - 0.5), 0.0) +
                     std::max(outside - counter_slack, 0.0);
    }

    LeftoverFault& fault_;
    const Inputs& inputs_;
    BestLists& lists_;
    std::span<const int> costs_;
    Band band_;
    Runner& runner_;
    const std::vector<MeasuredList>& rivals_;
};

LeftoverFault::Cause cause_of(const UnitType& troop, const MeasuredList& list,
                              const HeldPrices& kept) {
    using enum LeftoverFault::Cause;
    if (kept.contains(item_of(troop))) return held;
    return list.score.value < 0.5 && troop.points <= 1 ? least_price : shared;
}

} // namespace

std::vector<LeftoverFault> leftover_faults(const MeasuredField& field, Band band,
                                           const HeldPrices& held) {
    std::vector<LeftoverFault> faults;
    for (const FaultKind kind : {FaultKind::faction, FaultKind::troop}) {
        const std::vector<MeasuredList>& lists =
            kind == FaultKind::troop ? field.troops : field.factions;
        for (int at = 0; lists.size() > 1 && at < std::ssize(lists); ++at) {
            const MeasuredList& list = lists[at];
            const bool seems_outside =
                std::abs(list.score.value - std::clamp(list.score.value, band.low, band.high)) >
                    0.01 &&
                !list.score.holds((band.low + band.high) / 2);
            if (!seems_outside && !favours_a_side(verdict_of(list.score, band))) continue;
            const int troop = kind == FaultKind::troop ? list.troop : main_troop(list);
            faults.push_back({kind,
                              cause_of(field.inputs->catalogue->troops[troop], list, held),
                              {at, at},
                              list.score});
        }
    }
    std::ranges::stable_sort(faults, std::greater{}, [](const LeftoverFault& fault) {
        return std::abs(fault.score.value - 0.5);
    });
    if (field.worst && field.worst->score.low > counter_score)
        faults.push_back({FaultKind::counter, LeftoverFault::Cause::counter, field.worst->lists,
                          field.worst->score});
    return faults;
}

void find_rule_fixes(std::vector<LeftoverFault>& faults, const MeasuredField& field,
                     BestLists& lists, std::span<const int> costs, Band band, BattleBudget budget,
                     Runner& runner) {
    std::vector<LeftoverFault*> chosen;
    for (LeftoverFault& fault : faults) {
        // Changes are tried without practice, so they cannot mend what only practice shows.
        if (fault.kind == FaultKind::faction) {
            const MeasuredList& list = field.factions[fault.lists[0]];
            const double score = list.unpractised_score.value_or(list.score).value;
            if (fault.score.value > band.high ? score <= band.high : score >= band.low) continue;
        }
        if (chosen.size() < most_lists_fixed || fault.kind == FaultKind::counter)
            chosen.push_back(&fault);
    }
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        RuleFixSearch{*chosen[at], field, lists, costs, band, runner}.run(
            {subkey(budget.seed, at), budget.pairs / std::ssize(chosen)});
    }
}

} // namespace muster
