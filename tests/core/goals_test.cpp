#include "core/baroque/deployment.hpp"
#include "core/baroque/victory.hpp"
#include "core/flintloque/deployment.hpp"
#include "core/flintloque/victory.hpp"
#include "tests/core/baroque/field.hpp"
#include "tests/core/flintloque/fight.hpp"

// Each test is played in both systems. Turn 1 has begun, with Red to go first. Red has a leader and
// the units 1 and 2, and Blue a leader and 33 and 34. All are unarmed and far from the objectives.
namespace muster {
namespace {

using Faces = std::initializer_list<int>;
using Kind = Goal::Kind;

/// Loads the faces, and then Red's winning initiative if the battle goes on.
struct TurnDice : FaceSource {
    TurnDice(Faces first, Faces initiative) : faces(first), scripted(first.size()) {
        faces.insert(faces.end(), initiative);
    }
    int face(int sides) override {
        REQUIRE(next < faces.size());
        REQUIRE(faces[next] <= sides);
        return faces[next++];
    }
    std::vector<int> faces;
    std::size_t scripted;
    std::size_t next = 0;
};

/// Declines everything until the next turn or the end of the battle.
void play_out_turn(auto& game, Faces faces, Faces initiative) {
    TurnDice source{faces, initiative};
    Dice dice{source};
    for (const int turn = game.battle.turn; game.battle.turn == turn && !game.battle.is_over();)
        apply(game.battle, {}, {dice, game.stats, &game});
    CHECK(source.next >= source.scripted);
}

struct InFlintloque : flintloque::Fight {
    using Choice = flintloque::Choice;
    using Ending = flintloque::Ending;

    InFlintloque() {
        rules["break_percent"] = 0;
        for (const UnitId unit : {1, 2, 33, 34}) enlist(unit, {static_cast<float>(unit) * 4, 30});
        start();
    }
    void stand(UnitId unit, Point at) { put(unit, at); }
    void lose(UnitId unit) { take_casualty(battle, unit, flintloque::Cause::fire, referee); }
    void next_turn(Faces faces = {}) {
        battle.shaken = {}; // by the loss of a leader, which would force activations
        play_out_turn(*this, faces, {10, 1});
    }
    /// These two return whether the rules allow it.
    bool leave_north(UnitId unit) {
        stand(unit, {battle.at(unit).x, 97});
        const Point beyond{battle.at(unit).x, 110};
        return try_to(unit, {.action = flintloque::Action::leave,
                             .march = flintloque::March::quick,
                             .goal = beyond});
    }
    bool take(UnitId unit, int objective) { return try_to(unit, Choice::take(objective)); }

private:
    bool try_to(UnitId unit, const Choice& choice) {
        if (battle.decision == flintloque::Decision::go_first) play(flintloque::yes);
        while (!allows(Choice::activate(unit))) play({});
        activate(unit);
        const bool allowed = allows(choice);
        play(allowed ? choice : Choice{});
        return allowed;
    }
};

struct InBaroque : baroque::Field {
    using Choice = baroque::Choice;
    using Ending = baroque::Ending;

    InBaroque() {
        setup.generals = {0, 32};
        setup.rules["break_percent"] = 100;
        for (const UnitId unit : {1, 2, 33, 34})
            enlist(unit, baroque::troop(baroque::Type::muskets),
                   {static_cast<float>(unit % 32 * 20 + side_of(unit) * 100), 30}, baroque::north);
    }
    void stand(UnitId unit, Point at) { place(battle, unit, {at, baroque::north, 6, 2}); }
    void lose(UnitId unit) { rout(battle, unit, {nobody, baroque::Cause::fire}, referee); }
    void next_turn(Faces faces = {}) { play_out_turn(*this, faces, {6, 6, 1, 1}); }
    bool leave_north(UnitId unit) {
        stand(unit, {battle.at(unit).x, 97});
        return try_to({baroque::Action::leave, unit});
    }
    bool take(UnitId unit, int objective) {
        finish();
        while (battle.decision == baroque::Decision::fire && battle.firer != unit) finish();
        return battle.decision == baroque::Decision::fire && try_to(Choice::take(objective));
    }

private:
    bool try_to(const Choice& choice) {
        const bool allowed = allows(choice);
        if (allowed) play(choice);
        return allowed;
    }
};

constexpr Point ford{50, 60};
constexpr Point chest{100, 60};

template <typename System> struct Scenario : System {
    Scenario() {
        this->setup.layout.objectives = {{ford, 10}, {chest, 2}};
        this->setup.layout.movable = IndexSet::only(1);
    }
    Mission& mission() { return this->setup.mission; }
    void add(int seat, const Goal& goal) { mission().goals[seat].push_back(goal); }
    PerSide<int> score() const { return this->battle.score; }
    void last_turn() {
        mission().turns = this->battle.turn;
        this->next_turn();
    }
    bool ended(Side winner, typename System::Ending ending) const {
        return this->battle.is_over() && this->battle.winner == winner &&
               this->battle.ending == ending;
    }
};

} // namespace
} // namespace muster

TYPE_TO_STRING_AS("Flintloque", muster::InFlintloque);
TYPE_TO_STRING_AS("Baroque", muster::InBaroque);

namespace muster {
namespace {

#define IN_BOTH(name) TEST_CASE_TEMPLATE(name, System, InFlintloque, InBaroque)

IN_BOTH("`hold` scores at each turn's end for the side with more units there") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::hold, .objective = 0, .points = 2, .each_turn = true});
    game.add(1, {.kind = Kind::hold, .objective = 0, .points = 3, .each_turn = true});
    game.stand(1, ford);
    game.stand(34, chest);
    game.next_turn();
    game.next_turn();
    CHECK(game.score() == PerSide<int>{4, 0});
    game.stand(33, ford + Point{0, 8});
    game.next_turn();
    CHECK(game.score() == PerSide<int>{4, 0});
    game.stand(34, ford - Point{0, 8});
    game.last_turn();
    CHECK(game.score() == PerSide<int>{4, 3});
    CHECK(game.ended(0, System::Ending::more_points));
}

IN_BOTH("`hold` counts objectives, or the units of `who` on the one that it names") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::hold, .count = 2, .points = 1, .each_turn = true});
    game.add(0, {.kind = Kind::hold, .objective = 0, .count = 2, .points = 10, .each_turn = true});
    game.add(0, {.who = set_of(2), .objective = 0, .points = 100, .each_turn = true});
    game.stand(1, ford);
    game.stand(2, chest);
    game.next_turn();
    CHECK(game.score()[0] == 1);
    game.stand(2, ford + Point{0, 8});
    game.next_turn();
    CHECK(game.score()[0] == 1 + 10 + 100);
}

IN_BOTH("`hold` and `keep` score once, as the battle ends, if they are met then") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::hold, .objective = 0, .points = 1});
    game.add(0, {.kind = Kind::hold, .objective = 1, .points = 2});
    game.add(1, {.kind = Kind::keep, .leader = true, .points = 4});
    game.add(1, {.kind = Kind::keep, .who = set_of(1, 33, 34), .count = 2, .points = 8});
    game.stand(1, ford);
    game.next_turn();
    CHECK(game.score() == PerSide<int>{0, 0});
    game.stand(1, chest);
    game.lose(33);
    game.last_turn();
    CHECK(game.score() == PerSide<int>{2, 4});
    CHECK(game.battle.goals_met == PerSide<IndexSet>{set_of(1), set_of(0)});
}

IN_BOTH("`kill` scores once for its count of `who`, and for the seat that has it") {
    Scenario<System> game;
    game.battle.seats = {1, 0};
    game.add(1, {.kind = Kind::kill, .who = set_of(1, 33, 34), .count = 2, .points = 3});
    game.lose(1);
    game.lose(33);
    game.next_turn();
    CHECK(game.score() == PerSide<int>{0, 0});
    game.lose(34);
    game.next_turn();
    game.next_turn();
    CHECK(game.score() == PerSide<int>{3, 0});
}

IN_BOTH("a goal that wins ends the battle with its turn, whatever the score") {
    using Ending = typename System::Ending;
    Scenario<System> game;
    game.add(1, {.kind = Kind::keep, .points = 9, .each_turn = true});
    game.add(0, {.kind = Kind::hold, .objective = 0, .wins = true});
    game.add(0, {.kind = Kind::kill, .leader = true, .wins = true});
    game.add(0, {.kind = Kind::kill, .count = 2, .wins = true});
    game.lose(33);
    game.next_turn();
    REQUIRE_FALSE(game.battle.is_over());
    Ending ending = Ending::objectives_held;
    SUBCASE("hold") { game.stand(1, ford); }
    SUBCASE("the leader") {
        game.lose(32);
        ending = Ending::leader_killed;
    }
    SUBCASE("two units") {
        game.lose(34);
        ending = Ending::targets_killed;
    }
    game.next_turn();
    CHECK(game.ended(0, ending));
    CHECK(game.score()[1] == 18);
}

IN_BOTH("only the units that an `exit` counts may leave, and they are kept") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::exit, .who = set_of(1, 2), .points = 4});
    game.add(0, {.kind = Kind::exit, .who = set_of(1, 2), .count = 2, .wins = true});
    game.add(0, {.kind = Kind::exit, .edge = Edge::east, .points = 20});
    game.add(0, {.kind = Kind::keep, .count = 3, .points = 1});
    CHECK(game.leave_north(1));
    game.next_turn();
    game.leave_north(0);
    CHECK(game.battle.on_table.has(0));
    game.next_turn();
    CHECK(game.score()[0] == 4);
    game.stand(2, {60, 50});
    CHECK(game.leave_north(2));
    game.next_turn();
    CHECK(game.ended(0, System::Ending::broke_out));
    CHECK(game.score()[0] == 5);
}

IN_BOTH("a side that has all left the table wins if it is ahead on points") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::exit, .points = 4});
    game.lose(0);
    game.lose(2);
    CHECK(game.leave_north(1));
    game.next_turn();
    CHECK(game.ended(0, System::Ending::more_points));
}

IN_BOTH("a unit in touch takes a movable objective, and carries it off by its edge") {
    Scenario<System> game;
    game.add(0, {.kind = Kind::carry, .objective = 1, .points = 2, .wins = true});
    game.stand(1, chest + Point{0, 4.1F});
    game.stand(2, ford);
    CHECK(objectives_to_take(game.battle, 1).empty());
    CHECK(objectives_to_take(game.battle, 2).empty());
    CHECK_FALSE(game.leave_north(1));
    game.next_turn();
    game.stand(1, chest + Point{0, 3.2F});
    CHECK(game.take(1, 1));
    game.next_turn();
    game.stand(1, {120, 70});
    CHECK(objective_of(game.battle, 1).centre == Point{120, 70});
    game.stand(33, {120, 66});
    CHECK(objectives_to_take(game.battle, 33).empty());
    SUBCASE("off the table") {
        CHECK(game.leave_north(1));
        game.next_turn();
        CHECK(game.ended(0, System::Ending::carried_off));
        CHECK(game.score()[0] == 2);
        CHECK(objectives_on_table(game.battle) == set_of(0));
    }
    SUBCASE("or drops it where it falls") {
        game.lose(1);
        game.stand(33, {120, 67});
        CHECK(objective_of(game.battle, 1).centre == Point{120, 70});
        CHECK(objectives_to_take(game.battle, 33) == set_of(1));
    }
}

IN_BOTH("at the time limit lasting decides, then points, then objectives, then losses") {
    using Ending = typename System::Ending;
    const auto result = [](int ties, Side winner, Ending ending) {
        Scenario<System> game;
        game.lose(1);
        if (ties < 3) game.stand(2, ford);
        game.add(0, {.kind = Kind::keep, .points = 1});
        game.add(1, {.kind = Kind::keep, .points = ties < 2 ? 2 : 1});
        game.add(0, {.kind = Kind::keep, .count = ties < 1 ? 2 : 3, .wins = true});
        game.next_turn();
        game.last_turn();
        return game.battle.turn == 2 && game.ended(winner, ending);
    };
    CHECK(result(0, 0, Ending::held_out));
    CHECK(result(1, 1, Ending::more_points));
    CHECK(result(2, 0, Ending::more_objectives));
    CHECK(result(3, 1, Ending::fewer_losses));
}

IN_BOTH("of 2 to 4 turns, a 1 in 3 ends the second and a 1 in 2 the third: a third each") {
    Scenario<System> game;
    game.mission().fewest_turns = 2;
    game.mission().turns = 4;
    game.next_turn();
    int last = 2;
    SUBCASE("2") {
        game.next_turn({1});
        CHECK(game.template last<LengthRolled>().faces == 3);
    }
    SUBCASE("3") {
        game.next_turn({3});
        game.next_turn({1});
        CHECK(game.template last<LengthRolled>().faces == 2);
        last = 3;
    }
    SUBCASE("4") {
        game.next_turn({2});
        game.next_turn({2});
        game.next_turn();
        last = 4;
    }
    CHECK(game.battle.is_over());
    CHECK(game.battle.turn == last);
}

IN_BOTH("`first_turn` gives its seat the first turn without a roll, and no other") {
    Scenario<System> game;
    game.battle.turn = 0;
    game.battle.seats = {1, 0};
    game.mission().first_seat = 0;
    begin_turn(game.battle, game.referee);
    CHECK(game.battle.decider == 1);
    game.next_turn();
    CHECK(game.battle.initiative == 0);
}

IN_BOTH("reserves with a roll arrive together on that score, from their turn on") {
    Scenario<System> game;
    game.setup.layout.reserves[0] = {3, 50, Box{{0, 20}, {60, 40}}, 5};
    game.battle.reserves = set_of(1, 2);
    game.battle.on_table -= game.battle.reserves;
    game.next_turn();
    game.next_turn({4});
    CHECK(game.battle.standing(0).size() == 1);
    game.next_turn({5});
    CHECK(game.battle.standing(0).size() == 3);
    game.next_turn();
}

} // namespace
} // namespace muster
