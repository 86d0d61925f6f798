#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <algorithm>
#include <array>

namespace muster {

/// What a unit pays for having both of two parts, beyond the price of each.
struct Surcharge {
    std::string name;                 ///< as written: `halfling+rifle`
    std::array<int, 2> parts{};       ///< places in `Catalogue::parts`, the lower first
    std::array<std::string, 2> items; ///< those parts' keys
    int points = 0;

    std::string item() const { return "surcharges." + name; }
    bool is_paid_by(const Names& unit_items) const {
        return std::ranges::all_of(items, [&](const std::string& each) {
            return std::ranges::count(unit_items, each) > 0;
        });
    }
};

inline bool is_surcharge_item(const std::string& item) { return item.starts_with("surcharges."); }

class Catalogue;

/// Reads `[surcharges]`, once the catalogue has its parts.
std::vector<Surcharge> read_surcharges(const Value& table, const Catalogue& catalogue);

/// A new one for these parts, under the name that a file would give it.
Surcharge surcharge_for(const Catalogue& catalogue, std::array<int, 2> parts, int points = 0);

} // namespace muster
