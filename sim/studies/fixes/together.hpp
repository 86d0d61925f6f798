#pragma once

#include "sim/studies/fixes/field_trials.hpp"
#include "sim/studies/fixes/search.hpp"

namespace muster {

/// All that a report would change, as one set.
struct ChangeSet {
    std::vector<Setting> settings; ///< of prices and scenarios
    std::vector<Names> steps;      ///< for each list, how its units change
    /// With all of that. A list that new prices put over its limit has dropped units.
    std::shared_ptr<const Inputs> inputs;
    Standings standings;

    bool changes_battles() const;
};

/// Puts the prices and the fixes together, and plays the result. The fixes come most pressing
/// first. While they leave the game no more even, the last fix of a list is marked as a clash and
/// left out. Nothing, if there is nothing to change.
std::optional<ChangeSet> try_together(const Inputs& inputs, const std::vector<Setting>& prices,
                                      std::vector<Fix*> fixes, const Standings& before,
                                      FieldTrials& trials);

} // namespace muster
