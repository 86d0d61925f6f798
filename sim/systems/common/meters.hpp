#pragma once

#include "core/referee.hpp"
#include "sim/systems/course.hpp"
#include "sim/systems/outcome.hpp"

#include <cmath>

// What a match may measure besides its usual outcome.
namespace muster {

/// Notes when and where units fall and fire, by `Game::mark_of`.
template <typename Game>
class CourseMeter : public BasicObserver<typename Game::Battle, typename Game::Event> {
public:
    /// It adds to `course`, for all but the units that are `left_out`.
    CourseMeter(BattleCourse& course, const TableGrid& grid, UnitSet left_out)
        : course_(course), grid_(grid), left_out_(left_out) {}

    void see(const typename Game::Battle& battle, const typename Game::Event& event) override {
        const std::optional<CourseMark> mark = Game::mark_of(battle, event);
        if (!mark || left_out_.has(mark->unit)) return;
        const Side side = side_of(mark->unit);
        const bool fell = mark->kind == CourseMark::Kind::fall;
        ++(fell ? course_.falls : course_.shots)[side][grid_.square_of(mark->at)];
        if (fell) course_.turns_of_losses[side].push_back(battle.turn);
    }

private:
    BattleCourse& course_;
    TableGrid grid_;
    UnitSet left_out_;
};

/// Counts each side's habits in a battle too, by `Game::note_habits`.
template <typename Game> struct HabitMeter final : CourseMeter<Game> {
    using CourseMeter<Game>::CourseMeter;

    void see(const typename Game::Battle& battle, const typename Game::Event& event) override {
        CourseMeter<Game>::see(battle, event);
        Game::note_habits(battle, event, habits);
    }

    PerSide<HabitCounts> habits{};
};

inline int whole_length(float length) { return static_cast<int>(std::lround(length)); }

/// Adds up how much better the dice were for the first side than they are on average. Training
/// takes that off a battle's result, which leaves more of what the commanders did.
///
/// `Game::luck_in` gives one event's luck as a share of an army. Its mean must be 0, whatever the
/// commanders do.
template <typename Game>
class LuckMeter final : public BasicObserver<typename Game::Battle, typename Game::Event> {
public:
    void see(const typename Game::Battle& battle, const typename Game::Event& event) override {
        if (battle.turn != turn_) { // luck matters less once one side is far ahead
            constexpr float telling_advantage = 0.4F;
            const float lead = Game::Features::advantage(battle, 0) / telling_advantage;
            importance_ = 1 / (1 + lead * lead);
            turn_ = battle.turn;
        }
        total_ += importance_ * Game::luck_in(battle, event);
    }

    float total() const { return total_; }

private:
    int turn_ = 0;
    float importance_ = 1;
    float total_ = 0;
};

} // namespace muster
