#include "sim/stats/value_fit.hpp"

#include "sim/stats/fits.hpp"

namespace muster {
namespace {

constexpr int most_fit_steps = 30;
constexpr double usual_slope = 4;
/// As shares of the anchor's cost: where a unit's worth levels off, and the prior's deviation.
constexpr double floor_share = 0.02;
constexpr double prior_deviation = 3;
/// Below these, a sandwich error is itself too rough to trust.
constexpr int fewest_appearances = 30;
constexpr int observations_for_each_item = 10;

/// One observation touches only a few of the parameters.
struct SparseVector {
    Vector amounts;
    std::vector<int> places;

    void add(int place, double amount) {
        if (std::ranges::find(places, place) == places.end()) places.push_back(place);
        amounts[place] += amount;
    }
    void clear() {
        for (const int place : places) amounts[place] = 0;
        places.clear();
    }
};

} // namespace

double Composition::cost(const Vector& values) const {
    double sum = extra;
    for (const int item : items) sum += values[item];
    return sum;
}

ValueFit::ValueFit(const ValueModel& model, const std::vector<Observation>& observations,
                   const Vector& start)
    : model_(&model), scale_(std::max(model.anchor.cost(start), 1.0)), start_(start),
      appearances_(start.size()) {
    for (const double value : start) {
        prior_precision_.push_back(
            std::pow(prior_deviation * std::max(scale_, std::abs(value)), -2));
    }
    start_.push_back(usual_slope);
    prior_precision_.push_back(std::pow(prior_deviation * usual_slope, -2));
    solution_ = iterate_at(start_);
    for (int step = 0;; ++step) {
        auto [gradient, information] = moments(observations, Matrix::information);
        for (std::size_t at = 0; at < start_.size(); ++at) {
            gradient[at] -= prior_precision_[at] * (solution_.parameters[at] - start_[at]);
            information[at][at] += prior_precision_[at];
        }
        inverse_information_ = constrained_inverse(information);
        const Vector direction = times(inverse_information_, gradient);
        if (step == most_fit_steps || dot(direction, gradient) < 1e-3) break;
        solution_ = iterate_at(line_search(solution_.parameters, direction, [&](const Vector& at) {
            return loss(iterate_at(at), observations);
        }));
    }
    score_covariance_ = moments(observations, Matrix::score_covariance).products;
    for (const Observation& observation : observations) {
        for (const auto& list : observation.lists) {
            for (const UnitCount& units : list) {
                for (const int item : model.compositions[units.composition].items)
                    ++appearances_[item];
            }
        }
    }
    if (std::ssize(observations) < observations_for_each_item * std::ssize(start_))
        appearances_.assign(start.size(), 0);
    Vector slope(start_.size());
    slope.back() = 1;
    slope_is_positive_ =
        solution_.parameters.back() > 2 * z_for() * std::sqrt(variance_of(slope).first);
}

ValueFit::Iterate ValueFit::iterate_at(Vector parameters) const {
    const double bend = 2 * floor_share * scale_;
    Iterate iterate{std::move(parameters)};
    for (const Composition& composition : model_->compositions) {
        const double sum = composition.cost(iterate.parameters);
        const double root = std::sqrt(sum * sum + bend * bend);
        iterate.worths.push_back((sum + root) / 2);
        iterate.derivatives.push_back((1 + sum / root) / 2);
    }
    return iterate;
}

double ValueFit::Iterate::worth(const std::vector<UnitCount>& list) const {
    double sum = 0;
    for (const UnitCount& units : list) sum += units.count * worths[units.composition];
    return sum;
}

double ValueFit::Iterate::log_ratio(const Observation& observation) const {
    return std::log(worth(observation.lists[0]) / worth(observation.lists[1]));
}

double ValueFit::predicted(const Observation& observation) const {
    return logistic(solution_.parameters.back() * solution_.log_ratio(observation));
}

double ValueFit::loss(const Iterate& iterate, const std::vector<Observation>& observations) const {
    double total = 0;
    for (const Observation& observation : observations) {
        const double logit = iterate.parameters.back() * iterate.log_ratio(observation);
        const double softplus = std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit)));
        total += static_cast<double>(observation.result.pairs) *
                 (softplus - observation.score() * logit);
    }
    for (std::size_t at = 0; at < start_.size(); ++at) {
        total += prior_precision_[at] * std::pow(iterate.parameters[at] - start_[at], 2) / 2;
    }
    return total;
}

ValueFit::Moments ValueFit::moments(const std::vector<Observation>& observations,
                                    Matrix matrix) const {
    const std::size_t count = start_.size();
    const double slope = solution_.parameters.back();
    Moments sums{Vector(count), Square(count, Vector(count))};
    SparseVector gradient{Vector(count), {}};
    for (const Observation& observation : observations) {
        const double log_ratio = solution_.log_ratio(observation);
        gradient.clear();
        gradient.add(static_cast<int>(count) - 1, log_ratio);
        for (const Side side : both_sides) {
            const double rate = (side == 0 ? 1 : -1) * slope / worth(observation.lists[side]);
            for (const UnitCount& units : observation.lists[side]) {
                const double each = rate * units.count * solution_.derivatives[units.composition];
                for (const int item : model_->compositions[units.composition].items)
                    gradient.add(item, each);
            }
        }
        const double expected = logistic(slope * log_ratio);
        const auto pairs = static_cast<double>(observation.result.pairs);
        const double residual = pairs * (observation.score() - expected);
        const double weight =
            matrix == Matrix::information ? pairs * expected * (1 - expected) : residual * residual;
        for (const int row : gradient.places) {
            const double amount = gradient.amounts[row];
            Vector& products = sums.products[row];
            sums.gradient[row] += residual * amount;
            for (const int column : gradient.places)
                products[column] += weight * (amount * gradient.amounts[column]);
        }
    }
    return sums;
}

Square ValueFit::constrained_inverse(const Square& information) const {
    Vector anchor(information.size());
    for (const int item : model_->anchor.items) ++anchor[item];
    Square inverse = inverted(information);
    const auto hold = [&](const Vector& weights) {
        const Vector covariance = times(inverse, weights);
        const double variance = dot(covariance, weights);
        if (variance < 1e-12 * scale_ * scale_) return; // it is held already
        for (std::size_t row = 0; row < covariance.size(); ++row) {
            inverse[row] =
                add_scaled(std::move(inverse[row]), covariance, -covariance[row] / variance);
        }
    };
    for (std::size_t item = 0; item < model_->held.size(); ++item) {
        if (!model_->held[item]) continue;
        Vector alone(anchor.size());
        alone[item] = 1;
        hold(alone);
    }
    hold(anchor);
    return inverse;
}

std::pair<double, double> ValueFit::variance_of(const Vector& weights) const {
    const Vector influence = times(inverse_information_, weights);
    double from_prior = 0;
    for (std::size_t at = 0; at < influence.size(); ++at)
        from_prior += prior_precision_[at] * influence[at] * influence[at];
    return {dot(influence, times(score_covariance_, influence)) + from_prior, from_prior};
}

FittedValue ValueFit::value_of(const Composition& composition) const {
    using enum FittedValue::Status;
    Vector weights(start_.size());
    std::vector<int> free;
    for (const int item : composition.items) {
        ++weights[item];
        if (!model_->held[item]) free.push_back(item);
    }
    std::vector<int> anchored = model_->anchor.items;
    std::erase_if(anchored, [&](int item) { return model_->held[item]; });
    if (free.empty() || std::ranges::is_permutation(free, anchored)) {
        const double cost = composition.cost(start_);
        return {held, Estimate{cost, cost, cost}};
    }
    if (std::ranges::any_of(free,
                            [&](int item) { return appearances_[item] < fewest_appearances; })) {
        return {unseen};
    }
    const auto [variance, from_prior] = variance_of(weights);
    if (!slope_is_positive_ || from_prior > 0.1 * variance) return {confounded};
    const double value = composition.cost(solution_.parameters);
    const double half_width = z_for() * std::sqrt(variance);
    return {3 * half_width > std::max(scale_, value) ? uncertain : priced,
            Estimate{value, value - half_width, value + half_width}};
}

} // namespace muster
