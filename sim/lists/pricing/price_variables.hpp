#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/pricing/priced_armies.hpp"

namespace muster {

/// For each item of a `PriceVariables`, how many points it has moved.
using PriceMoves = std::vector<int>;

struct PriceChange {
    std::string item;
    int current = 0;
    int suggested = 0;
};

/// The prices that a legal list pays, and that may move: those of troops, options and specials.
class PriceVariables {
public:
    struct Item {
        std::string key;
        int current = 0;
        int least = 1;
        int most = dearest_price;
        bool fixed = false; ///< a solver leaves it where it starts
        /// For each form, how many times it pays this price. It is -1 for a form whose troop states
        /// a price with this part in it, and which has swapped the part for another.
        std::vector<int> paid;

        /// The largest move that is small: a point, or 5%.
        int small_move() const { return std::max(std::abs(current) / 20, 1); }
    };

    /// All that it is given must outlive it.
    PriceVariables(const Inputs& inputs, const ListSpace& space, const HeldPrices& held);

    /// Adds a fixed item, which costs nothing now.
    void add_surcharge(const Surcharge& surcharge);

    const std::vector<Item>& items() const { return items_; }
    bool holds_troops() const { return std::ranges::any_of(held_, is_troop_item); }
    bool is_held(int troop) const { return held_.contains(item_of(space_[troop].unit)); }
    bool are_small(const PriceMoves& moves) const;
    /// Of each form.
    std::vector<int> costs(const PriceMoves& moves) const;
    /// The item's price as a catalogue would state it.
    PriceChange change_of(std::size_t item, const PriceMoves& moves) const;
    std::vector<Setting> settings(const PriceMoves& moves) const;

private:
    void add_part(int part, bool is_option);
    /// `count` says how many times a unit has the item among its parts.
    std::vector<int> paid_by_forms(const std::function<int(const UnitType&)>& count) const;
    bool follows(int troop) const;

    const Inputs& inputs_;
    const ListSpace& space_;
    const HeldPrices& held_;
    std::vector<Item> items_;
    std::map<std::size_t, int> troops_; ///< by item
};

} // namespace muster
