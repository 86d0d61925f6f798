#include "sim/systems/common/system.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {
namespace {

/// The lists are in the order of `Ending` and `Cause`.
Vocabulary words() {
    return {
        .title = "Flintloque",
        .unit = "figure",
        .leader = "leader",
        .harm = "wounds",
        .endings = {{"objectives_held", "objective taken"},
                    {"leader_killed", "leader killed"},
                    {"broke_out", "broke out"},
                    {"wiped_out", "a side wiped out"},
                    {"held_out", "held out to the end"},
                    {"more_objectives", "time: more objectives held"},
                    {"fewer_losses", "time: fewer losses"},
                    {"level", "level: a draw"},
                    {"conceded", "a side conceded"},
                    {"targets_killed", "targets killed"},
                    {"carried_off", "objective carried off"},
                    {"more_points", "more victory points"}},
        .causes = {{"fire", "shot"},
                   {"grenade", "grenade"},
                   {"melee", "melee"},
                   {"routed", "routed"},
                   {"fled", "fled the table"},
                   {"special", "a special rule"}},
        .abilities = abilities_of<Game>(),
        .trouble = "Shaken",
        .habits = Game::habits(),
        .states = {{"wounded", true, [](int count) { return counted(count, "wound"); }},
                   {"shaken", true, [](int count) { return counted(count, "Shaken token"); }},
                   {"outnumbered", true,
                    [](int count) { return "outnumbered by " + std::to_string(count) + " more"; },
                    true}},
        .main_stat = "steady"};
}

std::vector<BenchCase> bench_cases() {
    const std::string standard =
        "1 orc-line+veteran+leader, 6 orc-line, 2 orc-rifles, 3 elf-hussars";
    return {
        {"flintloque", "valon", standard, "balanced", 16'000},
        {"flintloque-rush", "valon", standard, "rush", 24'000},
        {"flintloque-5", "valon",
         "1 orc-line+veteran+leader, 2 orc-line, 1 orc-rifles, 1 elf-hussars", "balanced", 12'000},
        {"flintloque-20", "valon",
         "1 orc-line+veteran+leader, 11 orc-line, 3 orc-rifles, 5 elf-hussars", "balanced", 4'000}};
}

std::vector<RandomStat> random_stats() {
    constexpr bool relative = true;
    return {{"races", "steady", 1, false, 1},       {"races", "wounds", 1, false, 1},
            {"races", "melee", 1, false, -5},       {"races", "accuracy", 10, false, -40},
            {"races", "discipline", 1, false, -3},  {"races", "march", 0.25, relative, 1},
            {"weapons", "range", 0.3, relative, 1}, {"weapons", "accuracy", 10, false, 5},
            {"weapons", "impact", 1, false, 1},     {"weapons", "melee", 1, false, 1},
            {"mounts", "march", 0.2, relative, 1}};
}

} // namespace

void Game::add_paid_abilities(const Line& line, std::set<int>& paid) {
    const Unit& unit = unit_of(line);
    const auto add = [&](Ability ability) { paid.insert(ability.index); };
    const Profile profile = unit.profile();
    for (const Weapon& weapon : profile.weapons) {
        add(weapon.is_grenade() ? Ability{"grenade"} : Ability{"fire"});
        if (weapon.is_gun()) add("artillery_fire");
    }
    if (profile.charges) add("charge");
    if (profile.interrupt_fire) add("interrupt_fire");
    if (unit.reputation == nullptr || unit.reputation->stats[Summed::points] <= 0) return;
    switch (unit.reputation->reputation) {
    case Reputation::heroic: add("heroic_aura"); break;
    case Reputation::aggressive: add("aggressive_melee"); break;
    case Reputation::cowardly: add("cowardly_reload"); break;
    case Reputation::dastardly: add("dastardly_escape"); break;
    default: break;
    }
}

const System& system() {
    static const BasicSystem<Game, Catalogue> instance{
        {system_name, "valon", "encounter", words(), bench_cases(), 400},
        {.random_stats = random_stats(),
         .cost_of_effort = 0.1,
         .usual_practice = 64'000,
         .unpractised_error = 0.07}};
    return instance;
}

} // namespace muster::flintloque
