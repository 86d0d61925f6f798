#include "sim/statistics/paired_regression.hpp"

#include "core/transformed.hpp"
#include "sim/platform/platform.hpp"
#include "sim/statistics/fits.hpp"

#include <utility>

namespace muster {
namespace {

constexpr int most_newton_steps = 30;
/// In log odds, as a root mean square over the comparisons: the step at which the search ends, and
/// how far it may go before the information is worked out again.
constexpr double settled_step = 0.002;
constexpr double stale_distance = 0.2;
/// The variance of a pair's score, as a share of p(1 - p), if its two battles are independent.
constexpr double usual_dispersion = 0.5;
/// That counts as so many comparisons, so that a few which all went alike do not seem exact.
constexpr double dispersion_prior_weight = 200;
/// Sums are split into so many parts at any thread count, so that they round alike.
constexpr std::size_t summed_parts = 2;

double distance(const Vector& a, const Vector& b) {
    const Vector gaps = add_scaled(a, b, -1);
    return std::sqrt(dot(gaps, gaps) / std::max(1.0, static_cast<double>(gaps.size())));
}

class Regression {
public:
    Regression(const std::vector<std::vector<Entry>>& entrants,
               std::span<const PairResult> comparisons, const NormalPrior& prior, int threads)
        : entrants_(entrants), comparisons_(comparisons), prior_(prior), size_(prior.means.size()),
          threads_(threads) {}

    Posterior fit(Vector means) {
        Vector logits = logits_at(means);
        Vector informed_at;
        Vector information;
        for (int steps = 0; steps < most_newton_steps; ++steps) {
            if (steps == 0 || distance(logits, informed_at) > stale_distance) {
                informed_at = logits;
                information = information_at(logits);
            }
            Vector slope = gradient(logits, std::nullopt);
            for (std::size_t at = 0; at < size_; ++at)
                slope[at] -= (means[at] - prior_.means[at]) * precision(at);
            means = line_search(means, solve_positive(with_prior(information), slope),
                                [&](const Vector& each) { return loss(each); });
            const Vector before = std::exchange(logits, logits_at(means));
            estimate_dispersion(logits);
            if (distance(logits, before) < settled_step) break;
        }
        Posterior posterior{std::move(means), inverse_of(with_prior(information))};
        const Vector whole = gradient(logits, std::nullopt);
        for (int set = 0; set < set_count; ++set) {
            // One Newton step from the common fit, on the set's share of the comparisons.
            const Vector own = add_scaled(gradient(logits, set), whole, -1.0 / set_count);
            posterior.set_shifts[set] =
                add_scaled(Vector(size_), product(posterior.covariance, own, 1), set_count);
        }
        return posterior;
    }

private:
    double precision(std::size_t at) const { return 1 / std::pow(prior_.deviations[at], 2); }

    Vector logits_at(const Vector& means) const {
        const Vector strengths = transformed(entrants_, [&](const std::vector<Entry>& terms) {
            double sum = 0;
            for (const auto& [index, value] : terms) sum += value * means[index];
            return sum;
        });
        return transformed(comparisons_, [&](const PairResult& each) {
            return strengths[each.entrants[0]] - strengths[each.entrants[1]];
        });
    }

    double loss(const Vector& means) const {
        const Vector logits = logits_at(means);
        double total = 0;
        for (std::size_t at = 0; const PairResult& each : comparisons_) {
            const double logit = logits[at++];
            total += each.pairs * (softplus(logit) - each.score * logit) / dispersion_;
        }
        for (std::size_t at = 0; at < size_; ++at)
            total += std::pow(means[at] - prior_.means[at], 2) * precision(at) / 2;
        return total;
    }

    /// Of the log likelihood of all the comparisons, or of one set's.
    Vector gradient(const Vector& logits, std::optional<int> set) const {
        Vector residuals(entrants_.size());
        for (std::size_t at = 0; at < logits.size(); ++at) {
            const PairResult& each = comparisons_[at];
            if (set && each.set != set) continue;
            const double residual = each.pairs * (each.score - logistic(logits[at])) / dispersion_;
            residuals[each.entrants[0]] += residual;
            residuals[each.entrants[1]] -= residual;
        }
        Vector sums(size_);
        for (std::size_t at = 0; at < residuals.size(); ++at) {
            if (residuals[at] == 0) continue;
            for (const auto& [index, value] : entrants_[at]) sums[index] += residuals[at] * value;
        }
        return sums;
    }

    /// At a dispersion of 1. Each product of two terms is added on one side of the diagonal only.
    Vector information_at(const Vector& logits) const {
        std::array<Vector, summed_parts> halves;
        platform::for_each_index(summed_parts, threads_, [&](std::size_t part) {
            Vector& sums = halves[part];
            sums.resize(size_ * size_);
            std::vector<Entry> terms;
            for (std::size_t at = part; at < logits.size(); at += summed_parts) {
                const PairResult& each = comparisons_[at];
                terms = entrants_[each.entrants[0]];
                for (const auto& [index, value] : entrants_[each.entrants[1]])
                    terms.push_back({index, -value});
                const double expected = logistic(logits[at]);
                const double weight = each.pairs * expected * (1 - expected);
                for (auto term = terms.begin(); term != terms.end(); ++term) {
                    double* row = &sums[term->index * size_];
                    const double factor = weight * term->value;
                    row[term->index] += factor * term->value / 2;
                    for (auto other = terms.begin(); other != term; ++other)
                        row[other->index] += factor * other->value;
                }
            }
        });
        Vector whole(size_ * size_);
        for (const Vector& sums : halves) {
            for (std::size_t row = 0; row < size_; ++row) {
                for (std::size_t column = 0; column < size_; ++column)
                    whole[row * size_ + column] +=
                        sums[row * size_ + column] + sums[column * size_ + row];
            }
        }
        return whole;
    }

    Vector with_prior(Vector information) const {
        for (double& each : information) each /= dispersion_;
        for (std::size_t at = 0; at < size_; ++at) information[at * (size_ + 1)] += precision(at);
        return information;
    }

    void estimate_dispersion(const Vector& logits) {
        double squares = dispersion_prior_weight * usual_dispersion / 4;
        double expected_squares = dispersion_prior_weight / 4;
        for (std::size_t at = 0; const PairResult& each : comparisons_) {
            const double expected = logistic(logits[at++]);
            squares += each.pairs * std::pow(each.score - expected, 2);
            expected_squares += expected * (1 - expected);
        }
        // The fit has taken up some of the residuals.
        const auto count = static_cast<double>(comparisons_.size()) + dispersion_prior_weight;
        dispersion_ =
            squares / expected_squares / std::max(1 - static_cast<double>(size_) / count, 0.5);
    }

    const std::vector<std::vector<Entry>>& entrants_;
    std::span<const PairResult> comparisons_;
    const NormalPrior& prior_;
    std::size_t size_;
    int threads_;
    double dispersion_ = usual_dispersion;
};

} // namespace

Posterior Posterior::of_functions(const Vector& gradients, Vector values) const {
    const auto count = std::ssize(values);
    const Vector spread = product(gradients, covariance, std::ssize(means));
    Posterior result{std::move(values), product(spread, transposed(gradients, count), count)};
    for (int set = 0; set < set_count; ++set)
        result.set_shifts[set] = product(gradients, set_shifts[set], 1);
    return result;
}

double Posterior::variance(std::span<const Entry> weights) const {
    double sum = 0;
    for (const Entry& row : weights) {
        for (const Entry& column : weights)
            sum += 1.0 * row.value * column.value *
                   covariance[row.index * means.size() + column.index];
    }
    return std::max(sum, 0.0);
}

CommanderRange Posterior::range(std::span<const Entry> weights, double value) const {
    std::array<double, set_count> values{};
    for (int set = 0; set < set_count; ++set) {
        for (const auto& [index, weight] : weights) values[set] += weight * set_shifts[set][index];
    }
    return range_among(values, value, set_count * variance(weights));
}

Posterior fit_comparisons(const std::vector<std::vector<Entry>>& entrants,
                          std::span<const PairResult> comparisons, const NormalPrior& prior,
                          Vector start, int threads) {
    return Regression{entrants, comparisons, prior, threads}.fit(std::move(start));
}

} // namespace muster
