#pragma once

#include "sim/statistics/estimate.hpp"
#include "sim/systems/system.hpp"

namespace muster {

struct HabitChange {
    const Habit* habit = nullptr;
    Estimate before;
    Estimate after;
};

/// What one side's commander has learned, as his battles show it.
struct Lesson {
    Estimate gain; ///< in that side's score
    /// The habits that are shown to have changed noticeably, the most telling first.
    std::vector<HabitChange> habits;
};

/// The tallies have habits. They are of one match-up against one opponent, before the side's
/// commander learned and after.
Lesson lesson_from(const Tally& before, const Tally& after, Side side, const Vocabulary& words);

} // namespace muster
