#pragma once

#include "core/flintloque/battle.hpp"
#include "core/referee.hpp"
#include "core/route.hpp"

#include <variant>

// What the rules tell an observer: every die and every modifier. Modifiers carry their sign.
namespace muster::flintloque {

struct TurnBegan {};

struct InitiativeRolled {
    Side side;
    int die;
    int discipline;
    int lost_last_turn;
    int troops;
    int total() const { return die + discipline + lost_last_turn + troops; }
};

struct OrderChosen {
    Side winner;
    Side first;
};

struct Activated {
    UnitId figure;
    bool charging;
};

enum class Command : std::uint8_t { reroll, retain, rally, direct_orders, coordinate, fortune };

struct CommandSpent {
    Side side;
    Command command;
    int left;
};

struct RetainRolled {
    Side side;
    PerSide<int> dice;    ///< his own first
    PerSide<int> figures; ///< unactivated and unshaken, his own first
    bool kept;
};

struct RecoveryRolled {
    Side side;
    int die;
    int discipline;
    int held;
    bool recovered;
};

struct Rallied {
    UnitId leader;
    int die;
    int tokens;
};

struct FortuneRolled {
    UnitId leader;
    int die;
    int hits_saved;
};

struct HitsPassed {
    UnitId leader;
    UnitId to;
    int hits;
};

struct HeroicRolled {
    UnitId leader;
    int die;
    bool inspired;
};

struct MoraleChecked {
    UnitId figure;
    int die;
    int discipline;
    int direct_orders;
    int heroic;
    int tokens;
    Morale result;
    int total() const { return die + discipline + direct_orders + heroic + tokens; }
};

struct ContestRolled {
    UnitId figure;
    int die;
    int discipline;
    int direct_orders;
    int enemy_die;
    Contest result;
};

struct Moved {
    UnitId figure;
    March march;
    float allowance;
    Route route;
    bool fleeing;
};

struct PushedBack {
    UnitId figure;
    Point from;
    Point to;
};

/// The worst thing between a firer and his target.
enum class Concealment : std::uint8_t { none, obscured, light, heavy, hidden };

struct ShotModifiers {
    int column;
    int skill; ///< race, experience and type
    int aimed;
    int cover;
    int heavily_wounded;
    int direct_orders;
    int hits_contest;
    int sum() const {
        return column + skill + aimed + cover + heavily_wounded + direct_orders + hits_contest;
    }
};

enum class FireMode : std::uint8_t { manoeuvre, aimed, interrupt };

/// A shot that the rules allow, before any die is rolled.
struct Shot {
    UnitId firer;
    UnitId target;
    int weapon;
    FireMode mode;
    bool at_mount;
    float range;
    int column; ///< from 0
    Concealment concealment;
    ShotModifiers modifiers;
    int accuracy() const { return std::clamp(modifiers.sum(), 0, 100); }
};

enum class ShotResult : std::uint8_t { miss, hit, misfire, critical };

struct ShotFired {
    Shot shot;
    int roll;
    int doubles_die; ///< 0 if none was rolled
    ShotResult result;
};

struct GrenadeScattered {
    UnitId thrower;
    int distance_die;
    int direction_die; ///< 0 for a dud
    Point lands;
};

struct SteadyResult {
    bool out_of_action = false;
    int hits = 0;
    bool push_back = false;
};

struct SteadyChecked {
    UnitId figure;
    bool mount;
    int die;
    int steady;
    int impact;
    bool shaken;
    int total;
    SteadyResult result;
};

struct MeleeModifiers {
    int skill; ///< race, experience, type and Elite
    int weapon;
    int mounted;
    int initiating;
    int charge;
    int aggressive;
    int direct_orders;
    int wounds;
    int heavily_wounded;
    int hits;
    int outnumbered;
    int shaken;
    int obstacle;
    int sum() const {
        return skill + weapon + mounted + initiating + charge + aggressive + direct_orders +
               wounds + heavily_wounded + hits + outnumbered + shaken + obstacle;
    }
};

struct MeleeFought {
    UnitId attacker;
    UnitId defender;
    std::array<int, 2> dice;                 ///< the attacker's first
    std::array<MeleeModifiers, 2> modifiers; ///< likewise
    int total(int fighter) const { return dice[fighter] + modifiers[fighter].sum(); }
};

struct Reloaded {
    UnitId figure;
    int weapon;
    int cowardly_die; ///< 0 if none was rolled
    int steps_left;
};

struct Wounded {
    UnitId figure;
    bool mount;
    int hits;
    int wounds;
};

enum class Shock : std::uint8_t {
    wounded,
    lost_melee,
    failed_charge,
    unhorsed,
    leader_lost,
    half_strength,
    loss_nearby,
};

struct Shaken {
    UnitSet figures;
    Shock shock;
};

struct Unhorsed {
    UnitId figure;
};

struct Removed {
    UnitId figure;
    Cause cause;
};

struct Exited {
    UnitId figure;
};

struct BattleEnded {};

using Event =
    std::variant<TurnBegan, InitiativeRolled, OrderChosen, Activated, CommandSpent, RetainRolled,
                 RecoveryRolled, Rallied, FortuneRolled, HitsPassed, HeroicRolled, MoraleChecked,
                 ContestRolled, Moved, PushedBack, ShotFired, GrenadeScattered, SteadyChecked,
                 MeleeFought, Reloaded, Wounded, Shaken, Unhorsed, Removed, Exited, BattleEnded>;

using Observer = BasicObserver<Battle, Event>;

} // namespace muster::flintloque
