#include "sim/stats/fits.hpp"

#include "sim/stats/linear.hpp"

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

constexpr int most_steps = 100;
/// A list that scores this much less than another is brought 1/e as often.
constexpr double indifference = 0.005;

Vector shares_of(Vector appeal) {
    const double top = std::ranges::max(appeal);
    for (double& each : appeal) each = std::exp(each - top);
    const double total = std::reduce(appeal.begin(), appeal.end());
    for (double& each : appeal) each /= total;
    return appeal;
}

/// Newton's method for appeal = (score against the field) / blur, which has one solution.
Vector settle(const ScoreTable& scores, Vector appeal, double blur) {
    const auto gap_at = [&](const Vector& trial) {
        return moved(moved(Vector(trial.size()), times(scores, shares_of(trial)), 1 / blur), trial,
                     -1);
    };
    Vector gap = gap_at(appeal);
    for (int step = 0; step < most_steps && dot(gap, gap) > 1e-14; ++step) {
        const Vector shares = shares_of(appeal);
        const Vector against = times(scores, shares);
        Square slope = scores;
        for (std::size_t row = 0; row < slope.size(); ++row) {
            for (std::size_t column = 0; column < slope.size(); ++column) {
                slope[row][column] = (against[row] - scores[row][column]) * shares[column] / blur;
            }
            slope[row][row] += 1;
        }
        const Vector way = solved(slope, gap);
        appeal = descended(appeal, way, [&](const Vector& trial) {
            const Vector left = gap_at(trial);
            return dot(left, left);
        });
        gap = gap_at(appeal);
    }
    return appeal;
}

} // namespace

Vector bradley_terry(const ScoreTable& scores, const Vector& start) {
    const std::size_t count = scores.size();
    Vector ratings = start.empty() ? Vector(count) : start;
    for (int step = 0; step < most_steps; ++step) {
        Vector surplus(count);
        // The constant keeps the ratings' sum where it is.
        Square information(count, Vector(count, 1e-3));
        for (std::size_t row = 0; row < count; ++row) {
            for (std::size_t column = 0; column < count; ++column) {
                const double expected = logistic(ratings[row] - ratings[column]);
                surplus[row] += scores[row][column] - expected;
                information[row][row] += expected * (1 - expected);
                information[row][column] -= expected * (1 - expected);
            }
        }
        const Vector way = solved(information, surplus);
        const double longest = std::max(std::ranges::max(way), -std::ranges::min(way));
        ratings = moved(ratings, way, 1 / std::max(longest, 1.0));
        if (longest < 1e-7) break;
    }
    return ratings;
}

Vector equilibrium(const ScoreTable& scores, const Vector& start) {
    Vector shares = start.empty() ? shares_of(Vector(scores.size())) : start;
    // From nothing, the answer for dull players leads step by step to that for sharp ones.
    for (int doublings = start.empty() ? 7 : 0; doublings >= 0; --doublings) {
        const double blur = std::ldexp(indifference, doublings);
        const Vector guess = moved(Vector(shares.size()), times(scores, shares), 1 / blur);
        Vector appeal = shares;
        for (double& each : appeal) each = std::log(std::max(each, 1e-300));
        const double lift = std::ranges::max(guess) - std::ranges::max(appeal);
        for (double& each : appeal) each += lift;
        shares = shares_of(settle(scores, appeal, blur));
    }
    return shares;
}

} // namespace muster
