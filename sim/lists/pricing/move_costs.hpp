#pragma once

#include "sim/lists/pricing/price_variables.hpp"

namespace muster {

/// What moves of prices count against themselves, in units of imbalance.
///
/// Many sets of prices level the same lists. These costs choose the one with small moves, at the
/// present scale, and near the moves before, where the model has seen battles.
class MoveCosts {
public:
    MoveCosts(const PriceVariables& prices, PriceMoves before, double damping, double large_penalty,
              double typical_price);

    double of(const PriceMoves& moves) const;
    /// The part of that which depends on one item, if it had this move.
    double with(const PriceMoves& moves, std::size_t item, int move) const;
    /// The part for the troops' prices all moving one way.
    double drift_with(const PriceMoves& moves, std::size_t item, int move) const;
    /// The part for a move of over a point and 5%.
    double large_penalty(std::size_t item, int move) const;

private:
    struct Item {
        double price = 0;
        double move_cost = 0;
        bool sets_scale = false;
        int small_move = 1;
    };

    double size_cost(std::size_t item, int move) const;

    std::vector<Item> items_;
    PriceMoves before_;
    double damping_;
    double large_penalty_;
    double typical_price_;
    int scale_setters_ = 0;
};

} // namespace muster
