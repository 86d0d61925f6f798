#include "tests/core/baroque/field.hpp"

#include "core/baroque/deployment.hpp"

namespace muster::baroque {

Profile troop(Type type) {
    Profile profile{.type = type, .vbu = 4, .impetus = 2, .vd = 2, .depth = 4};
    profile.move = profile.is_mounted() ? 10 : 5;
    return profile;
}

Profile armed(Type type) {
    Profile profile = troop(type);
    profile.weapon.bands = {{5, 2}, {15, 0}, {30, -2}};
    return profile;
}

Field::Field() : battle(empty_battle(setup, table, 0)) {
    Profile guard = troop(Type::irregular_foot);
    guard.vd = 20;
    enlist(red_general, guard, {10, 8}, north);
    enlist(blue_general, guard, {190, 92}, south);
    battle.with_general = UnitSet::only(red_general) | UnitSet::only(blue_general);
    script.load({6, 6, 1, 1});
    begin_turn(battle, referee);
}

void Field::enlist(UnitId unit, const Profile& profile, Point front, Point facing) {
    if (!setup.units.has(unit))
        battle.order[side_of(unit)].push_back(static_cast<std::uint8_t>(unit));
    setup.units.add(unit);
    setup.profiles[unit] = profile;
    battle.units[unit] = {.strength = profile.full_strength()};
    battle.on_table.add(unit);
    battle.waiting.set(unit, side_of(unit) == battle.active);
    place(battle, unit, {front - facing * (profile.depth / 2), facing, 6, profile.depth / 2});
}

void Field::oppose(const Profile& ours, const Profile& theirs, float gap) {
    enlist(red, ours, {100, 50}, north);
    enlist(blue, theirs, {100, 50 + gap}, south);
}

void Field::lay(const TerrainKind& kind, float from, float to) {
    table.add({kind, rectangle({0, from}, {200, to})});
    for (const UnitId unit : battle.on_table) place(battle, unit, battle.base(unit));
}

void Field::play(const Choice& choice, Faces faces) {
    script.load(faces);
    REQUIRE(allows(choice));
    apply(battle, choice, referee);
    script.load({});
}

void Field::charge_and_fight(Faces faces) {
    play(Choice::charge(red, blue));
    finish(faces);
}

} // namespace muster::baroque
