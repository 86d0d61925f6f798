#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

#include <span>

namespace muster {

/// The limits that a request may add to a faction's own.
constexpr std::size_t max_further_limits = 32;

/// Units that count toward the same limits.
struct UnitKind {
    IndexSet limits;
    int points = 0;
    int count = 0; ///< in the list, or wanted in it
    int fewest = 0;
    int most = max_side_size;
};

/// The units that count toward each limit.
using LimitCounts = std::array<int, 1 + max_limits + max_further_limits>;

/// What a list that a study makes up must obey: one faction or none, and any further limits.
class ListRules {
public:
    /// The first limit is that a list has one leader.
    static constexpr int leader_limit = 0;

    /// The catalogue must outlive it.
    ListRules(const Catalogue& catalogue, const Faction* faction,
              const std::vector<ListLimit>& further = {});

    const Faction* faction() const { return faction_; }
    bool has_limits() const { return limits_.size() > 1; }
    /// Whether its troop may join, whatever has been added to it.
    bool has_troop(const UnitType& unit) const;
    bool admits(const UnitType& unit) const;
    /// The limits that it counts toward.
    IndexSet limits_of(const UnitType& unit) const;
    /// The limits that ask for at least some units.
    IndexSet minimums() const;
    /// A limit that asks for exactly so many units allows fewer too, from now on.
    void waive_fixed_counts();

    /// The most units that these limits allow in a list of this size.
    int most_in(IndexSet limits, int size) const;

    /// By how many units in all a list of this size misses its limits.
    int excess(const LimitCounts& counts, int size) const;

    /// The counts of a legal list of this size. Each kind in turn comes as near to its own count as
    /// the kinds before it allow. Nothing, if there is no such list or it is too hard to find.
    std::optional<std::vector<int>> nearest(std::span<const UnitKind> kinds, int size,
                                            std::optional<std::int64_t> points = {}) const;

    /// Why no list can be made of these kinds, if none can. `noun` is what a unit is called.
    std::optional<Problem> obstacle(std::span<const UnitKind> kinds, SizeLimits sizes,
                                    std::optional<std::int64_t> points,
                                    const std::string& noun) const;

private:
    const Catalogue* catalogue_;
    const Faction* faction_;
    std::vector<ListLimit> limits_;
    Names ids_;
};

} // namespace muster
