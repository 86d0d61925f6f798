#include "sim/lists/pricing/move_costs.hpp"

namespace muster {
namespace {

/// The cost of moving a price by as much as itself. A part is a smaller share of a list than a
/// troop, so its price has less pull, and must be held back less.
constexpr double troop_move_cost = 0.15;
constexpr double part_move_cost = 0.03;
constexpr double drift_weight = 3;
/// A troop that was far off counts as no more than this share toward the drift.
constexpr double largest_drift = 0.25;
/// So much drift, in typical prices, is only that of one troop which was mispriced.
constexpr double free_drift = 0.35;

} // namespace

MoveCosts::MoveCosts(const PriceVariables& prices, PriceMoves before, double damping,
                     double large_penalty, double typical_price)
    : before_(std::move(before)), damping_(damping), large_penalty_(large_penalty),
      typical_price_(typical_price) {
    for (const PriceVariables::Item& item : prices.items()) {
        const bool is_troop = is_troop_item(item.key);
        items_.push_back({1.0 * item.current, is_troop ? troop_move_cost : part_move_cost,
                          is_troop && !prices.holds_troops(), item.small_move()});
        scale_setters_ += items_.back().sets_scale ? 1 : 0;
    }
}

double MoveCosts::size_cost(std::size_t item, int move) const {
    const Item& own = items_[item];
    const double scale =
        (std::abs(own.price) + std::abs(own.price + move)) / 2 + typical_price_ / 8;
    return (own.move_cost * move * move + damping_ * std::pow(move - before_[item], 2)) /
               (scale * scale) +
           large_penalty(item, move);
}

double MoveCosts::large_penalty(std::size_t item, int move) const {
    return std::abs(move) > items_[item].small_move ? large_penalty_ : 0;
}

double MoveCosts::drift_with(const PriceMoves& moves, std::size_t item, int move) const {
    double sum = 0;
    for (std::size_t at = 0; at < items_.size(); ++at) {
        const double most = items_[at].sets_scale ? largest_drift * items_[at].price : 0;
        sum += std::clamp<double>(at == item ? move : moves[at], -most, most) / typical_price_;
    }
    return drift_weight * std::pow(std::max(std::abs(sum) - free_drift, 0.0), 2) /
           std::max(scale_setters_, 1);
}

double MoveCosts::with(const PriceMoves& moves, std::size_t item, int move) const {
    return size_cost(item, move) + drift_with(moves, item, move);
}

double MoveCosts::of(const PriceMoves& moves) const {
    double total = drift_with(moves, moves.size(), 0);
    for (std::size_t item = 0; item < moves.size(); ++item) total += size_cost(item, moves[item]);
    return total;
}

} // namespace muster
