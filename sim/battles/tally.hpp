#pragma once

#include "sim/systems/course.hpp"
#include "sim/systems/outcome.hpp"

#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace muster {

using Count = std::int64_t;
/// Counts by a whole number from 0. It grows as needed, and what lies past its end is 0.
using Counts = std::vector<Count>;

/// How much of each battle a tally keeps.
enum class Detail : std::uint8_t {
    score,    ///< who won
    grouped,  ///< also who won in each group of pairs, and the result under each set of weights
    full,     ///< also everything that a report shows
    training, ///< who won, and the casualties, the effort and the luck
    course,   ///< all that a full tally has, and when and where units fall and fire
    habits,   ///< all of that, and each side's habits
};
constexpr bool has_course(Detail detail) { return detail >= Detail::course; }

constexpr int group_count = 64;
static_assert(group_count % set_count == 0, "all the pairs of a group have one set of weights");

/// The first list's result in a battle. Its value is the half-points scored.
enum class Result : std::uint8_t { loss, draw, win };
constexpr std::array<Result, 3> all_results{Result::loss, Result::draw, Result::win};
constexpr Result win_for(Side side) { return side == 0 ? Result::win : Result::loss; }

/// An amount over all pairs, where a pair's amount is the total of its two battles.
struct Sums {
    Count pairs = 0;
    Count sum = 0;
    Count squares = 0;
};

/// The amounts that a full tally sums. Most are kept for each side, and some for each of a
/// system's counters or a list's lines, by its place.
enum class Amount : std::uint8_t {
    casualties,
    points_lost,
    leader_lost,
    cause,
    ability,
    measure,
    line_dealt,
    line_kills,
    line_suffered,
    line_lost,
    // These belong to the battle, and are kept as side 0's.
    ending,
    turns,
    no_attack,
    first_initiative_score, ///< in half-points
    comeback,               ///< a win for the side that lost a unit first
    walkover,               ///< a win that cost at most a tenth of the winner's units
    // Checkpoints store these numbers, so new amounts go last.
    special,      ///< for each side
    by_set,       ///< each `SetFigure`, for each set of weights
    habit,        ///< each `HabitFigure`, for each habit of each side
    goal,         ///< for each side, and in each seat, each goal that is met and the victory points
    seat_goal,    ///< the same for each seat, whichever list has it
    lost_by_turn, ///< for each side, its casualties up to the end of each turn
    over_by_turn, ///< the battles that have ended by then
    falls,        ///< for each side, and in each seat, in each square of the table
    shots,        ///< the same
};

/// In place of one of a seat's goals, its victory points.
constexpr int victory_points_at = max_goals;

/// What a tally sums of a `HabitCount`. The squares of both together give their covariance.
enum class HabitFigure : std::uint8_t { total, times, both };

/// What a tally keeps for each of a commander's sets of weights. Scores are in half-points.
enum class SetFigure : std::uint8_t {
    first_casualties,
    second_casualties,
    score, ///< the first list's
    // Only a full tally has these.
    seat_score, ///< the first seat's, where the lists swap seats
    first_initiative_score,
    draws,
};
constexpr SetFigure casualties_of(Side side) { return static_cast<SetFigure>(side); }
constexpr bool is_score(SetFigure figure) {
    return figure >= SetFigure::score && figure != SetFigure::draws;
}

/// The counts that a full tally keeps by value.
enum class Spread : std::uint8_t { points_lost, points_lost_in_wins, turns };

/// Whole-number counts of battles. Tallies merge exactly, in any order.
class Tally {
public:
    /// One combination of result and casualties, and the first battle that had it.
    struct Finish {
        Result result;
        PerSide<int> casualties;
        Count battles;
        Count first_battle;
    };

    void add(Count pair, const std::array<Outcome, 2>& battles, Detail detail, PerSide<int> sizes);
    /// Follows `add`, for a detail that has the course.
    void add_courses(const std::array<Outcome, 2>& battles,
                     const std::array<BattleCourse, 2>& courses);
    void merge(const Tally& other);
    bool operator==(const Tally&) const = default;

    std::string packed() const;
    /// Throws `UnpackError` unless `packed` made the bytes.
    static Tally unpacked(std::string_view bytes);

    Count pairs() const;
    Count battles() const { return 2 * pairs(); }
    Count battles_with(Result result) const;
    Count activations() const { return base_[activations_at]; }
    /// A hash of every battle's result.
    std::uint64_t signature() const { return signature_; }

    /// The first list's half-points, or the amounts that `worth` gives to each battle of a pair.
    Sums score() const;
    template <typename Worth> Sums sums(Worth worth) const {
        Sums total;
        for (const Result first : all_results) {
            for (const Result second : all_results) {
                const Count count = base_[3 * static_cast<int>(first) + static_cast<int>(second)];
                const Count amount = worth(first, 0) + worth(second, 1);
                total = {total.pairs + count, total.sum + count * amount,
                         total.squares + count * amount * amount};
            }
        }
        return total;
    }

    /// The pairs and half-points of those pairs whose number leaves this remainder.
    Sums group(int number) const;

    /// Over the pairs that one set of weights played. It needs a grouped or a full tally.
    Sums of_set(int set, SetFigure figure) const;

    /// The totals of a tally for training.
    struct TrainingTotals {
        PerSide<Count> casualties;
        PerSide<Count> effort;
        Count luck;
    };
    TrainingTotals training_totals() const;

    Sums of_habit(Side side, int habit, HabitFigure figure) const;

    /// How often a seat's goal was met: by the list of that side, or else by either.
    Sums of_goal(int seat, int goal, std::optional<Side> side = {}) const;

    /// The falls or the shots of a list in one seat, for each square of the `TableGrid`.
    Counts by_square(Amount amount, Side side, int seat) const;

    Sums sums(Amount amount, Side side = 0, int place = 0) const;
    Counts spread(Spread spread, Side side = 0) const;
    std::vector<Finish> finishes() const;

    /// That of the match-up. The runner sets it, and it is not packed. A merged tally has the one
    /// that missed most.
    std::optional<PracticeMark> practice;
    /// For a tally of so many match-ups that favour no list, in which their errors average out.
    void pool_practice(std::size_t matchups) {
        if (practice) practice->missed /= std::sqrt(static_cast<double>(matchups));
    }

private:
    static constexpr int activations_at = 9;

    Counts& series(std::size_t index);
    Count at(std::size_t index, std::size_t place) const;
    void add_amount(Amount amount, Side side, int place, Count total);
    void add_to_set(Count pair, SetFigure figure, Count total);
    void add_side(Side side, const std::array<Outcome, 2>& battles);
    void add_goals(int seat, const std::array<Outcome, 2>& battles);
    void add_habits(Side side, const std::array<Outcome, 2>& battles);
    void add_battles(Count pair, const std::array<Outcome, 2>& battles, PerSide<int> sizes);

    /// Pairs by the results of their first and second battles, and then the activations.
    std::array<Count, activations_at + 1> base_{};
    std::uint64_t signature_ = 0;
    std::vector<Counts> series_;
    /// For each finish, how far its first battle's number lies below the largest; 0 for none.
    Counts earliest_;
};

} // namespace muster
