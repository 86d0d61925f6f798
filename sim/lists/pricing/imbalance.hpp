#pragma once

#include "sim/lists/pricing/field.hpp"
#include "sim/lists/pricing/price_variables.hpp"

namespace muster {

/// How far a set of prices is from balanced, from the strength of each goal's best list.
///
/// Every troop's best list should be as strong as the mean of the troops'. If troops are held, the
/// mean is of theirs alone, so they set the scale. The factions' best lists should be level with
/// each other, and little above the troops'. An option should be worth its price in the faction
/// that uses it best: the best lists with it and without it are level. So should a troop of which a
/// list has only a few.
class Imbalance {
public:
    /// A goal that has no list in `found` is left out.
    Imbalance(const BestLists& lists, const GoalLists& found, const PriceVariables& prices);

    /// Factions' lists meet each other, and not the troops'. This allows for that, among these
    /// lists.
    void allow_for_head_to_head(const BestLists& lists, const GoalLists& best);

    /// The weighted sum of the squares of those differences, in log odds. What a player would
    /// notice counts for more.
    double total(std::span<const double> strengths) const {
        const Sums sums = sums_of(strengths);
        return sums.squares + 2 * sums.excesses;
    }
    /// The same, of only as much of each difference as a player would notice.
    double beyond_tolerance(std::span<const double> strengths) const {
        return sums_of(strengths).excesses;
    }
    /// What the total is expected to grow by, once these best lists have been played in full.
    double expected_error(const BestLists& lists, const GoalLists& best) const;

private:
    struct Sums {
        double squares = 0;
        double excesses = 0;
    };
    Sums sums_of(std::span<const double> strengths) const;

    double faction_spread() const;

    struct TroopGoals {
        std::vector<int> goals; ///< one in each faction that has it
        bool sets_level = true;
    };
    std::vector<TroopGoals> troops_;
    struct FactionGoal {
        int goal = 0;
        double gain = 0; ///< against the other factions, over its strength against the troops
    };
    std::vector<FactionGoal> factions_;
    std::vector<std::vector<int>> options_; ///< the goals with it. Each is followed by that without
};

/// The noticeable imbalance that battles have shown. It leaves out the options.
double noticeable_imbalance(const MeasuredField& field);

} // namespace muster
