#include "sim/systems/common/system.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {
namespace {

/// The lists are in the order of `Ending` and `Cause`.
Vocabulary words() {
    return {
        .title = "Basic Baroque",
        .unit = "unit",
        .leader = "general",
        .harm = "VBU",
        .endings = {{"army_broke", "an army broke"},
                    {"both_broke", "both broke: a draw"},
                    {"fewer_losses", "time: less VD lost"},
                    {"level", "level: a draw"},
                    {"conceded", "an army conceded"},
                    {"objectives_held", "objective taken"},
                    {"leader_killed", "general killed"},
                    {"broke_out", "broke out"},
                    {"wiped_out", "an army had no units left"},
                    {"held_out", "held out to the end"},
                    {"more_objectives", "time: more objectives held"},
                    {"targets_killed", "targets routed"},
                    {"carried_off", "objective carried off"},
                    {"more_points", "more victory points"}},
        .causes = {{"fire", "fire"},
                   {"melee", "melee"},
                   {"flank", "flank attack"},
                   {"overrun", "overrun"},
                   {"trapped", "no room to retreat"},
                   {"swept_away", "a friend's rout"},
                   {"retreat", "retreat move"},
                   {"special", "a special rule"}},
        .abilities = abilities_of<Game>(),
        .measures = {{"vd_lost", "VD lost"}},
        .trouble = "disordered",
        .abbreviations =
            "VBU is a unit's strength, and the number of dice that it rolls. A tercio has two "
            "bases, as in VBU 5+5. VD is what its "
            "rout counts toward its army's defeat. U is the unit of length, 1 cm.",
        .habits = Game::habits(),
        .states = {{"wounded", true, [](int count) { return std::to_string(count) + " VBU lost"; }},
                   {"disordered", false},
                   {"flanked", false, nullptr, true}},
        .main_stat = "vbu"};
}

std::vector<BenchCase> bench_cases() {
    return {{"baroque", "pike-and-shot",
             "1 gallopers+general, 2 trotters, 4 foot, 1 musketeers, 1 guns", "balanced", 8'000}};
}

std::vector<RandomStat> random_stats() {
    constexpr bool relative = true;
    return {{"troops", "move", 0.2, relative, 1},    {"troops", "vbu", 1, false, 1},
            {"troops", "impetus", 1, false, 0},      {"troops", "vd", 1, false, 1},
            {"weapons", "range", 0.25, relative, 1}, {"weapons", "dice", 1, false, -5}};
}

} // namespace

void Game::add_paid_abilities(const Line& line, std::set<int>& paid) {
    const Profile& profile = unit_of(line).profile;
    const auto add = [&](Ability ability) { paid.insert(ability.index); };
    if (!profile.weapon.bands.empty()) add("fire");
    if (profile.regimental_gun) add("regimental_gun");
    if (profile.impetus > 0) add("impetus");
    if (profile.has_pistols()) add("pistols");
    if (profile.is_pike_block()) add("pike_depth");
}

const System& system() {
    static const BasicSystem<Game, Catalogue> instance{
        {system_name, "pike-and-shot", "pitched-battle", words(), bench_cases(), 200},
        {.random_stats = random_stats(), .usual_practice = 56'000, .unpractised_error = 0.07}};
    return instance;
}

} // namespace muster::baroque
