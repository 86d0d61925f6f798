#include "tests/core/flintloque/fight.hpp"

#include "core/flintloque/deployment.hpp"
#include "core/flintloque/melee.hpp"

namespace muster::flintloque {

Profile soldier() {
    const Weapon musket{
        .columns = {{10, 60, 6}, {20, 50, 5}, {30, 40, 4}, {40, 30, 3}, {50, 20, 2}, {60, 10, 1}},
        .reload_steps = 2};
    return {.body = {4, 4, {24, 16, 10, 5}}, .points = 10, .weapons = {musket}};
}

Profile rider() {
    Profile profile = soldier();
    profile.mount = {6, 4, {40, 30, 20, 10}};
    profile.charges = true;
    return profile;
}

Fight::Fight() {
    rules["command_points"] = 0;
    battle = empty_battle(setup, table, 0);
    setup.sections[0].leader = red_leader;
    setup.sections[1].leader = blue_leader;
    enlist(red_leader, {10, 10});
    enlist(red, {50, 50});
    enlist(blue_leader, {190, 90});
    enlist(blue, {67.5F, 50});
}

void Fight::enlist(UnitId figure, Point at, const Profile& profile) {
    setup.profiles[figure] = profile;
    setup.sections[side_of(figure)].figures.add(figure);
    const Battle fresh = empty_battle(setup, table, 0);
    battle.mounted = fresh.mounted;
    battle.marksmen = fresh.marksmen;
    battle.forlorn = fresh.forlorn;
    battle.guerrillas = fresh.guerrillas;
    battle.gunners = fresh.gunners;
    battle.own_bases = fresh.own_bases;
    battle.on_table.add(figure);
    put(figure, at);
}

void Fight::give_command_points() {
    rules["command_points"] = Rules{}["command_points"];
    battle.sides = empty_battle(setup, table, 0).sides;
}

void Fight::give_tokens(UnitId figure, int count) {
    for (; count > 0; --count) shake(battle, UnitSet::only(figure), Shock::wounded, referee);
}

int Fight::melee_total(UnitId figure, UnitId attacker) const {
    return (own_melee_modifiers(battle, figure, rules) +
            contact_modifiers(battle, attacker, figure, {})[1])
        .total();
}

void Fight::start(Phase phase) {
    script.load({10, 1});
    begin_turn(battle, referee);
    if (battle.decision == Decision::reroll_initiative) play(no);
    play(yes);
    while (battle.phase < phase) play(no);
}

void Fight::play(const Choice& choice, Faces faces) {
    REQUIRE(allows(choice));
    script.load(faces);
    apply(battle, choice, referee);
    script.load({});
}

void Fight::idle(std::initializer_list<UnitId> figures) {
    for (const UnitId figure : figures) {
        activate(figure);
        play(no);
    }
}

void Fight::walk(UnitId figure, const Choice& move) {
    activate(figure);
    play(move);
}

void Fight::volley(Faces faces, const Stance& stance) {
    set_reload_tokens(battle, red, 0, 0);
    const std::optional<Shot> shot = line_up_shot(battle, shoot, stance);
    REQUIRE(shot);
    script.load(faces);
    fire(battle, *shot, referee);
    script.load({});
}

void Fight::brawl(Faces faces) {
    put(blue, {52.5F, 50});
    script.load(faces);
    fight(battle, red, blue, {}, referee);
    script.load({});
}

void Fight::end_turn(Faces faces) {
    script.load(faces);
    for (const int turn = battle.turn; battle.turn == turn && !battle.is_over();) {
        apply(battle, no, referee);
    }
    script.load({});
}

} // namespace muster::flintloque
