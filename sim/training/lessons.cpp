#include "sim/training/lessons.hpp"

#include "sim/statistics/jackknife.hpp"

#include <cmath>

namespace muster {
namespace {

/// The mean for each time that it happened, which is a ratio estimate. Nothing, if it happened in
/// too few of the battles to be a habit.
std::optional<Estimate> habit_in(const Tally& tally, Side side, int habit) {
    constexpr Count fewest_pairs = 20;
    const Sums totals = tally.of_habit(side, habit, HabitFigure::total);
    const Sums times = tally.of_habit(side, habit, HabitFigure::times);
    if (times.pairs < fewest_pairs || 2 * times.sum < times.pairs) return std::nullopt;
    const auto real = [](Count count) { return static_cast<double>(count); };
    const double products = real(tally.of_habit(side, habit, HabitFigure::both).squares -
                                 totals.squares - times.squares) /
                            2;
    const double mean = real(totals.sum) / real(times.sum);
    const double residuals =
        real(totals.squares) - 2 * mean * products + mean * mean * real(times.squares);
    const double reach = z_for() * std::sqrt(std::max(residuals, 0.0)) / real(times.sum);
    return Estimate{mean, mean - reach, mean + reach};
}

} // namespace

Lesson lesson_from(const Tally& before, const Tally& after, Side side, const Vocabulary& words) {
    const Estimate change = change_of({&before, 1}, {&after, 1});
    Lesson lesson{side == 0 ? change : Estimate{-change.value, -change.high, -change.low}};
    const auto shift = [](const HabitChange& each) {
        return std::abs(each.after.value - each.before.value);
    };
    for (int at = 0; at < std::ssize(words.habits); ++at) {
        const std::optional<Estimate> old = habit_in(before, side, at);
        const std::optional<Estimate> now = habit_in(after, side, at);
        if (!old || !now) continue;
        const HabitChange each{&words.habits[at], *old, *now};
        const double chance = std::hypot(old->half_width(), now->half_width()) *
                              z_for(std::ssize(words.habits)) / z_for();
        if (shift(each) > std::max(chance, each.habit->noticeable)) lesson.habits.push_back(each);
    }
    std::ranges::stable_sort(lesson.habits, std::greater{}, [&](const HabitChange& each) {
        return shift(each) / each.habit->noticeable;
    });
    return lesson;
}

} // namespace muster
