#include "sim/statistics/jackknife.hpp"

#include "sim/statistics/commander_range.hpp"

#include <algorithm>

namespace muster {
namespace {

double score_in(Count half_points, Count pairs) {
    return pairs == 0 ? 0.5 : static_cast<double>(half_points) / static_cast<double>(4 * pairs);
}

} // namespace

Estimate Replicated::estimate(double span, std::int64_t verdicts) const {
    if (pairs < 2) return {value(), value() - span, value() + span};
    const auto groups = static_cast<double>(std::min<Count>(pairs, group_count));
    double squared_deviations = 0;
    for (const double without : values) squared_deviations += std::pow(without - value(), 2);
    const double one_pair = span / static_cast<double>(pairs);
    const double variance = squared_deviations * (groups - 1) / groups + 2 * one_pair * one_pair;
    const double half_width =
        t_for(std::min<Count>(pairs, group_count), verdicts) * std::sqrt(variance);
    return {value(), value() - half_width, value() + half_width};
}

Replicated Replicated::operator-(const Replicated& other) const {
    Replicated difference{{}, std::min(pairs, other.pairs)};
    std::ranges::transform(values, other.values, difference.values.begin(), std::minus{});
    return difference;
}

Replicated replicated_score(std::span<const Tally> tallies) {
    Replicated mean{{}, tallies.front().pairs()};
    const auto count = static_cast<double>(tallies.size());
    for (const Tally& tally : tallies) {
        const Sums all = tally.score();
        mean.pairs = std::min(mean.pairs, all.pairs);
        for (int group = 0; group <= group_count; ++group) {
            const Sums out = group == Replicated::whole ? Sums{} : tally.group(group);
            mean.values[group] += score_in(all.sum - out.sum, all.pairs - out.pairs) / count;
        }
    }
    return mean;
}

Estimate sampled_score(std::span<const Tally> tallies, std::int64_t verdicts) {
    if (tallies.size() == 1) return score_of(tallies.front(), z_for(verdicts));
    return replicated_score(tallies).estimate(1, verdicts).within(0, 1);
}

Estimate mean_score(std::span<const Tally> tallies, std::int64_t verdicts) {
    return sampled_score(tallies, verdicts)
        .widened(practice_variance(tallies), z_for(verdicts))
        .within(0, 1);
}

Estimate change_of(std::span<const Tally> before, std::span<const Tally> after,
                   std::int64_t verdicts) {
    const auto alike = [](const Tally& a, const Tally& b) {
        return a.pairs() > 0 && a.pairs() == b.pairs() && a.signature() == b.signature();
    };
    if (std::ranges::equal(before, after, alike)) return {};
    const Replicated change = replicated_score(after) - replicated_score(before);
    double apart = 0;
    for (std::size_t at = 0; at < std::min(before.size(), after.size()); ++at) {
        const auto id_of = [&](std::span<const Tally> tallies) {
            return tallies[at].practice.value_or(PracticeMark{}).id;
        };
        if (id_of(before) != id_of(after))
            apart +=
                practice_variance(before.subspan(at, 1)) + practice_variance(after.subspan(at, 1));
    }
    return change.estimate(1, verdicts)
        .widened(apart / static_cast<double>(before.size() * after.size()), z_for(verdicts))
        .within(-1, 1);
}

bool mostly_draws(std::span<const Tally> tallies) {
    Count draws = 0;
    Count battles = 0;
    for (const Tally& tally : tallies) {
        draws += tally.battles_with(Result::draw);
        battles += tally.battles();
    }
    return 2 * draws > battles;
}

} // namespace muster
