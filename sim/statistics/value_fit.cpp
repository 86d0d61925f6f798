#include "sim/statistics/value_fit.hpp"

#include "sim/statistics/fits.hpp"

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
constexpr double most_leverage = 0.9;
/// Appearances differ in weight, so an error rests on about one in so many.
constexpr int appearances_for_a_sample = 3;

/// One observation touches only a few of the parameters.
struct SparseVector {
    Vector amounts;
    std::vector<int> places;

    void add(int place, double amount) {
        if (std::ranges::find(places, place) == places.end()) places.push_back(place);
        amounts[place] += amount;
    }
    double quadratic_form(const Square& matrix) const {
        double sum = 0;
        for (const int row : places) {
            for (const int column : places)
                sum += amounts[row] * matrix[row][column] * amounts[column];
        }
        return sum;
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
                   const Vector& start, const std::function<void()>& poll)
    : model_(&model), scale_(std::max(model.anchor.cost(start), 1.0)), start_(start),
      appearances_(start.size()) {
    for (const double value : start) {
        prior_precision_.push_back(
            std::pow(prior_deviation * std::max(scale_, std::abs(value)), -2));
    }
    start_.push_back(model.slope.value_or(usual_slope));
    prior_precision_.push_back(std::pow(prior_deviation * usual_slope, -2));
    solution_ = iterate_at(start_);
    if (std::ssize(observations) < observations_for_each_item * std::ssize(start_)) return;
    for (int step = 0;; ++step) {
        poll();
        auto [gradient, information, by_set] = moments(observations, Matrix::information);
        for (std::size_t at = 0; at < start_.size(); ++at) {
            gradient[at] -= prior_precision_[at] * (solution_.parameters[at] - start_[at]);
            information[at][at] += prior_precision_[at];
        }
        inverse_information_ = constrained_inverse(information, poll);
        const Vector direction = times(inverse_information_, gradient);
        if (step == most_fit_steps || dot(direction, gradient) < 1e-3) break;
        solution_ = iterate_at(line_search(solution_.parameters, direction, [&](const Vector& at) {
            return loss(iterate_at(at), observations);
        }));
    }
    const Moments sums = moments(observations, Matrix::score_covariance);
    const Square& score_covariance = sums.products;
    gradients_by_set_ = sums.gradients_by_set;
    for (const Vector& row : inverse_information_) {
        poll();
        spreads_.push_back(times(score_covariance, row));
    }
    for (const Observation& observation : observations) {
        for (const auto& list : observation.lists) {
            for (const UnitCount& units : list) {
                for (const int item : model.compositions[units.composition].items)
                    ++appearances_[item];
            }
        }
    }
    slope_status_ = status_from_slope();
}

FittedValue::Status ValueFit::status_from_slope() const {
    using enum FittedValue::Status;
    const Combination slope = parameter(start_.size() - 1);
    const double margin = 2 * z_for() * standard_error(slope);
    if (slope.value > margin) return priced;
    return slope.value + margin < usual_slope / 2 ? confounded : unseen;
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
        total += static_cast<double>(observation.result.pairs) *
                 (softplus(logit) - observation.score() * logit);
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
        double weight = pairs * expected * (1 - expected);
        if (matrix == Matrix::score_covariance) {
            const double leverage = weight * gradient.quadratic_form(inverse_information_);
            weight = std::pow(residual / (1 - std::min(leverage, most_leverage)), 2);
        }
        if (observation.set) {
            Vector& own = sums.gradients_by_set[*observation.set];
            own.resize(count);
            for (const int row : gradient.places) own[row] += residual * gradient.amounts[row];
        }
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

Square ValueFit::constrained_inverse(const Square& information,
                                     const std::function<void()>& poll) const {
    Vector anchor(information.size());
    for (const int item : model_->anchor.items) ++anchor[item];
    Square inverse = inverted(information, poll);
    const auto hold = [&](const Vector& weights) {
        const Vector covariance = times(inverse, weights);
        const double variance = dot(covariance, weights);
        if (variance < 1e-12 * scale_ * scale_) return; // it is held already
        for (std::size_t row = 0; row < covariance.size(); ++row) {
            inverse[row] =
                add_scaled(std::move(inverse[row]), covariance, -covariance[row] / variance);
        }
    };
    for (std::size_t item = 0; item < anchor.size(); ++item) {
        const bool is_slope = item + 1 == anchor.size();
        if (is_slope ? !model_->slope : !model_->held[item]) continue;
        Vector alone(anchor.size());
        alone[item] = 1;
        hold(alone);
    }
    hold(anchor);
    return inverse;
}

void ValueFit::Combination::add(const Combination& other, double weight) {
    value += weight * other.value;
    influence.resize(other.influence.size());
    spread.resize(other.spread.size());
    influence = add_scaled(std::move(influence), other.influence, weight);
    spread = add_scaled(std::move(spread), other.spread, weight);
}

ValueFit::Combination ValueFit::parameter(std::size_t place) const {
    return {solution_.parameters[place], inverse_information_[place], spreads_[place]};
}

ValueFit::Combination ValueFit::combination_of(const Composition& composition) const {
    Combination sum{composition.extra};
    for (const int item : composition.items) sum.add(parameter(item), 1);
    return sum;
}

double ValueFit::prior_variance(const Combination& combination) const {
    double variance = 0;
    for (std::size_t at = 0; at < combination.influence.size(); ++at)
        variance += prior_precision_[at] * std::pow(combination.influence[at], 2);
    return variance;
}

double ValueFit::standard_error(const Combination& combination) const {
    return std::sqrt(std::max(dot(combination.influence, combination.spread), 0.0) +
                     prior_variance(combination));
}

/// A set's own value is one Newton step from the common one, on its share of the observations.
std::optional<CommanderRange> ValueFit::range_by_set(const Combination& combination) const {
    if (std::ranges::any_of(gradients_by_set_, &Vector::empty)) return std::nullopt;
    std::array<double, set_count> values{};
    std::ranges::transform(gradients_by_set_, values.begin(), [&](const Vector& gradient) {
        return combination.value + set_count * dot(combination.influence, gradient);
    });
    return range_among(values, combination.value,
                       set_count * std::max(dot(combination.influence, combination.spread), 0.0));
}

double ValueFit::quantile(const Composition& composition, std::int64_t verdicts) const {
    int fewest = std::numeric_limits<int>::max();
    for (const int item : composition.items) fewest = std::min(fewest, appearances_[item]);
    return t_for(std::max(fewest, fewest_appearances) / appearances_for_a_sample, verdicts);
}

FittedValue ValueFit::value_of(const Composition& composition) const {
    using enum FittedValue::Status;
    std::vector<int> free = composition.items;
    std::erase_if(free, [&](int item) { return model_->held[item]; });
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
    if (slope_status_ != priced) return {slope_status_};
    const Combination sum = combination_of(composition);
    const double error = standard_error(sum);
    // With few battles the prior is some of the error. It is nearly all only if no number would do.
    if (prior_variance(sum) > 0.9 * error * error) return {confounded};
    const double value = sum.value;
    const double half_width = quantile(composition) * error;
    return {3 * half_width > std::max(scale_, value) ? uncertain : priced,
            Estimate{value, value - half_width, value + half_width}, range_by_set(sum)};
}

} // namespace muster
