#pragma once

#include "sim/balance/price_list.hpp"

namespace muster {

/// What moves of prices count against themselves, in units of imbalance.
///
/// Many sets of prices level the same lists. These costs choose the one with small moves, at the
/// present scale, and near the moves before, where the model has seen battles.
class MoveCosts {
public:
    MoveCosts(const PriceList& prices, PriceMoves before, double stiffness, double typical_price);

    double of(const PriceMoves& moves) const;
    /// The part of that which depends on one item, if it had this move.
    double with(const PriceMoves& moves, std::size_t item, int move) const;
    /// The part for the troops' prices all moving one way.
    double drift_with(const PriceMoves& moves, std::size_t item, int move) const;

private:
    struct Item {
        double price = 0;
        double reluctance = 0;
        bool sets_scale = false;
    };

    double size_cost(std::size_t item, int move) const;

    std::vector<Item> items_;
    PriceMoves before_;
    double stiffness_;
    double typical_price_;
    int scale_setters_ = 0;
};

} // namespace muster
