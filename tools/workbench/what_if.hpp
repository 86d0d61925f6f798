#pragma once

#include "tools/workbench/game.hpp"

namespace muster::workbench {

/// How to play two lists with the edits. `vary` has the settings that refill them, if that is asked
/// for, and `costs` says in sentences what the edits do to each list's points and units.
Record what_if_data(const EditedCatalogue& edited, const InputNames& matchup, bool refill,
                    const Project& project);

} // namespace muster::workbench
