#include "sim/stats/value_fit.hpp"

#include "sim/stats/fits.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr int most_fit_steps = 30;
constexpr double usual_slope = 4;
/// As shares of the anchor's cost: where a unit's worth levels off, and the prior's deviation.
constexpr double floor_share = 0.02;
constexpr double prior_reach = 3;
/// Below these, a sandwich error is itself too rough to trust.
constexpr int fewest_sightings = 30;
constexpr int trials_for_each_good = 10;

/// Few of a vector's places are set in any one observation.
struct Sparse {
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
      sightings_(start.size()) {
    for (const double value : start) {
        prior_.push_back(std::pow(prior_reach * std::max(scale_, std::abs(value)), -2));
    }
    start_.push_back(usual_slope);
    prior_.push_back(std::pow(prior_reach * usual_slope, -2));
    point_ = start_;
    for (int step = 0;; ++step) {
        Moments now = moments(observations);
        leeway_ = leeway(now.information);
        scatter_ = std::move(now.scatter);
        const Vector way = times(leeway_, now.pull);
        if (step == most_fit_steps || dot(way, now.pull) < 1e-3) break;
        point_ = descended(point_, way, [&](const Vector& at) { return misfit(at, observations); });
    }
    for (const Observation& observation : observations) {
        for (const auto& list : observation.lists) {
            for (const UnitCount& units : list) {
                for (const int item : model.compositions[units.composition].items)
                    ++sightings_[item];
            }
        }
    }
    if (std::ssize(observations) < trials_for_each_good * std::ssize(point_))
        sightings_.assign(start.size(), 0);
    Vector slope(point_.size());
    slope.back() = 1;
    telling_ = point_.back() > 2 * z_for() * std::sqrt(variance_of(slope).first);
}

std::pair<double, double> ValueFit::worth_at(const Vector& point, int composition) const {
    const double sum = model_->compositions[composition].cost(point);
    const double bend = 2 * floor_share * scale_;
    const double root = std::sqrt(sum * sum + bend * bend);
    return {(sum + root) / 2, (1 + sum / root) / 2};
}

double ValueFit::worth_at(const Vector& point, const std::vector<UnitCount>& list) const {
    double sum = 0;
    for (const UnitCount& units : list)
        sum += units.count * worth_at(point, units.composition).first;
    return sum;
}

double ValueFit::lead_at(const Vector& point, const Observation& observation) const {
    return std::log(worth_at(point, observation.lists[0]) / worth_at(point, observation.lists[1]));
}

double ValueFit::predicted(const Observation& observation) const {
    return logistic(point_.back() * lead_at(point_, observation));
}

double ValueFit::misfit(const Vector& point, const std::vector<Observation>& observations) const {
    double total = 0;
    for (const Observation& observation : observations) {
        const double odds = point.back() * lead_at(point, observation);
        const double soft = std::max(odds, 0.0) + std::log1p(std::exp(-std::abs(odds)));
        total +=
            static_cast<double>(observation.result.pairs) * (soft - observation.score() * odds);
    }
    for (std::size_t at = 0; at < point.size(); ++at) {
        total += prior_[at] * std::pow(point[at] - start_[at], 2) / 2;
    }
    return total;
}

ValueFit::Moments ValueFit::moments(const std::vector<Observation>& observations) const {
    const std::size_t count = point_.size();
    Moments sums{Vector(count), Square(count, Vector(count)), Square(count, Vector(count))};
    Sparse gradient{Vector(count), {}};
    for (const Observation& observation : observations) {
        gradient.clear();
        gradient.add(static_cast<int>(count) - 1, lead_at(point_, observation));
        for (const Side side : both_sides) {
            const double rate =
                (side == 0 ? 1 : -1) * point_.back() / worth(observation.lists[side]);
            for (const UnitCount& units : observation.lists[side]) {
                const double each = rate * units.count * worth_at(point_, units.composition).second;
                for (const int item : model_->compositions[units.composition].items)
                    gradient.add(item, each);
            }
        }
        const double expected = predicted(observation);
        const auto pairs = static_cast<double>(observation.result.pairs);
        const double surprise = pairs * (observation.score() - expected);
        const double weight = pairs * expected * (1 - expected);
        for (const int row : gradient.places) {
            sums.pull[row] += surprise * gradient.amounts[row];
            for (const int column : gradient.places) {
                const double product = gradient.amounts[row] * gradient.amounts[column];
                sums.information[row][column] += weight * product;
                sums.scatter[row][column] += surprise * surprise * product;
            }
        }
    }
    for (std::size_t at = 0; at < count; ++at) {
        sums.pull[at] -= prior_[at] * (point_[at] - start_[at]);
        sums.information[at][at] += prior_[at];
    }
    return sums;
}

Square ValueFit::leeway(const Square& information) const {
    Vector anchor(information.size());
    for (const int item : model_->anchor.items) ++anchor[item];
    Square inverse = inverted(information);
    const auto hold = [&](const Vector& weights) {
        const Vector tied = times(inverse, weights);
        const double variance = dot(tied, weights);
        if (variance < 1e-12 * scale_ * scale_) return; // it is held already
        for (std::size_t row = 0; row < tied.size(); ++row) {
            inverse[row] = moved(std::move(inverse[row]), tied, -tied[row] / variance);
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
    const Vector reach = times(leeway_, weights);
    double guessed = 0;
    for (std::size_t at = 0; at < reach.size(); ++at) guessed += prior_[at] * reach[at] * reach[at];
    return {dot(reach, times(scatter_, reach)) + guessed, guessed};
}

FittedValue ValueFit::value_of(const Composition& composition) const {
    using enum FittedValue::Status;
    Vector weights(point_.size());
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
    if (std::ranges::any_of(free, [&](int item) { return sightings_[item] < fewest_sightings; })) {
        return {unseen};
    }
    const auto [variance, guessed] = variance_of(weights);
    if (!telling_ || guessed > 0.1 * variance) return {confounded};
    const double value = composition.cost(point_);
    const double reach = z_for() * std::sqrt(variance);
    return {3 * reach > std::max(scale_, value) ? uncertain : priced,
            Estimate{value, value - reach, value + reach}};
}

} // namespace muster
