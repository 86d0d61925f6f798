#pragma once

#include "sim/lists/pricing/list_pool.hpp"

// Prices are fair when the player of a `ListPool` spends as much on each item as one who picks at
// random: a logit equilibrium. They minimise log(mean(exp(beta * value))) / beta - mean(value),
// which is nearly convex. As beta falls to 0 that is a regression on random lists, and as it grows
// it is the smallest exploit.
namespace muster {

/// What sets the scale of prices: the typical one of some costs keeps its price.
class PriceScale {
public:
    void add(LinearCost cost, double price) { costs_.emplace_back(std::move(cost), price); }
    bool empty() const { return costs_.empty(); }
    /// The mean ratio of cost to price, over the half of them whose ratios lie in the middle here.
    LinearCost typical_ratio(const Vector& prices) const;

private:
    std::vector<std::pair<LinearCost, double>> costs_;
};

struct SolverTerms {
    std::vector<char> free; ///< by item: whether its price may move
    Vector least;           ///< by item
    PriceScale scale;       ///< it is ignored if prices that are not free settle the scale
};

class PriceSolver {
public:
    /// The player then picks all but at random.
    static constexpr double least_beta = 0.01;

    /// All that it is given must outlive it. The search starts at `prices`.
    PriceSolver(const PriceVariables& variables, const StrengthModel& model,
                const SolverTerms& terms, ListPool& pool, Vector prices);

    /// Makes the player choosier, and keeps the prices fair, until his choice tells as much about
    /// a list as being the best of so many would.
    void solve_for_best_of(int lists);

    const Vector& prices() const { return prices_; }
    /// Each rounded up or down, whichever leaves the player less to exploit.
    Vector whole_prices() const;
    ListPool::Choice choice() const { return pool_.choice(beta_, variables_.costs(prices_)); }
    /// The prices, with the errors that the model's errors give them, by the delta method.
    Posterior posterior() const;

private:
    /// Of each item's share of a list's cost, for each point of its price.
    struct Moments {
        Vector means;
        Vector covariance;
    };

    double objective(const Vector& prices) const;
    Moments moments_of(const ListPool::Choice& choice) const;
    /// Puts the prices on their scale, and returns the gradient of what must then stay at 1. That
    /// is all zeros if nothing need.
    Vector keep_scale();
    /// The covariance, made invertible. An item that may not move has only its diagonal.
    Vector curvature(Vector covariance, const std::vector<char>& moving, double damping) const;
    /// It keeps the scale, and leaves alone a price that can fall no further.
    Vector newton_step() const;
    /// By Newton's method, at the present beta.
    void solve();

    const PriceVariables& variables_;
    const StrengthModel& model_;
    const SolverTerms& terms_;
    ListPool& pool_;
    Vector prices_;
    std::size_t size_;
    double beta_ = least_beta;
    std::vector<char> free_; ///< and paid by some random list
    Vector random_squares_;  ///< the mean square of each item's share, in the random lists
    Vector scale_gradient_;
};

} // namespace muster
