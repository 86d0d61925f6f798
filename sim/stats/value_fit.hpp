#pragma once

#include "sim/stats/estimate.hpp"
#include "sim/stats/linear.hpp"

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
};

/// What the battles say that something is worth.
struct FittedValue {
    enum class Status : std::uint8_t {
        priced,
        held,       ///< the model fixes its value, so it is not measured
        uncertain,  ///< its interval is too wide to act on
        unseen,     ///< it was in too few lists
        confounded, ///< the battles cannot tell its worth from that of other items
    };

    Status status = Status::unseen;
    std::optional<Estimate> fair; ///< nothing, if it is unseen or confounded

    bool usable() const { return status == Status::priced || status == Status::held; }
};

/// A Gauss-Newton fit with step halving. Its errors are the sandwich estimator's, with each
/// observation as a cluster.
class ValueFit {
public:
    /// The model must outlive the fit.
    ValueFit(const ValueModel& model, const std::vector<Observation>& observations,
             const Vector& start);

    FittedValue value_of(const Composition& composition) const;
    /// Of one unit. It never quite reaches zero, however far the sum of its items falls.
    double worth(int composition) const { return solution_.worths[composition]; }
    double worth(const std::vector<UnitCount>& list) const { return solution_.worth(list); }
    double predicted(const Observation& observation) const;

private:
    /// Values of the parameters, and what follows from them for each composition.
    struct Iterate {
        Vector parameters; ///< the items' values, then the slope
        Vector worths;
        Vector derivatives; ///< of each worth, by the sum of its items

        double worth(const std::vector<UnitCount>& list) const;
        double log_ratio(const Observation& observation) const;
    };
    /// Sums over the observations of each one's gradient, and of that gradient's outer product.
    struct Moments {
        Vector gradient;
        Square products;
    };
    /// What the outer products are weighted to give.
    enum class Matrix : std::uint8_t { information, score_covariance };

    Iterate iterate_at(Vector parameters) const;
    /// The negative logarithm of the likelihood and the prior.
    double loss(const Iterate& iterate, const std::vector<Observation>& observations) const;
    Moments moments(const std::vector<Observation>& observations, Matrix matrix) const;
    /// The inverse of the information, within the changes that the model allows.
    Square constrained_inverse(const Square& information) const;
    /// The variance of a weighted sum of the parameters, and how much of it is the prior's.
    std::pair<double, double> variance_of(const Vector& weights) const;

    const ValueModel* model_;
    double scale_;
    Vector start_;
    Iterate solution_;
    Vector prior_precision_; ///< a weak prior at the start, which keeps unknowable values finite
    Square inverse_information_;
    Square score_covariance_;
    std::vector<int> appearances_;   ///< of each item, in the lines of the observed lists
    bool slope_is_positive_ = false; ///< dearer lists surely do better
};

} // namespace muster
