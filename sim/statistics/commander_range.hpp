#pragma once

#include "sim/statistics/jackknife.hpp"

// How far a figure depends on which of a commander's sets of weights plays.
namespace muster {

/// The lowest and the highest of a figure under each set, with the dice taken out: the sets'
/// deviations from their mean are shrunk until they keep only the variance that dice cannot
/// explain.
struct CommanderRange {
    double low = 0;
    double high = 0;
    /// Among the sets, less what the dice add. It is unbiased, and so may be negative.
    double variance = 0;
    /// Two sets could differ by this much, and these battles fail to show it.
    double resolution = 0;

    bool holds(double value) const { return low <= value && value <= high; }
    CommanderRange complement() const { return {1 - high, 1 - low, variance, resolution}; }
    CommanderRange scaled(double factor) const {
        return {low * factor, high * factor, variance * factor * factor, resolution * factor};
    }
    Record record() const { return {{"low", low}, {"high", high}}; }
};

/// `values` are the figure under each set, and `noise` is the variance that dice give one of them.
/// The range is laid about `whole`, the figure from all the battles.
CommanderRange range_among(const std::array<double, set_count>& values, double whole, double noise);

/// Of a figure's mean for one battle, averaged over the tallies. Nothing, if a set has played fewer
/// than two pairs.
std::optional<CommanderRange> range_of(std::span<const Tally> tallies, SetFigure figure);

/// Of any figure that has been jackknifed. Nothing, if there are too few pairs.
std::optional<CommanderRange> range_of(const Replicated& figure);

/// What the commanders add to the variance of a score that is averaged over these match-ups: the
/// differences between their four practices, and what those may have missed. It is 0 for commanders
/// who do not practise.
double practice_variance(std::span<const Tally> tallies, SetFigure figure = SetFigure::score);
/// The same from its parts. `range` is the score's, and the marks are its match-ups'.
double practice_variance(const std::optional<CommanderRange>& range, double score,
                         std::span<const std::optional<PracticeMark>> marks);

/// The root mean square difference between two sets, over the figures whose ranges these are.
double typical_difference(std::span<const CommanderRange> ranges);

/// Whether every set puts the figure beyond the threshold, on the side that `value` is.
inline bool sets_agree(const std::optional<CommanderRange>& range, double value, double threshold) {
    return !range || (value > threshold ? range->low > threshold : range->high < threshold);
}
/// The same for a score that lies outside the band.
inline bool sets_agree(const std::optional<CommanderRange>& range, double score, Band band) {
    return sets_agree(range, score, score > band.high ? band.high : band.low);
}

} // namespace muster
