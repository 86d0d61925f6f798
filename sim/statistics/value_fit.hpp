#pragma once

#include "sim/statistics/commander_range.hpp"
#include "sim/statistics/linear.hpp"

#include <memory>

// What items are worth, from battles between lists of them. The model is
// logit(score) = slope * (log value(first) - log value(second)), and a list's value is a sum.
namespace muster {

/// A kind of unit: the places of the items that it is made of, and points that no item explains.
struct Composition {
    std::vector<int> items;
    double extra = 0;

    double cost(const Vector& values) const;
};

struct UnitCount {
    int composition = 0;
    int count = 0;
};

/// One match-up, and the first list's half-points in it.
struct Observation {
    PerSide<std::vector<UnitCount>> lists;
    Sums result;
    std::optional<int> set; ///< of the commanders' weights, if they take several in turn

    double score() const {
        return static_cast<double>(result.sum) / static_cast<double>(4 * result.pairs);
    }
};

struct ValueModel {
    std::vector<Composition> compositions;
    /// The items that keep their starting values.
    std::vector<bool> held;
    /// It keeps its starting cost, which sets the scale.
    Composition anchor;
    /// If it is known. Values that are held and wrong would make a fitted slope far too flat.
    std::optional<double> slope;
};

/// What the battles say that something is worth.
struct FittedValue {
    enum class Status : std::uint8_t {
        priced,
        held,       ///< the model fixes its value, so it is not measured
        uncertain,  ///< its interval is too wide to act on
        unseen,     ///< too few battles were played with it
        confounded, ///< the battles cannot tell its worth from that of other items
    };

    Status status = Status::unseen;
    std::optional<Estimate> fair; ///< nothing, if it is unseen or confounded
    std::optional<CommanderRange> range;

    bool usable() const { return status == Status::priced || status == Status::held; }
};

/// A Gauss-Newton fit with step halving. Its errors are the sandwich estimator's, with each
/// observation as a cluster, and with the HC3 correction for few observations.
class ValueFit {
public:
    /// A weighted sum of the items' values, with what its error needs.
    struct Combination {
        double value = 0;
        Vector influence; ///< the inverse information, times the weights
        Vector spread;    ///< the score covariance, times the influence

        void add(const Combination& other, double weight);
    };

    /// The model must outlive the fit. `poll` is called now and then, and may throw to give up.
    ValueFit(
        const ValueModel& model, const std::vector<Observation>& observations, const Vector& start,
        const std::function<void()>& poll = [] {});

    FittedValue value_of(const Composition& composition) const;
    /// These three are only for compositions that have a fair value.
    Combination combination_of(const Composition& composition) const;
    double standard_error(const Combination& combination) const;
    /// The half-width of the composition's interval in standard errors, for so many verdicts.
    double quantile(const Composition& composition, std::int64_t verdicts = 1) const;

    /// Of one unit. It never quite reaches zero, however far the sum of its items falls.
    double worth(int composition) const { return solution_.worths[composition]; }
    double worth(const std::vector<UnitCount>& list) const { return solution_.worth(list); }
    double predicted(const Observation& observation) const;
    double slope() const { return solution_.parameters.back(); }
    /// Of every item, whatever its status.
    Vector values() const { return {solution_.parameters.begin(), solution_.parameters.end() - 1}; }

private:
    /// Values of the parameters, and what follows from them for each composition.
    struct Iterate {
        Vector parameters; ///< the items' values, then the slope
        Vector worths;
        Vector derivatives; ///< of each worth, by the sum of its items

        double worth(const std::vector<UnitCount>& list) const;
        double log_ratio(const Observation& observation) const;
    };
    // These hold Eigen's matrices, so only the source file defines them.
    struct Moments;
    struct Sandwich;

    Iterate iterate_at(Vector parameters) const;
    /// The negative logarithm of the likelihood and the prior.
    double loss(const Iterate& iterate, const std::vector<Observation>& observations) const;
    /// Their products are the information, or the score covariance if its inverse is given.
    Moments moments(const std::vector<Observation>& observations,
                    const Sandwich* sandwich = nullptr) const;
    /// The part of the variance that is the prior's.
    double prior_variance(const Combination& combination) const;
    std::optional<CommanderRange> range_by_set(const Combination& combination) const;
    Combination parameter(std::ptrdiff_t place) const;
    /// Whether the battles show that dearer lists do better, show that they hardly do, or neither.
    FittedValue::Status status_from_slope() const;

    const ValueModel* model_;
    double scale_;
    Vector start_;
    Iterate solution_;
    Vector prior_precision_; ///< a weak prior at the start, which keeps unknowable values finite
    std::shared_ptr<const Sandwich> sandwich_; ///< null if there were too few observations
    std::vector<int> appearances_;             ///< of each item, in the lines of the observed lists
    FittedValue::Status slope_status_ = FittedValue::Status::unseen;
};

} // namespace muster
