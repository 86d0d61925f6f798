#pragma once

#include "reports/page.hpp"
#include "sim/training/lessons.hpp"

// What a commander has learned, in a player's words.
namespace muster::report {

/// "They do best by keeping their distance: they fire from 34 cm where they fired from 22." It
/// calls a change better only if the gain is shown.
std::string habits_sentence(const Lesson& lesson);

Record lesson_data(const Lesson& lesson);

} // namespace muster::report
