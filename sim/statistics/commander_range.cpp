#include "sim/statistics/commander_range.hpp"

#include "core/transformed.hpp"

#include <cmath>
#include <numeric>

namespace muster {

CommanderRange range_among(const std::array<double, set_count>& values, double whole,
                           double noise) {
    const double mean = std::reduce(values.begin(), values.end()) / set_count;
    double observed = 0;
    for (const double value : values) observed += std::pow(value - mean, 2) / (set_count - 1);
    const double kept = observed > noise ? std::sqrt(1 - noise / observed) : 0;
    const auto [least, most] = std::ranges::minmax(values);
    return {whole + kept * (least - mean), whole + kept * (most - mean), observed - noise,
            z_for() * std::sqrt(2 * noise)};
}

std::optional<CommanderRange> range_of(std::span<const Tally> tallies, SetFigure figure) {
    const auto count = static_cast<double>(tallies.size());
    // A pair's amount is the total of two battles, and a score is kept in half-points.
    const double divisor = count * (is_score(figure) ? 4 : 2);
    std::array<double, set_count> values{};
    double whole = 0;
    double noise = 0;
    for (const Tally& tally : tallies) {
        for (int set = 0; set < set_count; ++set) {
            const Sums sums = tally.of_set(set, figure);
            if (sums.pairs < 2) return std::nullopt;
            const auto pairs = static_cast<double>(sums.pairs);
            const double mean = static_cast<double>(sums.sum) / pairs;
            values[set] += mean / divisor;
            whole += mean / divisor * pairs / static_cast<double>(tally.pairs());
            noise += (static_cast<double>(sums.squares) / pairs - mean * mean) / (pairs - 1) /
                     (divisor * divisor * set_count);
        }
    }
    CommanderRange range = range_among(values, whole, std::max(noise, 0.0));
    range.low = std::max(range.low, 0.0);
    if (is_score(figure)) range.high = std::min(range.high, 1.0);
    return range;
}

std::optional<CommanderRange> range_of(const Replicated& figure) {
    const auto groups = static_cast<int>(std::min<Count>(figure.pairs, group_count));
    const int each = groups / set_count;
    if (each < 2) return std::nullopt;
    std::array<double, set_count> values{};
    double noise = 0;
    for (int set = 0; set < set_count; ++set) {
        double squares = 0;
        for (int group = set; group < each * set_count; group += set_count) {
            // The jackknife's pseudo-value, less the figure itself.
            const double deviation = (groups - 1) * (figure.value() - figure.values[group]);
            values[set] += deviation / each;
            squares += deviation * deviation / each;
        }
        noise += (squares - values[set] * values[set]) / (each - 1) / set_count;
    }
    return range_among(values, figure.value(), std::max(noise, 0.0));
}

double practice_variance(const std::optional<CommanderRange>& range, double score,
                         std::span<const std::optional<PracticeMark>> marks) {
    const auto count = static_cast<double>(marks.size());
    double missed = 0;
    for (const auto& mark : marks)
        missed += mark && !mark->even ? mark->missed * mark->missed / count : 0;
    if (missed == 0) return 0;
    // About half of what is missed belongs to the list, so no number of opponents averages it out.
    missed *= (1 + 1 / count) / 2;
    // A lopsided score has less room to move.
    constexpr double least_room = 0.2;
    missed *= std::max(4 * score * (1 - score), least_room);
    return missed + (range ? std::max(range->variance, 0.0) / set_count : 0);
}

double practice_variance(std::span<const Tally> tallies, SetFigure figure) {
    auto marks = transformed(tallies, &Tally::practice);
    for (auto& mark : marks) { // like sides may still learn to make more of one seat
        if (mark && figure != SetFigure::score) mark->even = false;
    }
    if (std::ranges::none_of(marks, [](const auto& mark) { return mark.has_value(); })) return 0;
    const std::optional<CommanderRange> range = range_of(tallies, figure);
    const double score = figure == SetFigure::score ? replicated_score(tallies).value() : 0.5;
    return practice_variance(range, score, marks);
}

double typical_difference(std::span<const CommanderRange> ranges) {
    double variance = 0;
    for (const CommanderRange& range : ranges)
        variance += range.variance / static_cast<double>(ranges.size());
    return std::sqrt(2 * std::max(variance, 0.0));
}

} // namespace muster
