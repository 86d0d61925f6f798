#include "sim/statistics/value_fit.hpp"

#include "sim/statistics/fits.hpp"
#include "sim/statistics/matrix.hpp"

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
    double quadratic_form(const Matrix& matrix) const {
        double sum = 0;
        for (const int row : places) {
            for (const int column : places)
                sum += amounts[row] * matrix(row, column) * amounts[column];
        }
        return sum;
    }
    void clear() {
        for (const int place : places) amounts[place] = 0;
        places.clear();
    }
};

/// Solves for a change of the parameters that the model allows. Those that it holds have no part in
/// the system, and a Lagrange multiplier, in one more row, keeps the anchor's cost.
class ConstrainedSolver {
public:
    ConstrainedSolver(const Matrix& information, const ValueModel& model) : held_(model.held) {
        const Eigen::Index count = information.rows();
        held_.push_back(model.slope.has_value());
        Matrix system = Matrix::Zero(count + 1, count + 1);
        for (Eigen::Index column = 0; column < count; ++column) {
            for (Eigen::Index row = 0; row < count; ++row) {
                if (row == column || (!held_[row] && !held_[column]))
                    system(row, column) = information(row, column);
            }
        }
        system(count, count) = 1; // unless the anchor has an item that can move
        for (const int item : model.anchor.items) {
            if (held_[item]) continue;
            system(count, item) = ++system(item, count);
            system(count, count) = 0;
        }
        factors_.compute(system);
    }

    Matrix solve(const Matrix& right) const {
        Matrix padded = Matrix::Zero(right.rows() + 1, right.cols());
        for (Eigen::Index row = 0; row < right.rows(); ++row) {
            if (!held_[row]) padded.row(row) = right.row(row);
        }
        return Matrix{factors_.solve(padded)}.topRows(right.rows());
    }

private:
    std::vector<bool> held_;
    Factors factors_;
};

/// Replaces a few columns at a time, so that a large fit soon hears of an interruption.
void map_columns(Matrix& matrix, const std::function<Matrix(const Matrix&)>& map,
                 const std::function<void()>& poll) {
    constexpr Eigen::Index most = 32;
    for (Eigen::Index first = 0; first < matrix.cols(); first += most) {
        poll();
        auto columns = matrix.middleCols(first, std::min(most, matrix.cols() - first));
        columns = map(columns);
    }
}

} // namespace

/// Sums over the observations of each one's gradient, and of that gradient's outer product.
struct ValueFit::Moments {
    Vector gradient;
    Matrix products;
    std::array<Vector, set_count> gradients_by_set; ///< empty if the observations name no sets
};

/// What the errors are made of.
struct ValueFit::Sandwich {
    Matrix inverse_information; ///< within the changes that the model allows
    Matrix spreads;             ///< the score covariance, times that
    std::array<Vector, set_count> gradients_by_set;
};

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
    const auto sandwich = std::make_shared<Sandwich>();
    for (int step = 0;; ++step) {
        poll();
        auto [gradient, information, by_set] = moments(observations);
        for (Eigen::Index at = 0; at < information.rows(); ++at) {
            gradient[at] -= prior_precision_[at] * (solution_.parameters[at] - start_[at]);
            information(at, at) += prior_precision_[at];
        }
        const ConstrainedSolver solver{information, model};
        const Vector direction = column_in(solver.solve(as_matrix(gradient)));
        if (step == most_fit_steps || dot(direction, gradient) < 1e-3) {
            sandwich->inverse_information.setIdentity(information.rows(), information.cols());
            map_columns(
                sandwich->inverse_information,
                [&](const Matrix& columns) { return solver.solve(columns); }, poll);
            break;
        }
        solution_ = iterate_at(line_search(solution_.parameters, direction, [&](const Vector& at) {
            return loss(iterate_at(at), observations);
        }));
    }
    const Moments scores = moments(observations, sandwich.get());
    sandwich->gradients_by_set = scores.gradients_by_set;
    sandwich->spreads = sandwich->inverse_information;
    map_columns(
        sandwich->spreads, [&](const Matrix& columns) { return Matrix{scores.products * columns}; },
        poll);
    sandwich_ = sandwich;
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
    const Combination slope = parameter(std::ssize(start_) - 1);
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
                                    const Sandwich* sandwich) const {
    const Eigen::Index count = std::ssize(start_);
    const double slope = solution_.parameters.back();
    Moments sums{Vector(count), Matrix::Zero(count, count)};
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
        if (sandwich != nullptr) {
            const double leverage = weight * gradient.quadratic_form(sandwich->inverse_information);
            weight = std::pow(residual / (1 - std::min(leverage, most_leverage)), 2);
        }
        if (observation.set) {
            Vector& own = sums.gradients_by_set[*observation.set];
            own.resize(count);
            for (const int row : gradient.places) own[row] += residual * gradient.amounts[row];
        }
        for (const int column : gradient.places) {
            const double amount = gradient.amounts[column];
            sums.gradient[column] += residual * amount;
            for (const int row : gradient.places)
                sums.products(row, column) += weight * (amount * gradient.amounts[row]);
        }
    }
    return sums;
}

void ValueFit::Combination::add(const Combination& other, double weight) {
    value += weight * other.value;
    influence.resize(other.influence.size());
    spread.resize(other.spread.size());
    influence = add_scaled(std::move(influence), other.influence, weight);
    spread = add_scaled(std::move(spread), other.spread, weight);
}

ValueFit::Combination ValueFit::parameter(std::ptrdiff_t place) const {
    return {solution_.parameters[place], column_in(sandwich_->inverse_information, place),
            column_in(sandwich_->spreads, place)};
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
    if (std::ranges::any_of(sandwich_->gradients_by_set, &Vector::empty)) return std::nullopt;
    std::array<double, set_count> values{};
    std::ranges::transform(
        sandwich_->gradients_by_set, values.begin(), [&](const Vector& gradient) {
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
