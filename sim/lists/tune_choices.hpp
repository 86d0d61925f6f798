#pragma once

#include "sim/inputs/inputs.hpp"
#include "sim/lists/unit_choices.hpp"

namespace muster {

struct TuneOptions {
    /// The most that the list may cost. Without it, the inputs' first list is the one to change.
    std::optional<std::int64_t> points;
    Names only; ///< the troops that may be added; if empty, all the catalogue's
    std::vector<ListLimit> limits;
    bool options = true;    ///< whether to try options, and other leaders
    bool no_dearer = false; ///< a list that is changed may not cost more, unless it states a limit
};

/// All that a player may choose for a list that is being tuned: a faction, troops and options.
/// The lines of the list that is being changed are the first of `units`, and the troops follow.
struct TuneChoices {
    struct Root {
        int fewest = 0; ///< of its units, with or without options
        int most = max_side_size;
        int kind = 0; ///< the first root whose units are the same as its own
        bool reserve = false;
    };

    /// What may be chosen under one faction's rules, or under none.
    struct FactionChoices {
        ListRules rules;
        std::vector<int> roots;
        /// The units with which to make up a legal list, as cheaply as can be.
        std::vector<int> fillers;
    };

    /// The inputs must outlive it. Throws `InputError` if no legal list can be made.
    TuneChoices(const Inputs& inputs, const TuneOptions& options);

    /// Those that may be added to the root, a plain leader's mark included.
    std::vector<int> options_of(const FactionChoices& faction, int root) const;
    /// The kinds of the faction's fillers, and then of these lines with their counts.
    std::vector<UnitKind> kinds_with_fillers(const FactionChoices& faction,
                                             const std::map<int, int>& lines) const;

    const Catalogue& catalogue;
    UnitChoices units;
    std::vector<Root> roots;
    std::vector<FactionChoices> factions;
    std::map<int, int> origin; ///< the count of each line of the list that is being changed
    std::optional<std::int64_t> points; ///< the budget, or that list's own limit
    SizeLimits sizes;
    bool has_options;
    /// Whether a saved list names its faction. One that is being changed does so only if it did.
    bool names_faction = true;

private:
    void add_origin(const Inputs& inputs, bool fixed);
    std::vector<int> add_troops(const Inputs& inputs, const Names& only);
    std::vector<Problem> add_factions(const std::vector<const Faction*>& open,
                                      const std::vector<ListLimit>& limits,
                                      const std::string& noun);
    void check_limits(const std::vector<ListLimit>& limits) const;
    std::vector<const Faction*> factions_for(const Inputs& inputs, const TuneOptions& options,
                                             const std::vector<int>& named) const;
};

} // namespace muster
