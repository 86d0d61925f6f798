#pragma once

#include "core/flintloque/deployment.hpp"
#include "core/flintloque/turn.hpp"
#include "sim/systems/common/match.hpp"
#include "sim/systems/flintloque/commanders/features.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

/// What this system supplies to the code in `sim/systems/common/`.
struct Game {
    using Setup = flintloque::Setup;
    using Battle = flintloque::Battle;
    using Choice = flintloque::Choice;
    using Event = flintloque::Event;
    using Stats = BattleStats;
    using Weights = flintloque::Weights;
    using Features = flintloque::Features;

    static std::unique_ptr<Setup> setup_of(const Matchup& matchup);
    /// Whether the units' prices can decide a battle.
    static bool counts_points(const Setup& setup) { return setup.loss_count == LossCount::points; }
    /// Adds one side's attacks and harm to the outcome of a finished battle.
    static void sum_up(const Battle& battle, const Stats& stats, const PerUnit<int>& line_of,
                       Side side, Outcome& outcome);
    static std::vector<UnitView> views_of(const Matchup& matchup, const Battle& battle);
    /// Puts an event into words. One that is given no type is left out of the replay.
    static ReplayEvent describe(const Matchup& matchup, const Battle& battle, const Event& event);
    static Odds odds(const Matchup& matchup, const Attack& attack);
    static void add_paid_abilities(const Line& line, std::set<int>& paid);
    /// See `LuckMeter`.
    static float luck_in(const Battle& battle, const Event& event);
    /// Nothing, unless a unit falls or fires.
    static std::optional<CourseMark> mark_of(const Battle& battle, const Event& event);
    static std::span<const Habit> habits();
    /// Adds what the event shows to the counts, which follow the order of `habits`.
    static void note_habits(const Battle& battle, const Event& event, PerSide<HabitCounts>& counts);
};

using Match = BasicMatch<Game>;
using Player = BasicPlayer<Game>;
using PlayerConfig = BasicPlayerConfig<Game>;

const System& system();
std::unique_ptr<Player> heuristic_player(const PlayerConfig& config);
std::unique_ptr<Player> lookahead_player(const PlayerConfig& config);
std::unique_ptr<Player> script_player(const PlayerConfig& config, Method method);
std::unique_ptr<Player> random_player(const PlayerConfig& config);

} // namespace muster::flintloque

extern template class muster::BasicMatch<muster::flintloque::Game>;
