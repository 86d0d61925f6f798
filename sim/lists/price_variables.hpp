#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/list_space.hpp"
#include "sim/statistics/paired_regression.hpp"

namespace muster {

/// A cost that is linear in the prices of some items.
struct LinearCost {
    std::vector<Entry> weights;
    double constant = 0;

    double at(const Vector& prices) const {
        double sum = constant;
        for (const auto& [item, weight] : weights) sum += weight * prices[item];
        return sum;
    }
};

/// The items that a space's forms pay for: its troops, the catalogue's parts, and its surcharges,
/// in that order. A form's cost is linear in their prices.
class PriceVariables {
public:
    enum class Basis : std::uint8_t {
        troops, ///< a form pays for its troop whole, and for the parts that it adds or drops
        parts,  ///< it pays for each of its parts, and troops are no items
    };

    /// The space must outlive it. Unless that is closed, it belongs to one thread.
    PriceVariables(const ListSpace& space, Basis basis);

    const ListSpace& space() const { return *space_; }
    Basis basis() const { return basis_; }
    int size() const { return static_cast<int>(current_.size()); }
    int troop_count() const { return troops_; }
    int part_item(int part) const { return troops_ + part; }
    int surcharge_item(int surcharge) const {
        return part_item(static_cast<int>(space_->catalogue().parts.size())) + surcharge;
    }
    /// The catalogue's, and then any that are proposed.
    const std::vector<Surcharge>& surcharges() const { return surcharges_; }
    /// Proposes these and no others. They cost nothing now.
    void propose(const std::vector<Surcharge>& surcharges);

    /// Its key in the catalogue.
    std::string key(int item) const;
    /// The catalogue's prices.
    const Vector& current() const { return current_; }
    Vector values_of(const CataloguePrices& prices) const;
    /// The nearest whole ones.
    CataloguePrices rounded(const Vector& prices) const;
    /// How many times the form pays for each item. It is -1 for a part that an option replaces.
    const std::vector<Entry>& payments(int form) const;
    /// The same for a list, with each item once.
    std::vector<Entry> payments(const List& list) const;
    /// The sum of the unit's parts and their surcharges.
    LinearCost sum_of_parts(const UnitType& unit) const;
    /// Of every form, to make lists by. None is free, however far its prices fall.
    Vector costs(const Vector& prices) const;

private:
    int times_paid(int form, std::array<int, 2> parts) const;

    const ListSpace* space_;
    Basis basis_;
    int troops_;
    std::vector<Surcharge> surcharges_;
    Vector current_;
    mutable std::vector<std::vector<Entry>> payments_; ///< by form
};

/// Adds to the entry of that index, which it makes if there is none.
void add_entry(auto& entries, int index, float value) {
    const auto entry = std::ranges::find(entries, index, &Entry::index);
    if (entry == entries.end()) return entries.push_back({index, value});
    entry->value += value;
}

} // namespace muster
