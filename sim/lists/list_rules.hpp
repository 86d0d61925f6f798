#pragma once

#include "scenarios/reader/schema/catalogue.hpp"
#include "sim/lists/count_search.hpp"

namespace muster {

/// The limits that a request may add to a faction's own.
constexpr std::size_t max_further_limits = 32;

/// What counts toward each limit: that of one leader, the faction's, its allies', and the further.
using Holdings = std::array<Holding, 1 + max_limits + 1 + max_further_limits>;

/// What a list that a study makes up must obey: one faction or none, the catalogue's unique troops,
/// and any further limits.
class ListRules {
public:
    /// The first limit is that a list has one leader.
    static constexpr int leader_limit = 0;

    /// The catalogue must outlive it. `points_limit` is the one that the lists would state.
    ListRules(const Catalogue& catalogue, const Faction* faction,
              const std::vector<ListLimit>& further = {}, std::optional<int> points_limit = {});

    const Faction* faction() const { return faction_; }
    bool has_limits() const { return limits_.size() > 1 || has_unique_troops_; }
    /// Whether a list's legality depends on the prices of its units.
    bool weighs_points() const { return weighs_points_; }
    /// Whether it takes more than the limits to judge a list.
    bool has_exclusions() const { return has_unique_troops_ || allies_limit_.has_value(); }
    /// How the unit counts. Nothing, if it may not join. An `invented` one is judged by its troop,
    /// whatever has been added to that.
    std::optional<Counting> counting_of(const UnitType& unit, bool invented) const;
    /// The limits that ask for at least some units.
    IndexSet minimums() const;
    /// A limit that asks for exactly so many units allows fewer too, from now on.
    void waive_fixed_counts();

    /// The most units at this price that these limits allow in such a list.
    int most_in(IndexSet limits, const Holding& list, double price) const;

    /// By about how many units in all the list misses its limits.
    int excess(const Holdings& holdings, const Holding& list) const;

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
    std::optional<int> allies_limit_; ///< its place among the limits
    std::optional<int> points_limit_;
    bool has_unique_troops_;
    bool weighs_points_ = false;
};

} // namespace muster
