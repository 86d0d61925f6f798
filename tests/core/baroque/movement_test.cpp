#include "core/baroque/movement.hpp"
#include "core/referee.hpp"
#include "tests/core/baroque/field.hpp"

namespace muster::baroque {
namespace {

TEST_CASE_FIXTURE(Field, "a unit advances its Move, or less, in good order") {
    oppose(troop(Type::pike_and_muskets), troop(Type::muskets), 40);
    SUBCASE("all") {
        play({Action::advance, red});
        CHECK(front(red).y == cm(55));
    }
    SUBCASE("less") {
        play({Action::advance, red, 0, 2});
        CHECK(front(red).y == cm(52));
    }
    CHECK(!is_disordered(red));
    CHECK(!allows({Action::advance, red}));
    CHECK_THROWS_AS(apply(battle, {Action::advance, blue}, referee), IllegalChoice);
}

TEST_CASE_FIXTURE(Field, "a wheel turns about a front corner, and costs the outer corner's path") {
    enlist(red, troop(Type::pike_and_muskets), {100, 50}, north);
    play(Choice::wheel_only(red, 90)); // 5 U of a circle of radius 12 are 23.9 degrees
    CHECK(last<Moved>().wheel == 23);
    CHECK(distance(battle.base(red).corners()[0], {94, 50}) == cm(0));
    CHECK(battle.base(red).corners()[1].y == cm(54.689)); // 50 + 12 sin 23
    CHECK(!is_disordered(red));
}

TEST_CASE_FIXTURE(Field, "no wheel is wider than a right angle") {
    Profile fast = troop(Type::light_horse);
    fast.move = 30;
    enlist(red, fast, {100, 50}, north);
    play(Choice::wheel_only(red, -120));
    CHECK(battle.base(red).facing == east);
    CHECK(distance(front(red), {106, 56}) == cm(0));
}

TEST_CASE_FIXTURE(Field,
                  "wheeling and advancing in one move disorders, and a disordered unit cannot") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    play({Action::advance, red, 30}); // the wheel costs 6.283
    CHECK(last<Moved>().length == cm(3.717));
    CHECK(is_disordered(red));
    battle.waiting.add(red);
    CHECK(!allows({Action::advance, red, 30}));
    CHECK(allows(Choice::wheel_only(red, 30)));
    CHECK(allows({Action::advance, red}));
}

TEST_CASE_FIXTURE(Field, "a wheel stops at a unit in its way") {
    oppose(troop(Type::trotters), troop(Type::muskets), 6);
    play(Choice::wheel_only(red, 45)); // 12 sin 30 = 6
    CHECK(last<Moved>().wheel == 30);
}

TEST_CASE_FIXTURE(Field, "an about-face takes the whole move and disorders") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    play({Action::about_face, red});
    CHECK(front(red).y == cm(46));
    CHECK(is_disordered(red));
}

TEST_CASE("side, oblique and rear moves disorder all but mounted units, Dragoons and Skirmishers") {
    const std::array<std::pair<Action, Point>, 5> ways{
        {{Action::left, {-0.5F, 0}},
         {Action::right, {0.5F, 0}},
         {Action::rear, {0, -0.5F}},
         {Action::oblique_left, {-0.7071F, 0.7071F}},
         {Action::oblique_right, {0.7071F, 0.7071F}}}};
    for (int number = 0; number < type_count; ++number) {
        const Profile profile = troop(static_cast<Type>(number));
        const bool spared = number < 6 || profile.is(Type::dragoons, Type::skirmishers);
        for (const auto& [action, shift] : ways) {
            Field field;
            field.enlist(red, profile, {100, 50}, north);
            field.play({action, red});
            CHECK(distance(field.front(red), Point{100, 50} + shift * profile.move) == cm(0));
            CHECK(field.is_disordered(red) == !spared);
        }
    }
}

TEST_CASE_FIXTURE(Field, "only a charge ends in contact") {
    oppose(troop(Type::trotters), troop(Type::muskets), 6);
    SUBCASE("advance") { play({Action::advance, red}); }
    SUBCASE("oblique") { play({Action::oblique_left, red}); }
    CHECK(front(red).y < 56);
    CHECK(front(red).y > 55.9F);
    CHECK(battle.engaged.empty());
}

TEST_CASE_FIXTURE(Field, "the retreat move goes back twice a rear move") {
    enlist(red, troop(Type::pike_and_muskets), {100, 50}, north);
    SUBCASE("it disorders") {
        play({Action::retreat, red});
        CHECK(strength(red) == 4);
    }
    SUBCASE("it costs a disordered unit one loss") {
        battle.disordered.add(red);
        play({Action::retreat, red});
        CHECK(strength(red) == 3);
    }
    SUBCASE("which may rout it") {
        battle.disordered.add(red);
        battle.units[red].strength = 1;
        play({Action::retreat, red});
        CHECK(has_routed(red, Cause::retreat));
    }
    CHECK(front(red).y == cm(45)); // Move 5, of which a rear move is half
    CHECK(is_disordered(red));
}

TEST_CASE_FIXTURE(Field, "the retreat move passes through friends") {
    enlist(red, troop(Type::pike_and_muskets), {100, 50}, north);
    enlist(red2, troop(Type::pike_and_muskets), {100, 45}, north);
    setup.profiles[red].move = 10;
    play({Action::retreat, red});
    CHECK(front(red).y == cm(40));
    CHECK(!is_disordered(red2));
}

TEST_CASE_FIXTURE(Field, "the retreat move is made in full or not at all") {
    enlist(red, troop(Type::muskets), {100, 9}, north);
    CHECK(allows({Action::retreat, red}));
    enlist(red, troop(Type::muskets), {100, 8}, north);
    CHECK(!allows({Action::retreat, red}));
    enlist(red, troop(Type::muskets), {100, 50}, north);
    enlist(red2, troop(Type::muskets), {100, 45}, north);
    CHECK(!allows({Action::retreat, red}));
}

TEST_CASE_FIXTURE(Field, "any other disorder on disorder costs nothing") {
    enlist(red, troop(Type::muskets), {100, 50}, north);
    battle.disordered.add(red);
    play({Action::left, red});
    CHECK(strength(red) == 4);
}

TEST_CASE_FIXTURE(Field, "rallying takes the move and no roll") {
    enlist(red, troop(Type::muskets), {100, 50}, north);
    CHECK(!allows({Action::rally, red}));
    battle.disordered.add(red);
    play({Action::rally, red});
    CHECK(!is_disordered(red));
    CHECK(!allows({Action::advance, red}));
}

TEST_CASE("Skirmishers pass through friends, and friends through Skirmishers and artillery") {
    const auto advance = [](Type mover, Type friendly, float move) {
        Field field;
        Profile profile = troop(mover);
        profile.move = move;
        field.enlist(red, profile, {100, 50}, north);
        field.enlist(red2, troop(friendly), {100, 55}, north);
        field.play({Action::advance, red});
        return field.front(red).y;
    };
    CHECK(advance(Type::skirmishers, Type::tercio, 10) == cm(60));
    CHECK(advance(Type::trotters, Type::skirmishers, 10) == cm(60));
    CHECK(advance(Type::trotters, Type::artillery, 10) == cm(60));
    CHECK(advance(Type::trotters, Type::muskets, 10) == cm(50.95));
    CHECK(advance(Type::trotters, Type::artillery, 8) == cm(50.95)); // it would end on them
}

TEST_CASE_FIXTURE(
    Field, "in a zone of control a unit may stand, advance, wheel toward the enemy or move back") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    enlist(blue, troop(Type::muskets), {108, 55}, south);
    for (const Action action : {Action::stand, Action::advance, Action::rear, Action::retreat})
        CHECK(allows({action, red}));
    for (const Action action : {Action::left, Action::right, Action::oblique_left,
                                Action::oblique_right, Action::about_face})
        CHECK(!allows({action, red}));
    CHECK(allows(Choice::wheel_only(red, -10)));
    CHECK(!allows(Choice::wheel_only(red, 10)));

    SUBCASE("it is 5 U deep") { enlist(blue, troop(Type::muskets), {108, 55.1F}, south); }
    SUBCASE("and as wide as the front") { enlist(blue, troop(Type::muskets), {112.1F, 55}, south); }
    SUBCASE("a disordered unit has none") { battle.disordered.add(blue); }
    SUBCASE("nor one in melee") { battle.engaged.add(blue); }
    CHECK(allows({Action::left, red}));
}

TEST_CASE("broken ground spares Muskets and light foot, and difficult ground only light foot") {
    for (int number = 0; number < type_count; ++number) {
        const Profile profile = troop(static_cast<Type>(number));
        const bool light = profile.is(Type::dragoons, Type::irregular_foot, Type::skirmishers);
        for (const bool difficult : {false, true}) {
            Field field;
            field.lay(difficult ? rocks : broken, 49, 70); // 1 U ahead of its centre
            field.enlist(red, profile, {100, 50}, north);
            field.play({Action::advance, red});
            CHECK(field.front(red).y ==
                  cm(difficult ? 51 + (profile.move - 1) / 2 : 50 + profile.move));
            CHECK(field.is_disordered(red) ==
                  (!light && (difficult || !profile.is(Type::muskets))));
        }
    }
}

TEST_CASE_FIXTURE(Field, "a wheel in difficult ground is halved, and disorders") {
    lay(rocks, 40, 70);
    enlist(red, troop(Type::trotters), {100, 50}, north);
    play(Choice::wheel_only(red, 90));
    CHECK(last<Moved>().wheel == 23);
    CHECK(is_disordered(red));
}

TEST_CASE_FIXTURE(Field, "blocking ground and the table's edge stop a unit") {
    enlist(red, troop(Type::trotters), {100, 50}, north);
    float end = 53.95F;
    SUBCASE("a corner") { table.add({house, Shape::polygon({{105, 54}, {110, 60}, {102, 60}})}); }
    SUBCASE("a line") { table.add({house, Shape::line({{0, 54}, {200, 54}})}); }
    SUBCASE("a circle") { table.add({house, Shape::circle({{109, 58}, 5})}); } // 3, 4, 5
    SUBCASE("the edge") {
        enlist(red, troop(Type::trotters), {100, 97}, north);
        end = 100;
    }
    play({Action::advance, red});
    CHECK(front(red).y == cm(end));
}

TEST_CASE_FIXTURE(Field, "a unit's record has the ground that it gave and has not won back") {
    oppose(troop(Type::trotters), troop(Type::muskets), 40);
    const auto given_after = [&](const Choice& order) {
        battle.waiting.add(red);
        play(order);
        return battle.units[red].ground_given;
    };
    CHECK(given_after({Action::rear, red}) == cm(5)); // half of Move 10
    CHECK(given_after({Action::left, red}) == cm(5));
    CHECK(given_after({Action::advance, red, 0, 2}) == cm(3));
    CHECK(given_after({Action::advance, red}) == 0);
}

TEST_CASE_FIXTURE(Field, "a checked move holds only for its own unit and decision") {
    oppose(troop(Type::trotters), troop(Type::muskets), 40);
    enlist(red2, troop(Type::trotters), {114, 56}, north);
    Choice order{Action::advance, red};
    REQUIRE(MovePlanner{battle, red}.check(order));
    SUBCASE("it is played as it was checked") {
        apply(battle, order, referee);
        CHECK(front(red).y == cm(60));
    }
    SUBCASE("another unit makes a move of its own") {
        order.unit = red2;
        apply(battle, order, referee);
        CHECK(front(red2).y == cm(66));
    }
    SUBCASE("a friend who has since stepped into the way stops it") {
        play({Action::left, red2});
        apply(battle, order, referee);
        CHECK(front(red).y == cm(52 - stop_margin));
    }
}

} // namespace
} // namespace muster::baroque
