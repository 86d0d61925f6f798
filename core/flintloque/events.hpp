#pragma once

#include "core/flintloque/battle.hpp"
#include "core/flintloque/modifiers.hpp"
#include "core/referee.hpp"
#include "core/route.hpp"

#include <variant>

// What the rules tell an observer: every die and every modifier. Modifiers carry their sign.
namespace muster::flintloque {

struct InitiativeRolled {
    Side side;
    int die;
    InitiativeModifiers modifiers;
    int total() const { return die + modifiers.total(); }
};

struct OrderChosen {
    Side winner;
    Side first;
};

struct Activated {
    UnitId figure;
    bool charging;
};

struct CommandSpent {
    Side side;
    Ability option;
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
    DisciplineModifiers modifiers;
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
    DisciplineModifiers modifiers;
    Morale result;
    Reroll reroll;
    int total() const { return die + modifiers.total(); }
};

struct ContestRolled {
    UnitId figure;
    int die;
    DisciplineModifiers modifiers;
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

/// The chance to hit, in percent, of a shot whose modifiers have this total. Commanders also call
/// it with a vector of totals.
template <typename Number> Number accuracy_of(const Number& total) {
    using std::max, std::min;
    return min(max(total, Number{}), Number{100});
}

enum class FireMode : std::uint8_t { manoeuvre, aimed, interrupt, artillery };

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
    bool moved = false; ///< the firer has moved in this turn, or has declared that he will
    int accuracy() const { return accuracy_of(modifiers.total()); }
};

enum class ShotResult : std::uint8_t { miss, hit, misfire, critical };

struct ShotFired {
    Shot shot;
    int roll;
    int doubles_die; ///< 0 if none was rolled
    ShotResult result;
    Reroll reroll;
};

struct GunServed {
    UnitId gunner;
    UnitSet crew; ///< without him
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
    SteadyModifiers modifiers;
    int impact;
    bool shaken;
    int total;
    SteadyResult result;
    Reroll reroll;
    SpecialSet impact_specials; ///< the attacker's, which are part of `impact`
};

struct MeleeFought {
    UnitId attacker;
    UnitId defender;
    std::array<int, 2> dice;                 ///< the attacker's first
    std::array<MeleeModifiers, 2> modifiers; ///< likewise
    std::array<Reroll, 2> rerolls{};
    int total(int fighter) const { return dice[fighter] + modifiers[fighter].total(); }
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
    special,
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

struct BattleEnded {};

using Event =
    EventsWith<InitiativeRolled, OrderChosen, Activated, CommandSpent, RetainRolled, RecoveryRolled,
               Rallied, FortuneRolled, HitsPassed, HeroicRolled, MoraleChecked, ContestRolled,
               Moved, PushedBack, ShotFired, GrenadeScattered, SteadyChecked, MeleeFought, Reloaded,
               Wounded, Shaken, Unhorsed, Removed, GunServed, BattleEnded>;

using Observer = BasicObserver<Battle, Event>;

} // namespace muster::flintloque
