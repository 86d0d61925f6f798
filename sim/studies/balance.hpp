#pragma once

#include "sim/statistics/advice.hpp"
#include "sim/studies/fixes/for_best_lists.hpp"
#include "sim/studies/price.hpp"
#include "sim/training/practice.hpp"

namespace muster {

struct PriceChange {
    std::string item;
    int current = 0;
    int suggested = 0;
};

struct BalanceStudy {
    Basis basis;
    PriceStudy price;
    /// Undecided if the scores are too rough to judge the prices by. Any changes are then a guess.
    Advice advice = Advice::undecided;
    /// False if the run was stopped before it had scored the best lists, or had no battles for
    /// that. It then has no changes and no faults.
    bool scored = false;
    bool all_held = false;   ///< no price that a list pays may move
    bool underspent = false; ///< most best lists leave a quarter of the points, at today's prices
    std::vector<PriceChange> changes; ///< the one that matters most first
    /// The strongest list is shown to lie above the band, and the first change adds most to its
    /// cost.
    bool abused = false;
    int exploit_points = 0; ///< what that list would cost after the changes
    MeasuredField before;
    MeasuredField after;
    std::vector<LeftoverFault> faults;
    Names unfielded; ///< the troops and factions that have no legal list within the points

    /// What practice is worth to a list, as the points that would raise its score as far.
    std::optional<Estimate> practice_in_points(const MeasuredList& list) const;
};

void check_balance(const Inputs& given, const PriceOptions& options);
/// `sampling.battles` is the most that the whole study plays.
BalanceStudy study_balance(const Inputs& given, PriceOptions options, const Sampling& sampling,
                           Runner& runner);

/// The strongest list that each faction allows within the points, with its score against the
/// inputs' lists, after so many battles of practice in all. Where lists mix freely, there is one.
std::vector<MeasuredList> best_of_each_faction(const Inputs& inputs, const Valuation& valuation,
                                               int points, BattleBudget budget,
                                               const Practice& practice, Count practice_battles);

} // namespace muster
