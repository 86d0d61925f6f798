#include "sim/statistics/fits.hpp"

#include "sim/statistics/matrix.hpp"

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

constexpr int most_steps = 100;
/// A list that scores this much less than another is brought 1/e as often.
constexpr double indifference = 0.005;

Vector shares_of(Vector logits) {
    const double top = std::ranges::max(logits);
    for (double& each : logits) each = std::exp(each - top);
    const double total = std::reduce(logits.begin(), logits.end());
    for (double& each : logits) each /= total;
    return logits;
}

Vector scores_against(const Matrix& scores, const Vector& shares) {
    return values_in(scores * as_matrix(shares));
}

/// Newton's method for logits = (score against the mix) / temperature, which has one solution.
Vector logit_equilibrium(const Matrix& scores, Vector logits, double temperature) {
    const auto gap_at = [&](const Vector& candidate) {
        return add_scaled(candidate, scores_against(scores, shares_of(candidate)),
                          -1 / temperature);
    };
    const auto squared_gap = [&](const Vector& candidate) {
        const Vector gap = gap_at(candidate);
        return dot(gap, gap);
    };
    for (int step = 0; step < most_steps && squared_gap(logits) > 1e-14; ++step) {
        const Vector shares = shares_of(logits);
        const Vector against = scores_against(scores, shares);
        Matrix descent = scores; // the gap's slope, negated
        for (Eigen::Index row = 0; row < scores.rows(); ++row) {
            for (Eigen::Index column = 0; column < scores.cols(); ++column)
                descent(row, column) =
                    (scores(row, column) - against[row]) * shares[column] / temperature;
            descent(row, row) -= 1;
        }
        const Vector direction = values_in(Factors{descent}.solve(as_matrix(gap_at(logits))));
        logits = line_search(logits, direction, squared_gap);
    }
    return logits;
}

} // namespace

Vector bradley_terry(const ScoreTable& scores, const Vector& start) {
    const Eigen::Index count = std::ssize(scores);
    Vector ratings = start.empty() ? Vector(count) : start;
    for (int step = 0; step < most_steps; ++step) {
        Vector gradient(count);
        // The constant keeps the ratings' sum where it is.
        Matrix information = Matrix::Constant(count, count, 1e-3);
        for (Eigen::Index row = 0; row < count; ++row) {
            for (Eigen::Index column = 0; column < count; ++column) {
                const double expected = logistic(ratings[row] - ratings[column]);
                gradient[row] += scores[row][column] - expected;
                information(row, row) += expected * (1 - expected);
                information(row, column) -= expected * (1 - expected);
            }
        }
        const Vector direction = values_in(Factors{information}.solve(as_matrix(gradient)));
        const double longest = std::max(std::ranges::max(direction), -std::ranges::min(direction));
        ratings = add_scaled(ratings, direction, 1 / std::max(longest, 1.0));
        if (longest < 1e-7) break;
    }
    return ratings;
}

double rating_against(const Vector& ratings, const Vector& scores) {
    double rating = 0;
    for (int step = 0; step < most_steps; ++step) {
        double gradient = 0;
        double information = 0;
        for (std::size_t at = 0; at < ratings.size(); ++at) {
            const double expected = logistic(rating - ratings[at]);
            gradient += scores[at] - expected;
            information += expected * (1 - expected);
        }
        const double change = std::clamp(gradient / information, -1.0, 1.0);
        rating += change;
        if (std::abs(change) < 1e-7) break;
    }
    return rating;
}

Vector equilibrium(const ScoreTable& table, const Vector& start) {
    Matrix scores(table.size(), table.size());
    for (Eigen::Index row = 0; row < scores.rows(); ++row) {
        for (Eigen::Index column = 0; column < scores.cols(); ++column)
            scores(row, column) = table[row][column];
    }
    Vector shares = start.empty() ? shares_of(Vector(table.size())) : start;
    // Without a start, it solves at a high temperature first, and halves that step by step.
    for (int doublings = start.empty() ? 7 : 0; doublings >= 0; --doublings) {
        const double temperature = std::ldexp(indifference, doublings);
        const double best = std::ranges::max(scores_against(scores, shares)) / temperature;
        Vector logits = shares;
        for (double& each : logits) each = std::log(std::max(each, 1e-300));
        const double offset = best - std::ranges::max(logits);
        for (double& each : logits) each += offset;
        shares = shares_of(logit_equilibrium(scores, logits, temperature));
    }
    return shares;
}

} // namespace muster
