#include "sim/lists/pricing/price_solver.hpp"

#include <utility>

namespace muster {
namespace {

constexpr int most_solver_steps = 8;
constexpr int most_stages = 14;
/// A player cannot tell lists apart whose scores differ by under a quarter of a percentage point.
constexpr double most_beta = 100;
/// A step that changes the cost of a typical list by less than this share ends the search.
constexpr double settled_share = 2e-4;
/// An item that the player has given up has no curvature, so it is lent this share of that in the
/// random lists.
constexpr double newton_damping = 0.01;
constexpr double least_damping = 1e-6;
/// A whole price lies no further than this from the fair one, or another run would call it wrong.
constexpr double widest_rounding = 0.8;
/// Unless free prices make up this share of the scale, the others settle it.
constexpr double least_free_share = 0.75;

} // namespace

LinearCost PriceScale::typical_ratio(const Vector& prices) const {
    auto ranked = transformed(costs_, [](const auto& entry) { return &entry; });
    std::ranges::stable_sort(
        ranked, {}, [&](const auto* entry) { return entry->first.at(prices) / entry->second; });
    const std::size_t trimmed = (ranked.size() + 1) / 4;
    const std::span middle = std::span{ranked}.subspan(trimmed, ranked.size() - 2 * trimmed);
    LinearCost mean;
    for (const auto* entry : middle) {
        const double factor = 1 / entry->second / static_cast<double>(middle.size());
        mean.constant += factor * entry->first.constant;
        for (const auto& [item, weight] : entry->first.weights)
            add_entry(mean.weights, item, static_cast<float>(factor * weight));
    }
    return mean;
}

PriceSolver::PriceSolver(const PriceVariables& variables, const StrengthModel& model,
                         const SolverTerms& terms, ListPool& pool, Vector prices)
    : variables_(variables), model_(model), terms_(terms), pool_(pool), prices_(std::move(prices)),
      size_(prices_.size()), free_(terms.free), random_squares_(size_) {
    const Vector costs = variables.costs(prices_);
    for (const PooledList& pooled : pool.random()) {
        const double cost = variables.space().cost(pooled.list, {.costs = costs});
        for (const auto& [item, times] : pooled.payments)
            random_squares_[item] += std::pow(times / cost, 2) * std::exp(pooled.log_weight);
    }
    for (std::size_t item = 0; item < size_; ++item) {
        if (random_squares_[item] == 0) free_[item] = 0;
    }
    solve();
}

double PriceSolver::objective(const Vector& prices) const {
    const Vector costs = variables_.costs(prices);
    double logs = 0;
    for (const PooledList& pooled : pool_.random())
        logs += std::log(variables_.space().cost(pooled.list, {.costs = costs}));
    return pool_.choice(beta_, costs).log_mean / beta_ +
           model_.slope() * logs / static_cast<double>(pool_.random().size());
}

PriceSolver::Moments PriceSolver::moments_of(const ListPool::Choice& choice) const {
    Moments moments{Vector(size_), Vector(size_ * size_)};
    for (std::size_t at = 0; const PooledList& pooled : pool_.lists()) {
        for (const auto& [item, times] : pooled.payments) {
            const double amount = choice.chances[at] * times / choice.costs[at];
            moments.means[item] += amount;
            for (const Entry& other : pooled.payments)
                moments.covariance[item * size_ + other.index] +=
                    amount * other.value / choice.costs[at];
        }
        ++at;
    }
    for (std::size_t row = 0; row < size_; ++row) {
        for (std::size_t column = 0; column < size_; ++column)
            moments.covariance[row * size_ + column] -= moments.means[row] * moments.means[column];
    }
    return moments;
}

Vector PriceSolver::keep_scale() {
    Vector gradient(size_);
    const LinearCost ratio = terms_.scale.typical_ratio(prices_);
    for (const auto& [item, weight] : ratio.weights) gradient[item] = free_[item] != 0 ? weight : 0;
    const double moving = dot(gradient, prices_);
    if (terms_.scale.empty() || moving < least_free_share * ratio.at(prices_)) return Vector(size_);
    const double factor = 1 + (1 - ratio.at(prices_)) / moving;
    for (std::size_t item = 0; item < size_; ++item) prices_[item] *= free_[item] != 0 ? factor : 1;
    return gradient;
}

Vector PriceSolver::curvature(Vector covariance, const std::vector<char>& moving,
                              double damping) const {
    for (std::size_t row = 0; row < size_; ++row) {
        for (std::size_t column = 0; column < size_; ++column) {
            double& entry = covariance[row * size_ + column];
            // Scaling all prices alike changes nothing, so that direction is given curvature.
            entry += scale_gradient_[row] * scale_gradient_[column];
            if (moving[row] == 0 || moving[column] == 0) entry = 0;
        }
        covariance[row * (size_ + 1)] += moving[row] != 0 ? damping * random_squares_[row] : 1;
    }
    return covariance;
}

Vector PriceSolver::newton_step() const {
    const Vector costs = variables_.costs(prices_);
    Moments moments = moments_of(pool_.choice(beta_, costs));
    Vector excess = moments.means; // of the player's spending, over that at random
    for (const PooledList& pooled : pool_.random()) {
        const double share =
            std::exp(pooled.log_weight) / variables_.space().cost(pooled.list, {.costs = costs});
        for (const auto& [item, times] : pooled.payments) excess[item] -= times * share;
    }
    std::vector<char> moving = free_;
    Vector normal = scale_gradient_;
    for (std::size_t item = 0; item < size_; ++item) {
        if (prices_[item] <= terms_.least[item] && excess[item] < 0) moving[item] = 0;
        if (moving[item] == 0) excess[item] = normal[item] = 0;
        excess[item] /= beta_ * model_.slope();
    }
    const Vector matrix = curvature(std::move(moments.covariance), moving, newton_damping);
    Vector step = solve_positive(matrix, excess);
    if (dot(normal, normal) == 0) return step;
    const Vector across = solve_positive(matrix, normal);
    return add_scaled(step, across, -dot(normal, step) / dot(normal, across));
}

void PriceSolver::solve() {
    const auto bounded = [&](Vector prices) {
        for (std::size_t item = 0; item < size_; ++item) {
            if (free_[item] != 0) prices[item] = std::max(prices[item], terms_.least[item]);
        }
        return prices;
    };
    for (int steps = 0; steps < most_solver_steps; ++steps) {
        scale_gradient_ = keep_scale();
        const Vector step = newton_step();
        const Vector before =
            std::exchange(prices_, bounded(line_search(prices_, step, [&](const Vector& prices) {
                              return objective(bounded(prices));
                          })));
        double squares = 0;
        for (std::size_t item = 0; item < size_; ++item)
            squares += std::pow(prices_[item] - before[item], 2) * random_squares_[item];
        if (std::sqrt(squares) < settled_share) break;
    }
    scale_gradient_ = keep_scale();
}

void PriceSolver::solve_for_best_of(int lists) {
    // The relative entropy of the best of so many draws, from one draw.
    const double wanted = std::log(lists) - 1 + 1.0 / lists;
    for (int stage = 0, settled = 0; lists > 1 && stage < most_stages && settled < 2; ++stage) {
        if (stage > 0) pool_.follow(beta_, variables_.costs(prices_));
        const ListPool::Choice now = choice();
        const double mean = dot(now.chances, now.values);
        double variance = std::numeric_limits<double>::min();
        for (std::size_t at = 0; at < now.values.size(); ++at)
            variance += now.chances[at] * std::pow(now.values[at] - mean, 2);
        const double entropy = beta_ * mean - now.log_mean;
        // The entropy grows by beta times the variance. A step of over one deviation would leave
        // few of the pool's lists with any chance.
        const double aim = std::sqrt(
            std::max(beta_ * beta_ + 2 * (wanted - entropy) / variance, beta_ * beta_ / 4));
        const double next = std::min({aim, beta_ + 1 / std::sqrt(variance), most_beta});
        settled += std::abs(next / beta_ - 1) < 0.1 ? 1 : 0;
        beta_ = next;
        solve();
    }
}

Vector PriceSolver::whole_prices() const {
    constexpr int most_sweeps = 3;
    constexpr std::size_t most_items = 300;
    Vector whole = transformed(prices_, [](double price) { return std::round(price); });
    if (beta_ == least_beta || size_ > most_items) return whole;
    double least = objective(whole);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        for (std::size_t item = 0; item < size_; ++item) {
            Vector other = whole;
            other[item] += whole[item] < prices_[item] ? 1 : -1;
            if (free_[item] == 0 || std::abs(other[item] - prices_[item]) > widest_rounding)
                continue;
            if (const double then = objective(other); then < least) {
                least = then;
                whole = std::move(other);
            }
        }
    }
    return whole;
}

Posterior PriceSolver::posterior() const {
    const ListPool::Choice now = choice();
    Moments moments = moments_of(now);
    // The covariance of each item's share with the gradient of a list's value.
    const std::size_t terms = model_.posterior().means.size();
    Vector mixed(size_ * terms);
    Vector mean_terms(terms);
    for (std::size_t at = 0; const PooledList& pooled : pool_.lists()) {
        std::vector<Entry> gradient = model_.terms_of(pooled.list);
        for (const auto& [place, weight] : StrengthModel::slope_terms())
            gradient.push_back(
                {place, static_cast<float>(-weight * std::log(now.costs[at] / model_.points()))});
        for (const auto& [place, value] : gradient) {
            mean_terms[place] += now.chances[at] * value;
            for (const auto& [item, times] : pooled.payments)
                mixed[item * terms + place] += now.chances[at] * value * times / now.costs[at];
        }
        ++at;
    }
    for (std::size_t item = 0; item < size_; ++item) {
        for (std::size_t place = 0; place < terms; ++place) {
            double& entry = mixed[item * terms + place];
            entry = free_[item] != 0
                        ? (entry - moments.means[item] * mean_terms[place]) / model_.slope()
                        : 0;
        }
    }
    Vector inverse = inverse_of(curvature(std::move(moments.covariance), free_, least_damping));
    const Vector across = product(inverse, scale_gradient_, 1);
    const double length = dot(across, scale_gradient_);
    for (std::size_t row = 0; length > 0 && row < size_; ++row) {
        for (std::size_t column = 0; column < size_; ++column)
            inverse[row * size_ + column] -= across[row] * across[column] / length;
    }
    return model_.posterior().of_functions(
        product(inverse, mixed, static_cast<std::ptrdiff_t>(terms)), prices_);
}

} // namespace muster
