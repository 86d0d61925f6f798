#pragma once

#include "core/sides.hpp"
#include "scenarios/reader/schema/fields.hpp"

namespace muster {

constexpr int max_factions = 64;
constexpr int max_limits = 24;

/// How many of a list's units may be of a troop, or have a part or a tag.
struct ListLimit {
    std::string name; ///< as written
    Place place;
    int min = 0;
    int max = max_side_size;
    double min_share = 0; ///< in percent of the list's units
    double max_share = 100;

    /// In a list of this size.
    int fewest_in(int size) const;
    int most_in(int size) const;
    /// "at least 1 and at most 25% hero"
    std::string text() const;
};

struct Faction {
    std::string name;
    std::string title; ///< its name, if it has no other
    Place place;
    std::vector<int> troops;  ///< places in `Catalogue::troops`
    std::vector<int> options; ///< places in `Catalogue::parts`
    std::vector<ListLimit> limits;
};

class Catalogue;

/// Reads `[factions]`, once the catalogue has its troops and parts.
std::vector<Faction> read_factions(const Value& table, const Catalogue& catalogue);

} // namespace muster
