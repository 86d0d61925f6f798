#pragma once

#include "sim/inputs/inputs.hpp"
#include "sim/lists/list_rules.hpp"

namespace muster {

/// Makes lists legal in one faction, or in none, by changing their counts and adding its troops.
class LegalLists {
public:
    /// The catalogue must outlive it.
    LegalLists(const Catalogue& catalogue, const Faction* faction);

    const ListRules& rules() const { return rules_; }
    /// The units that it may add. The faction's first troop comes last, and is the likeliest.
    const std::vector<UnitType>& fillers() const { return fillers_; }

    /// The counts of a legal list of this size with as few fillers as can be: first the wanted
    /// kinds', and then the fillers'.
    std::optional<std::vector<int>> nearest(std::span<const UnitKind> wanted, int size) const;

    /// Throws `InputError` if no list of these sizes can meet the faction's limits.
    void require_feasible(SizeLimits sizes, const std::string& noun) const;

private:
    ListRules rules_;
    std::vector<UnitType> fillers_;
    std::vector<UnitKind> kinds_;
};

/// One for each faction that the inputs' made-up lists may obey, or one without rules. Throws
/// `InputError` if no list can meet the limits of one.
std::vector<LegalLists> legal_lists_of(const Inputs& inputs);

} // namespace muster
