#include "sim/statistics/agreement.hpp"

#include "core/transformed.hpp"

#include <cmath>

namespace muster {
namespace {

constexpr int simulated_clubs = 4000;

double weighted(const SideValues& values, const SideValues& weights) {
    return values[0] * weights[0] + values[1] * weights[1];
}

/// One kind of game, ready to draw from.
struct Prediction {
    const Frequencies* frequencies;
    std::vector<double> cumulative;
    SideValues mean{};
    /// The simulation's own error is shared by all the games of the kind, and widens their spread.
    double inflation = 1;

    Prediction(const Frequencies& own, std::ptrdiff_t games) : frequencies(&own) {
        double battles = 0;
        for (const auto& [values, count] : own)
            cumulative.push_back(battles += static_cast<double>(count));
        for (const auto& [values, count] : own) {
            for (std::size_t side = 0; side < mean.size(); ++side)
                mean[side] += values[side] * static_cast<double>(count) / battles;
        }
        inflation = std::sqrt(1 + static_cast<double>(games) / std::max(battles, 1.0));
    }

    SideValues deviation(const SideValues& values, double factor) const {
        return {factor * (values[0] - mean[0]), factor * (values[1] - mean[1])};
    }
    /// One imaginary battle a unit from the mean gives it some, even if every battle went alike.
    double variance(const SideValues& weights) const {
        double squares = 1;
        for (const auto& [values, count] : *frequencies)
            squares += static_cast<double>(count) *
                       std::pow(weighted(deviation(values, inflation), weights), 2);
        return squares / cumulative.back();
    }
    SideValues draw_deviation(Generator& generator) const {
        const auto drawn =
            std::ranges::upper_bound(cumulative, generator.fraction() * cumulative.back());
        return deviation((*frequencies)[drawn - cumulative.begin()].first, inflation);
    }
};

/// A small group is one of many, and can hold only a small part of any real difference.
double surprise_of(const GameGroup& group, double error,
                   const std::vector<SideValues>& deviations) {
    double sum = 0;
    for (const auto& [game, weights] : group) sum += weighted(deviations[game], weights);
    const auto size = static_cast<double>(group.size());
    return std::pow(sum / size / error, 2) +
           2 * std::log(std::min(size / static_cast<double>(deviations.size()), 1.0));
}

} // namespace

Estimate GroupGap::gap() const {
    const double value = observed - predicted;
    return {value, value - z_for() * error, value + z_for() * error};
}

Agreement test_agreement(const std::vector<Frequencies>& kinds,
                         const std::vector<ObservedGame>& games,
                         const std::vector<GameGroup>& groups, Generator generator) {
    std::vector<Prediction> predictions;
    predictions.reserve(kinds.size());
    for (const Frequencies& kind : kinds)
        predictions.emplace_back(
            kind, std::ranges::count(games, predictions.size(), &ObservedGame::kind));
    std::vector<SideValues> deviations = transformed(games, [&](const ObservedGame& game) {
        return predictions[game.kind].deviation(game.values, 1);
    });
    Agreement agreement;
    for (const GameGroup& group : groups) {
        GroupGap& gap = agreement.groups.emplace_back();
        const auto size = static_cast<double>(group.size());
        double variance = 0;
        for (const auto& [game, weights] : group) {
            const Prediction& prediction = predictions[games[game].kind];
            gap.observed += weighted(games[game].values, weights);
            gap.predicted += weighted(prediction.mean, weights);
            variance += prediction.variance(weights);
        }
        gap.observed /= size;
        gap.predicted /= size;
        gap.error = std::sqrt(variance) / size;
        gap.surprise = surprise_of(group, gap.error, deviations);
    }
    agreement.worst = std::ranges::max_element(agreement.groups, {}, &GroupGap::surprise) -
                      agreement.groups.begin();

    const double threshold = agreement.groups[agreement.worst].surprise - 1e-9;
    int as_surprising = 0;
    for (int club = 0; club < simulated_clubs; ++club) {
        for (std::size_t game = 0; game < games.size(); ++game)
            deviations[game] = predictions[games[game].kind].draw_deviation(generator);
        bool found = false;
        for (std::size_t at = 0; at < groups.size() && !found; ++at)
            found = surprise_of(groups[at], agreement.groups[at].error, deviations) >= threshold;
        as_surprising += found ? 1 : 0;
    }
    agreement.p_value = (1.0 + as_surprising) / (1 + simulated_clubs);
    return agreement;
}

} // namespace muster
