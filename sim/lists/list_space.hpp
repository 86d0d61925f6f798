#pragma once

#include "sim/lists/tune_choices.hpp"

namespace muster {

/// The lists that a search may try, and the steps between them.
class ListSpace {
public:
    /// The count of each of `TuneChoices::units` that the list has. None is 0.
    using UnitCounts = std::map<int, int>;

    /// The inputs must outlive it. Throws `InputError` if no legal list can be made.
    ListSpace(const Inputs& inputs, const TuneOptions& options)
        : choices_(inputs, options), spends_(options.points) {}

    /// The list that is being changed; otherwise, no units at all.
    const UnitCounts& origin() const { return choices_.origin; }
    /// Null if the list is not legal.
    std::shared_ptr<const Army> army(const UnitCounts& counts);
    /// The faction that a legal list obeys, if it obeys one.
    const Faction* faction_of(const UnitCounts& counts) {
        return choices_.factions[nearest_faction(counts)].rules.faction();
    }
    /// The same list, to be saved as a file.
    Node document(const UnitCounts& counts);

    /// Where a search starts. If the space is small, that is all of it.
    std::vector<UnitCounts> seeds();
    /// A random list near this one, which may not be legal.
    UnitCounts near(UnitCounts counts, Generator& generator);
    /// The same list in its one form: no unit is dropped from a line for its like in another, and
    /// no mark is put on a unit that would lead without it.
    UnitCounts normalised(UnitCounts counts);

    /// The units added, removed or swapped since the origin.
    int changes(const UnitCounts& counts) const;
    /// The units of troops that the origin lacks.
    int units_of_new_troops(const UnitCounts& counts) const;
    /// "add 2 orc-line", "drop 1 orc-rifles"
    Names steps_to(const UnitCounts& counts) const;

private:
    /// By how many units the list misses the faction's limits. A unit that it bars counts for many.
    int excess(const UnitCounts& counts, std::size_t faction);
    std::size_t nearest_faction(const UnitCounts& counts);
    std::int64_t points_of(const UnitCounts& counts) const;
    /// Whether it is within the most units and points. It may still be too small.
    bool fits(const UnitCounts& counts) const;
    bool allows(const UnitCounts& counts);
    std::optional<UnitCounts> nearest_legal(std::size_t faction, const UnitCounts& wanted,
                                            int size) const;

    std::optional<std::vector<UnitCounts>> all_if_few();
    bool enumerate(UnitCounts& counts, std::span<const int> units, std::vector<UnitCounts>& all,
                   int& steps);
    std::optional<UnitCounts> most_of(std::size_t faction, int unit) const;

    // The steps, in list_moves.cpp.
    int draw_unit(const UnitCounts& counts, std::size_t faction, Generator& generator);
    std::optional<int> draw_option(std::size_t faction, int unit, bool for_leader,
                                   Generator& generator) const;
    /// The unit with the option if it lacks it, in place of any that it cannot be joined with, and
    /// otherwise without it.
    int toggled(int unit, int option);
    void change_option(UnitCounts& counts, std::size_t faction, Generator& generator);
    void change_leader(UnitCounts& counts, std::size_t faction, Generator& generator);
    void trim(UnitCounts& counts, Generator& generator);
    void top_up(UnitCounts& counts, std::size_t faction, int unit);
    void spend_on_options(UnitCounts& counts, std::size_t faction, Generator& generator);

    TuneChoices choices_;
    bool spends_; ///< it looks for the strongest list, and not for the smallest change
    std::map<std::pair<std::size_t, int>, std::optional<UnitKind>> kinds_; ///< by faction and unit
};

int size_of(const ListSpace::UnitCounts& counts);
/// Adds units, or drops as many as there are.
void add_units(ListSpace::UnitCounts& counts, int unit, int more);

} // namespace muster
