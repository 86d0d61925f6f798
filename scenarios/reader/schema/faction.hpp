#pragma once

#include "scenarios/reader/schema/fields.hpp"
#include "scenarios/reader/schema/list_limit.hpp"

namespace muster {

constexpr int max_factions = 64;
constexpr int max_limits = 24;
constexpr int max_allies = 16;

struct Faction {
    std::string name;
    std::string title; ///< its name, if it has no other
    Place place;
    std::vector<int> troops;  ///< places in `Catalogue::troops`
    std::vector<int> options; ///< numbered as the catalogue's options are
    std::vector<ListLimit> limits;
    /// A list may take troops from one of these, which are places in `Catalogue::factions`.
    std::vector<int> allies;
    ListLimit allies_limit{"allies"}; ///< on all the units that it takes from there

    std::string printed_name() const { return title == name ? in_title_case(name) : title; }
    /// Whether what its lists may take depends on their points limit.
    bool counts_per_points() const;
};

/// What a troop's own keys say of the lists that take it.
struct TroopRules {
    std::optional<std::vector<int>> options; ///< in place of its faction's
    bool unique = false;
    Place place;
};

class Catalogue;

/// These factions, their allies, and theirs.
std::vector<const Faction*> with_allies(const Catalogue& catalogue,
                                        std::vector<const Faction*> factions);

/// Lets a troop have the keys that `read_troop_rules` reads later.
void allow_troop_rules(Fields& troop);

// These read once the catalogue has its troops and parts, and add to its swaps.
TroopRules read_troop_rules(const Value& entry, int troop, Catalogue& catalogue);
std::vector<Faction> read_factions(const Value& table, Catalogue& catalogue);

} // namespace muster
