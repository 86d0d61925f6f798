#pragma once

#include "core/baroque/turn.hpp"
#include "core/baroque/units.hpp"
#include "tests/support/scripted_dice.hpp"
#include "tests/support/terrain.hpp"

namespace muster::baroque {

constexpr UnitId red_general = 0;
constexpr UnitId red = 1;
constexpr UnitId red2 = 2;
constexpr UnitId red3 = 3;
constexpr UnitId blue_general = 32;
constexpr UnitId blue = 33;
constexpr UnitId blue2 = 34;
constexpr UnitId blue3 = 35;

constexpr Point north{0, 1};
constexpr Point south{0, -1};
constexpr Point east{1, 0};
constexpr Point west{-1, 0};

constexpr TerrainKind broken{.going = Going::broken};
constexpr TerrainKind hill{.high = true};

/// VBU 4, Impetus 2, VD 2, 4 deep and unarmed. It moves 10 if it is mounted, and otherwise 5.
Profile troop(Type type);
/// The same with a weapon of +2 dice to 5 U, 0 to 15 and -2 to 30.
Profile armed(Type type);

using Faces = std::initializer_list<int>;

/// A bare table of 200 x 100, in Red's go. The generals' units, of VD 20, are far off and idle.
struct Field : Observer {
    Field();

    /// Adds a fresh unit, or replaces it, by the centre of its front.
    void enlist(UnitId unit, const Profile& profile, Point front, Point facing);
    /// `red` faces north from (100, 50), and `blue` faces it from `gap` away.
    void oppose(const Profile& ours, const Profile& theirs, float gap);
    /// Terrain across the whole table, between two northings.
    void lay(const TerrainKind& kind, float from, float to);

    /// Plays a legal choice, which must roll exactly these dice.
    void play(const Choice& choice, Faces faces = {});
    /// Ends the moves, so that the side fires and fights.
    void finish(Faces faces = {}) { play({}, faces); }
    /// `red` charges `blue` without needing a roll, and the go is fought out.
    void charge_and_fight(Faces faces);
    bool allows(const Choice& choice) const { return is_legal(battle, choice); }

    Point front(UnitId unit) const { return battle.base(unit).front(); }
    int strength(UnitId unit) const { return battle.units[unit].strength; }
    bool is_disordered(UnitId unit) const { return battle.disordered.has(unit); }
    bool has_routed(UnitId unit, Cause cause) const {
        return battle.routed.has(unit) && stats.removed_by[unit] == cause;
    }

    void see(const Battle& /*battle*/, const Event& event) override { events.push_back(event); }
    template <typename Kind> std::vector<Kind> all() const {
        std::vector<Kind> found;
        for (const Event& event : events) {
            if (const auto* one = std::get_if<Kind>(&event)) found.push_back(*one);
        }
        return found;
    }
    template <typename Kind> Kind last() const {
        const std::vector<Kind> found = all<Kind>();
        REQUIRE(!found.empty());
        return found.back();
    }

    Setup setup;
    Table table{200, 100};
    Battle battle;
    ScriptedDice script;
    Dice dice{script};
    BattleStats stats;
    Referee referee{dice, stats, this};
    std::vector<Event> events;
};

} // namespace muster::baroque
