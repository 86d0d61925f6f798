#pragma once

#include "sim/lists/list_draw.hpp"
#include "sim/lists/strength_model.hpp"

// A player brings each legal list with a chance in proportion to exp(beta * value), where its value
// for money is its strength less the model's slope times the logarithm of its cost. At a beta of 0
// he picks at random, and the higher it is, the choosier he is.
namespace muster {

struct PooledList {
    Recipe recipe;
    List list;
    double strength = 0;
    std::vector<Entry> payments;
    /// Of the share of all random lists that it stands for.
    double log_weight = 0;
};

/// A sample of that player's lists, by sequential Monte Carlo. Each troop of each faction heads a
/// stratum of its own, so that no troop is lost however little he likes it at some prices.
class ListPool {
public:
    struct Terms {
        int size = 0;
        double spread = 0; ///< how far a list's cost may lie from the model's points, as a share
        std::uint64_t seed = 1;
        int threads = 1;
    };
    /// The player's choice among the pool's lists.
    struct Choice {
        Vector costs;
        Vector values;
        Vector chances;
        double log_mean = 0; ///< of exp(beta * value), over all random lists
    };

    /// The variables and the model must outlive it. Lists are filled at these prices.
    ListPool(const PriceVariables& variables, const StrengthModel& model, const Vector& prices,
             Terms terms);

    /// Equally weighted. It is empty if no legal list was found.
    const std::vector<PooledList>& random() const { return random_; }
    const std::vector<PooledList>& lists() const { return lists_; }
    /// `costs` has every form's.
    Choice choice(double beta, const Vector& costs) const;
    /// Draws the lists again as the player would choose them, and varies them by Metropolis steps.
    void follow(double beta, const Vector& costs);

private:
    /// The recipes whose first choice lies in a range.
    struct Stratum {
        float start = 0;
        float width = 1;
        double points = 0;
        double widest = 0; ///< gap between those and a list's cost, as a share
    };

    std::optional<PooledList> made(const Recipe& recipe, const Stratum& stratum) const;
    /// Moves the stratum's points to what its lists can reach, if need be.
    std::vector<PooledList> draw_stratum(Stratum& stratum, Generator& generator) const;
    double value(const PooledList& pooled, const Vector& costs) const;
    void walk(PooledList& pooled, const Stratum& stratum, double beta, const Vector& costs,
              Generator& generator) const;

    const PriceVariables* variables_;
    const StrengthModel* model_;
    ListDraw draw_;
    Terms terms_;
    Generator keys_;
    std::vector<Stratum> strata_;
    int each_ = 0; ///< the lists of one stratum
    std::vector<PooledList> random_;
    std::vector<PooledList> lists_;
};

/// So many places, each as often as its chance says, by systematic resampling.
std::vector<int> resampled(std::span<const double> chances, int count, Generator& generator);

} // namespace muster
