#pragma once

#include "core/baroque/battle.hpp"
#include "core/baroque/modifiers.hpp"
#include "core/baroque/rolls.hpp"
#include "core/referee.hpp"

#include <variant>

// What the rules tell an observer. A roll keeps each of its modifiers, with its sign.
namespace muster::baroque {

enum class Cause : std::uint8_t {
    fire,
    melee,
    flank,
    overrun,
    trapped,
    swept_away,
    retreat,
    special
};

struct InitiativeRolled {
    Side side;
    std::array<int, 2> dice;
    InitiativeModifiers modifiers;

    int total() const { return dice[0] + dice[1] + modifiers.total(); }
};

struct GoBegan {
    Side side;
};

struct Rallied {
    UnitId unit;
};

enum class MoveKind : std::uint8_t {
    advance,
    charge,
    side,
    oblique,
    rear,
    about_face,
    retreat,
    driven_back,
    pushed,
    pursuit,
};

struct Moved {
    UnitId unit;
    MoveKind kind;
    Base from;
    int wheel;
    float length;
};

/// The extra distance of a charge, or the distance of a retreat from melee or of a pursuit.
struct DistanceRolled {
    UnitId unit;
    MoveKind kind;
    int die;
    int length;
};

struct Contacted {
    UnitId unit;
    UnitId target;
    bool flank;
};

enum class DisorderCause : std::uint8_t {
    none,
    manoeuvre,
    ground,
    failed_charge,
    flank_charge,
    passed_through,
    rout,
    special,
};

struct Disordered {
    UnitId unit;
    DisorderCause cause;
};

struct Shot {
    UnitId unit;
    UnitId target;
    float range;
    FireDice dice;
};

struct VolleyFired {
    Shot shot;
    Pool pool;
};

/// The dice of a special's strike.
struct StrikeRolled {
    UnitId unit;
    UnitId target;
    Pool pool;
};

struct PistolsFired {
    UnitId unit;
    UnitId target;
    Pool pool;
};

/// One side of a melee.
struct Party {
    UnitId main = nobody;
    UnitSet supports;

    UnitSet all() const { return supports | UnitSet::only(main); }
};

/// The active side is first.
using Melee = std::array<Party, 2>;

struct PartyRoll {
    int pistol_dice = 0;
    int pistol_hits = 0;
    MeleeDice dice;
    Pool pool;

    int hits() const { return pistol_hits + pool.hits(); }
};

struct MeleeFought {
    Melee melee;
    std::array<PartyRoll, 2> rolls;
};

struct CohesionResult {
    int critical;
    bool failed;
    int losses;
};

struct CohesionTest : CohesionResult {
    UnitId unit;
    int hits;
    bool was_disordered;
    CohesionModifiers modifiers;
    int die;
    Reroll reroll;
};

struct GeneralRolled {
    UnitId unit;
    int die;
    bool killed;
};

/// Losses that come without a test.
struct LossesTaken {
    UnitId unit;
    int losses;
    Cause cause;
};

struct MeleeDecided {
    UnitId winner; ///< nobody in a draw
    UnitId loser;
};

struct Routed {
    UnitId unit;
    Cause cause;
};

struct ArmyBroke {
    Side side;
};

using Event = EventsWith<InitiativeRolled, GoBegan, Rallied, Moved, DistanceRolled, Contacted,
                         Disordered, VolleyFired, PistolsFired, MeleeFought, CohesionTest,
                         GeneralRolled, LossesTaken, MeleeDecided, Routed, StrikeRolled, ArmyBroke>;

using Observer = BasicObserver<Battle, Event>;

} // namespace muster::baroque
