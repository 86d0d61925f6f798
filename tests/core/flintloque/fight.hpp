#pragma once

#include "core/flintloque/figures.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/turn.hpp"
#include "tests/support/scripted_dice.hpp"
#include "tests/support/specials.hpp"
#include "tests/support/terrain.hpp"

namespace muster::flintloque {

constexpr UnitId red_leader = 0;
constexpr UnitId red = 1;
constexpr UnitId blue_leader = 32;
constexpr UnitId blue = 33;

constexpr Choice yes = Choice::answer(true);
constexpr Choice no = Choice::answer(false);
constexpr Choice shoot = Choice::fire(red, 0, blue);

/// Steady 4, Wounds 4, marches of 24, 16, 10 and 5 cm, 10 points, and no modifiers. His musket
/// reloads in 2 steps. Its six columns are 10 cm each: 60% at Impact 6, 50% at 5, and so on.
Profile soldier();
/// Cavalry on a mount of Steady 6 and Wounds 4, with marches of 40, 30, 20 and 10 cm.
Profile rider();

using Faces = std::initializer_list<int>;

/// A bare table of 200 x 100 cm. The soldiers `red` at (50, 50) and `blue` at (67.5, 50) are 15 cm
/// apart, and their leaders are far off at (10, 10) and (190, 90), without Command Points.
struct Fight : Observer {
    Fight();

    /// Adds a figure, or replaces it.
    void enlist(UnitId figure, Point at, const Profile& profile = soldier());
    void put(UnitId figure, Point at) { place(battle, figure, at); }
    /// Adds terrain to a battle that may have traced lines of sight already.
    void lay(const Piece& piece) {
        table.add(piece);
        battle.sight_lines = {};
    }
    void give(UnitId figure, Effect effect, int amount) {
        setup.specials.add(test::special_of(figure, effect, amount));
    }
    void give_command_points();
    void give_tokens(UnitId figure, int count);
    void kill(UnitId figure) { remove(battle, figure, Cause::fire, referee); }

    /// Begins a turn in which Red wins the initiative and goes first, and passes until `phase`.
    void start(Phase phase = Phase::manoeuvre);
    /// Plays a legal choice, which must roll exactly these dice.
    void play(const Choice& choice, Faces faces = {});
    void activate(UnitId figure, Faces faces = {}) { play(Choice::activate(figure), faces); }
    /// Activates the figures in turn, to do nothing.
    void idle(std::initializer_list<UnitId> figures);
    /// Activates the figure for this one move.
    void walk(UnitId figure, const Choice& move);
    /// `red` fires at `blue` with a loaded weapon, outside the turn sequence.
    void volley(Faces faces, const Stance& stance = {});
    /// `red` attacks `blue`, who is put in contact, outside the turn sequence.
    void brawl(Faces faces);
    /// Declines everything until the next turn or the end of the battle.
    void end_turn(Faces faces = {});

    bool allows(const Choice& choice) const { return is_legal(battle, choice); }
    bool asks(Side side, Decision decision) const {
        return battle.decider == side && battle.decision == decision;
    }
    float x(UnitId figure) const { return battle.at(figure).x; }
    int hits(UnitId figure) const { return battle.figures[figure].body.hits; }
    int tokens(UnitId figure) const { return battle.figures[figure].shaken_tokens; }
    /// All that the figure would add to his die, were he attacked.
    int melee_total(UnitId figure, UnitId attacker) const;
    Profile& profile(UnitId figure) { return setup.profiles[figure]; }

    /// The latest event of its kind.
    template <typename Kind> const Kind& last() const {
        return std::get<Kind>(latest[Event{Kind{}}.index()]);
    }
    void see(const Battle& /*battle*/, const Event& event) override {
        latest[event.index()] = event;
    }

    Setup setup;
    Rules& rules = setup.rules;
    Table table{200, 100};
    Battle battle;
    ScriptedDice script;
    Dice dice{script};
    BattleStats stats{};
    Referee referee{dice, stats, this};
    std::array<Event, std::variant_size_v<Event>> latest;
};

} // namespace muster::flintloque

/// A test of one rule, with a `Fight` to play it in.
#define RULE(name) TEST_CASE_FIXTURE(Fight, name)
