#include "sim/studies/fixes/for_best_lists.hpp"

#include "sim/inputs/stat_steps.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

using FaultKind = LeftoverFault::Kind;

constexpr std::size_t most_lists_fixed = 2;
constexpr int largest_step = 3;
/// A change to mend a counter may leave its list this much further outside the band.
constexpr double counter_slack = 0.03;
/// A score that is printed in whole percents looks outside the band once it is this far out.
constexpr double visibly_outside = 0.01;

/// The troop on which the list spends most.
int main_troop(const MeasuredList& list) {
    std::map<int, int> spent;
    for (const Line& line : list.army->lines) spent[*line.unit.base] += line.points;
    return std::ranges::max_element(spent, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

/// Proposes changes of stats and limits for one fault.
class RuleChanges {
public:
    RuleChanges(const LeftoverFault& fault, const MeasuredField& field, const BestLists& lists,
                const HeldPrices& held, Band band, Runner& runner)
        : fault_(fault), inputs_(*field.inputs), lists_(lists), held_(held), band_(band),
          runner_(runner), rivals_(fault.kind == FaultKind::troop ? field.troops : field.rivals()) {
    }

    /// A strong list is made weaker, and a weak one stronger. A counter has one of each.
    std::vector<Proposal> of_size(int steps) const {
        std::vector<Proposal> proposals;
        for (Side side = 0; side < (is_counter() ? 2 : 1); ++side) {
            const MeasuredList& list = rivals_[fault_.lists[side]];
            const int troop = fault_.kind == FaultKind::troop ? list.troop : main_troop(list);
            const bool strong = side == 0 && fault_.score.value > 0.5;
            for (const StatStep& step : stat_steps(inputs_, inputs_.catalogue->troops[troop],
                                                   strong ? -steps : steps, held_)) {
                proposals.push_back(
                    proposal({{step.setting.text()}, {step.setting}, step.before, side},
                             rivals_[fault_.lists[0]].units));
            }
            if (strong) add_limit(proposals, list, troop, steps);
        }
        return proposals;
    }

private:
    bool is_counter() const { return fault_.kind == FaultKind::counter; }

    /// Each step takes away a quarter of the troop's units.
    void add_limit(std::vector<Proposal>& proposals, const MeasuredList& list, int troop,
                   int steps) const {
        int count = 0;
        for (const Line& line : list.army->lines) count += line.unit.base == troop ? line.count : 0;
        const ListLimit limit{.name = inputs_.catalogue->troops[troop].name,
                              .max = count * (4 - steps) / 4};
        if (list.faction == nullptr || limit.max < 1 ||
            held_.contains(item_of(inputs_.catalogue->troops[troop])))
            return;
        // A new `max` would then be for each so many points.
        const auto counts_per_points = [&](const ListLimit& old) {
            return old.per_points > 0 && fold(old.name) == fold(limit.name);
        };
        if (std::ranges::any_of(list.faction->limits, counts_per_points)) return;
        const std::optional<List> left =
            lists_.search(goal_with_at_most(lists_.space(), list.units.faction, troop, limit));
        if (!left) return;
        const Setting setting =
            Setting::of({"factions", list.faction->name, "limits", limit.name, "max"},
                        Node::of_number(limit.max));
        const auto army = lists_.armies().army(*left);
        proposals.push_back(
            proposal({.steps = {setting.text()}, .settings = {setting}, .army = army}, *left));
    }

    /// `first` is the fault's first list, as the change leaves it.
    Proposal proposal(const Change& change, const List& first) const {
        return {change, [=, this](BattleBudget budget) { return play(change, first, budget); }};
    }

    Estimate score_against(const PricedArmies& armies, const List& units,
                           const std::vector<List>& others, BattleBudget budget) const {
        MeasuredList list{units, armies.army(units)};
        if (!list.army) return fault_.score;
        const auto opponents =
            transformed(others, [&](const List& other) { return armies.army(other); });
        measure_against({&list, 1}, opponents, armies.inputs(), budget, runner_);
        return list.score;
    }

    Measurement play(const Change& change, const List& first, BattleBudget budget) const {
        const PricedArmies armies{lists_.space(),
                                  change.army ? inputs_ : inputs_.with(change.settings)};
        const List& second = rivals_[fault_.lists[1]].units;
        std::vector<List> others = transformed(rivals_, &MeasuredList::units);
        others.erase(others.begin() + fault_.lists[change.list]);
        if (is_counter()) budget.pairs /= 2;
        const Estimate overall =
            score_against(armies, change.list == 0 ? first : second, others, budget);
        const double outside =
            std::abs(overall.value - std::clamp(overall.value, band_.low, band_.high));
        if (!is_counter()) return {.before = fault_.score, .score = overall, .miss = outside};
        const Estimate score = score_against(armies, first, {second}, budget);
        return {.before = fault_.score,
                .score = score,
                .overall = overall,
                .miss = std::max(std::abs(score.value - 0.5) - (counter_score - 0.5), 0.0) +
                        std::max(outside - counter_slack, 0.0)};
    }

    const LeftoverFault& fault_;
    const Inputs& inputs_;
    const BestLists& lists_;
    const HeldPrices& held_;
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
                    visibly_outside &&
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
                     const BestLists& lists, const HeldPrices& held, Band band, BattleBudget budget,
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
        const RuleChanges changes{*chosen[at], field, lists, held, band, runner};
        const BattleBudget round{subkey(budget.seed, at),
                                 budget.pairs / std::ssize(chosen) / (largest_step + 1)};
        const Fix fix = find_fix({.propose = [&](int size) { return changes.of_size(size); },
                                  .sizes = largest_step,
                                  .race = round,
                                  .confirmation = {subkey(round.seed, 1), round.pairs}},
                                 runner);
        if (runner.complete() && !fix.steps.empty()) chosen[at]->fix = fix;
    }
}

} // namespace muster
