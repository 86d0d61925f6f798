#pragma once

#include "core/baroque/deployment.hpp"
#include "core/baroque/turn.hpp"
#include "sim/systems/baroque/commanders/features.hpp"
#include "sim/systems/baroque/commanders/weights.hpp"
#include "sim/systems/common/match.hpp"

namespace muster::baroque {

/// What this system supplies to the code in `sim/systems/common/`.
struct Game {
    using Setup = baroque::Setup;
    using Battle = baroque::Battle;
    using Choice = baroque::Choice;
    using Event = baroque::Event;
    using Stats = BattleStats;
    using Weights = baroque::Weights;
    using Features = baroque::Features;

    static std::unique_ptr<Setup> setup_of(const Matchup& matchup);
    /// Whether the units' prices can decide a battle.
    static bool counts_points(const Setup& /*setup*/) { return false; }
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
using PlayerConfig = BasicPlayerConfig<Game>;

/// Every player deploys in a line, with the foot in the centre and the horse on the wings.
struct Player : BasicPlayer<Game> {
    using BasicPlayer::BasicPlayer;
    Deployment deploy(const Battle& battle) override;
};

const System& system();
std::unique_ptr<Player> heuristic_player(const PlayerConfig& config);
std::unique_ptr<Player> lookahead_player(const PlayerConfig& config);
std::unique_ptr<Player> script_player(const PlayerConfig& config, Method method);

} // namespace muster::baroque

extern template class muster::BasicMatch<muster::baroque::Game>;
