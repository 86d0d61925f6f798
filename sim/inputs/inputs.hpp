#pragma once

#include "sim/inputs/sources.hpp"

namespace muster {

/// Checked inputs.
struct Inputs {
    explicit Inputs(Sources from);

    /// The same inputs after more changes. They share whatever those leave alone.
    Inputs with(const std::vector<Setting>& settings) const;
    Inputs with_catalogue(Node document) const;
    /// For prices at which the lists need not be legal.
    Inputs without_lists() const;
    /// With a catalogue that lacks every faction but `factions`, and the troops that only those
    /// have.
    Inputs without_other_factions() const;
    /// Checks these kinds of input as `sources` has them now, and any that depend on them.
    void check(const std::vector<Setting::Input>& changed);

    /// Refuses an army that breaks its faction's rules or its points limit, or whose size a
    /// scenario does not allow in that side's seats. A trial passes: see `trial_faults`.
    void require_legal(const Army& army, Side side) const;
    /// The first list as the first side, and the others as the second.
    void require_legal_lists() const;
    /// The sizes that every scenario allows on that side.
    SizeLimits legal_sizes(Side side) const;

    /// The unit that text such as `orc-line+veteran` names. Throws `InputError` if there is none.
    UnitType unit_named(const std::string& troop) const;
    Matchup matchup(std::shared_ptr<const Army> first, std::shared_ptr<const Army> second,
                    int scenario = 0) const;
    /// Two of the user's lists, which must be legal.
    Matchup matchup(int first, int second, int scenario = 0) const;
    /// Each of these pairs of them in each scenario, in that order.
    std::vector<Matchup> matchups(const std::vector<PerSide<int>>& pairs = {{0, 1}}) const;

    const Vocabulary& vocabulary() const { return sources.system->vocabulary(); }
    bool factions_are_chosen() const {
        return !factions.empty() && !sources.names.factions.empty();
    }
    int list_count() const { return static_cast<int>(armies.size()); }
    /// Every input: the catalogue, the lists, the scenarios and the commanders.
    std::vector<const Heading*> headings() const;
    std::uint64_t hash() const;

    Sources sources;
    std::shared_ptr<const Catalogue> catalogue;
    std::vector<std::shared_ptr<const Army>> armies;
    std::vector<std::shared_ptr<const Scenario>> scenarios;
    PerSide<std::shared_ptr<const Commander>> commanders;
    /// A list that a study makes up obeys one of these. If there are none, it mixes freely.
    std::vector<const Faction*> factions;

private:
    void refill_armies();
};

/// The army with as many units as the budget buys, in its own proportions. It keeps its leader, and
/// stops short of breaking its faction's limits or passing `most_units`. Throws `InputError` at
/// `place` if the budget does not buy the leader. `before` is the same list at earlier prices: a
/// line that has become dearer gains no units.
std::shared_ptr<const Army> refilled(const Catalogue& catalogue, const Army& army, int budget,
                                     int most_units, const Place& place = {},
                                     const Army* before = nullptr);

} // namespace muster
