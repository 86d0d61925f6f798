#include "reports/numbers.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::report {
namespace {

constexpr std::size_t most_habits_told = 3;

std::string habit_text(const HabitChange& change) {
    const int decimals = std::abs(change.after.value - change.before.value) < 2 ? 1 : 0;
    return fmt::format(fmt::runtime(change.habit->wording),
                       to_decimals(change.after.value, decimals),
                       to_decimals(change.before.value, decimals));
}

} // namespace

std::string habits_sentence(const Lesson& lesson) {
    if (lesson.habits.empty()) return "No habit that Muster counts is shown to change much.";
    const HabitChange& first = lesson.habits.front();
    Names told = transformed(lesson.habits, habit_text);
    told.resize(std::min(told.size(), most_habits_told));
    if (told.size() > 1) told.back().insert(0, "and ");
    return fmt::format("They {} {}: they {}.", lesson.gain.low > 0 ? "do best by" : "have taken to",
                       first.after.value > first.before.value ? first.habit->more
                                                              : first.habit->less,
                       joined(told, ", "));
}

Record lesson_data(const Lesson& lesson) {
    const auto habits = transformed(lesson.habits, [](const HabitChange& change) {
        return Record{
            {"name", change.habit->key}, {"before", change.before}, {"after", change.after}};
    });
    return {{"gain", lesson.gain}, {"habits", habits}, {"summary", habits_sentence(lesson)}};
}

} // namespace muster::report
