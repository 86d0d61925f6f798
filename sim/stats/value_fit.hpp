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
        held,       ///< by the model, and not measured
        uncertain,  ///< its interval is too wide to act on
        unseen,     ///< it was in too few lists
        confounded, ///< the battles cannot tell its worth from that of other items
    };

    Status status = Status::unseen;
    std::optional<Estimate> fair; ///< nothing, if it is unseen or confounded

    bool usable() const { return status == Status::priced || status == Status::held; }
};

/// Gauss-Newton with step halving, and sandwich errors with each observation as a cluster.
class ValueFit {
public:
    /// The model must outlive the fit.
    ValueFit(const ValueModel& model, const std::vector<Observation>& observations,
             const Vector& start);

    FittedValue value_of(const Composition& composition) const;
    /// Of one unit. It never quite reaches zero, however far the sum of its items falls.
    double worth(int composition) const { return worth_at(point_, composition).first; }
    double worth(const std::vector<UnitCount>& list) const { return worth_at(point_, list); }
    double predicted(const Observation& observation) const;

private:
    struct Moments {
        Vector pull;
        Square information;
        Square scatter;
    };

    /// The worth, and how fast it grows with the sum.
    std::pair<double, double> worth_at(const Vector& point, int composition) const;
    double worth_at(const Vector& point, const std::vector<UnitCount>& list) const;
    double lead_at(const Vector& point, const Observation& observation) const;
    double misfit(const Vector& point, const std::vector<Observation>& observations) const;
    Moments moments(const std::vector<Observation>& observations) const;
    /// The inverse of the information, within the changes that the model allows.
    Square leeway(const Square& information) const;
    /// The variance of a weighted sum of the point's parts, and how much of it is the prior's.
    std::pair<double, double> variance_of(const Vector& weights) const;

    const ValueModel* model_;
    double scale_;
    Vector start_; ///< the items' values, then the slope
    Vector point_;
    Vector prior_; ///< a faint pull toward the start, which keeps unknowable values finite
    Square leeway_;
    Square scatter_;
    std::vector<int> sightings_;
    bool telling_ = false; ///< dearer lists surely do better
};

} // namespace muster
