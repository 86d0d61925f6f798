#include "sim/statistics/commander_range.hpp"
#include "sim/training/lessons.hpp"
#include "sim/training/practice_cache.hpp"
#include "sim/training/variations.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

/// Lists that are quick to play.
Names few_figures() { return {"5 orc-line", "5 elf-skirmishers"}; }

nlohmann::json small_study(const std::string& command, const Names& flags) {
    return json_of(Names{command} + few_figures() + flags);
}

double half_width_of(const nlohmann::json& estimate) {
    return (estimate["high"].get<double>() - estimate["low"].get<double>()) / 2;
}

Matchup practised_for(Count battles, const Matchup& matchup, Runner::Options options = {}) {
    Runner runner{std::move(options)};
    return Practice{*matchup.system, {.practice = {battles}}, runner}.practised(matchup);
}

TEST_CASE("only the default commander practises, unless practice is asked for") {
    const auto practice = [](const Names& flags) {
        return small_study("duel", Names{"--battles", "8"} + flags)["run"]["practice_battles"];
    };
    CHECK(practice({}) == 80);
    CHECK(practice({"--practice", "160"}) == 160);
    CHECK(practice({"--practice", "0"}) == 0);
    CHECK(practice({"--commander", "balanced"}) == 0);
    CHECK(practice({"--commander", "bold,classic"}) == 0);
    CHECK(practice({"--commander", "bold,classic", "--practice", "32"}) == 32);
    CHECK(practice({"--commander", "practised,rush"}) == 80);
    CHECK(practice({"--commander", "rush", "--practice", "32"}) == 0);
    CHECK(json_of({"duel", "swedish", "imperial", "--battles", "2"})["run"]["practice_battles"] ==
          16);
    CHECK(small_study("duel", {"--battles", "8"})["run"]["battles"] == 8);
}

TEST_CASE("without practice the default commander plays as balanced, with a wider interval") {
    const nlohmann::json balanced =
        small_study("duel", {"--battles", "400", "--commander", "balanced"});
    const nlohmann::json skipped = small_study("duel", {"--battles", "400", "--practice", "0"});
    CHECK(skipped["sides"][0]["casualties"] == balanced["sides"][0]["casualties"]);
    CHECK(skipped["unpractised_score"] == balanced["sides"][0]["score"]);
    CHECK(half_width_of(skipped["sides"][0]["score"]) >
          1.5 * half_width_of(balanced["sides"][0]["score"]));
    CHECK(small_study("duel", {"--battles", "400", "--practice", "16"})["unpractised_score"] ==
          balanced["sides"][0]["score"]);
}

TEST_CASE("practice is the same at any number of threads, and whichever list is named first") {
    const Inputs inputs = inputs_of({"", few_figures()});
    const Matchup one = practised_for(320, inputs.matchup(0, 1));
    const Matchup other_way = practised_for(320, inputs.matchup(1, 0), {.threads = 3});
    for (const Side side : both_sides) {
        CHECK(*one.commanders[side]->sets == *other_way.commanders[other(side)]->sets);
        CHECK(*one.commanders[side]->sets != *inputs.commanders[side]->sets);
    }
    CHECK(*one.commanders[0]->sets != *one.commanders[1]->sets);
}

TEST_CASE("a list that meets itself learns once, so neither side is favoured") {
    const Inputs inputs = inputs_of({"", {"5 orc-line", "5 orc-line"}});
    const Matchup mirror = practised_for(64, inputs.matchup(0, 1));
    CHECK(*mirror.commanders[0]->sets == *mirror.commanders[1]->sets);
    CHECK(*mirror.commanders[0]->sets != *inputs.commanders[0]->sets);
    CHECK(mirror.practice.value_or(PracticeMark{}).even);
}

TEST_CASE("practice leaves alone a weight that the user set") {
    const Inputs inputs = inputs_of({"", few_figures()}, {"first.commander.weights.caution=0.2"});
    const Matchup matchup = practised_for(160, inputs.matchup(0, 1));
    const auto moved = [&](Side side, std::string_view key) {
        const auto& weights = matchup.system->training_terms().weights;
        const auto place = std::ranges::find(weights, key, &TrainedWeight::key) - weights.begin();
        const auto column = [&](const Commander& commander) {
            return transformed(commander.sets->front(),
                               [&](const Coefficients& feature) { return feature[place]; });
        };
        return column(*matchup.commanders[side]) != column(*inputs.commanders[side]);
    };
    CHECK_FALSE(moved(0, "caution"));
    CHECK(moved(0, "closing"));
    CHECK(moved(1, "caution"));
}

TEST_CASE("practice mends a commander's faults, and the duel says what he learned") {
    const Scratch folder;
    folder.write(
        "shy.toml",
        "extends = 'practised'\nfeatures = ['constant']\nweights.contest = 0\n[[trained]]\n"
        "melee = [-1.3]\ncontact = [-2]\ncaution = [1.5]\n");
    const Names words{"duel",        "5 ogre-pioneers", "10 orc-line",
                      "--commander", "shy.toml,rush",   "--battles",
                      "400",         "--practice",      "8000"};
    const nlohmann::json result = json_of(words);
    const nlohmann::json& learned = result["sides"][0]["learned"];
    CHECK(learned["gain"]["low"] > 0);
    CHECK(result["sides"][0]["score"]["value"] > result["unpractised_score"]["high"]);
    CHECK(result["sides"][1]["learned"].is_null());
    check_holds(learned["summary"], "They do best by ");
    check_holds(learned["summary"], "attack in melee");
}

TEST_CASE("a habit is told only if it is shown to change, and noticeably") {
    constexpr std::array<Habit, 3> habits{
        {{"far", "", "", "", 2}, {"slight", "", "", "", 2}, {"noisy", "", "", "", 2}}};
    const auto tally_with = [](int range, int slight, int noisy) {
        Tally tally;
        for (int pair = 0; pair < 50; ++pair) {
            std::array<Outcome, 2> battles{};
            HabitCounts& own = battles[0].sides[1].habits;
            own[0].add(range - 1);
            own[0].add(range + 1);
            own[1].add(slight);
            own[2].add(noisy + (pair % 2 == 0 ? 50 : -50));
            tally.add(pair, battles, Detail::habits, {1, 1});
        }
        return tally;
    };
    const Lesson lesson =
        lesson_from(tally_with(22, 10, 0), tally_with(34, 11, 5), 1, {.habits = habits});
    REQUIRE(lesson.habits.size() == 1);
    CHECK(lesson.habits[0].before.value == 22);
    CHECK(lesson.habits[0].after.value == 34);
}

TEST_CASE("a practised score's interval adds the practices' differences, and what they missed") {
    const std::optional<PracticeMark> mark = PracticeMark{1, 0.02};
    const CommanderRange range{.variance = 0.04 * 0.04};
    CHECK(practice_variance(range, 0.5, std::array{mark}) == doctest::Approx(0.0004 + 0.0004));
    // Over two opponents, the half of what is missed that belongs to each match-up is halved.
    CHECK(practice_variance(std::nullopt, 0.5, std::array{mark, mark}) == doctest::Approx(0.0003));
    CHECK(practice_variance(std::nullopt, 0.9, std::array{mark}) == doctest::Approx(0.36 * 0.0004));
    CHECK(practice_variance(range, 0.5, std::array{std::optional<PracticeMark>{}}) == 0);
    const Estimate widened = Estimate{0.5, 0.47, 0.53}.widened(0.0004, 2);
    CHECK(widened.low == doctest::Approx(0.45));
    CHECK(widened.high == doctest::Approx(0.55));
}

TEST_CASE("duel, matrix and sweep give one score and one interval") {
    const Names flags{"--battles", "40"};
    const nlohmann::json score = small_study("duel", flags)["sides"][0]["score"];
    CHECK(small_study("matrix", flags)["scores"][0][1] == score);
    const nlohmann::json sweep =
        small_study("sweep", flags + Names{"--vary", "scenario=open-field"});
    CHECK(sweep["baseline"] == score);
    CHECK(sweep["variants"][0]["score"] ==
          small_study("duel", flags + Names{"--scenario", "open-field"})["sides"][0]["score"]);
}

TEST_CASE("replay shows the battles that its duel played, after the same practice") {
    const nlohmann::json duel = small_study("duel", {"--battles", "4", "--practice", "160"});
    int turns = 0;
    PerSide<int> wins{};
    for (int battle = 0; battle < 4; ++battle) {
        const nlohmann::json replay =
            small_study("replay", {"--battles", "16", "--battle", std::to_string(battle)});
        turns += replay["turns"].get<int>();
        if (!replay["winner"].is_null()) ++wins[replay["winner"].get<int>()];
    }
    CHECK(duel["turns"]["mean"]["value"] == turns / 4.0);
    for (const Side side : both_sides) CHECK(duel["sides"][side]["wins"] == wins[side]);
    const auto offered = [](const Names& flags) {
        return clean(replaced(output_of(Names{"duel"} + few_figures() + flags), "\\\n", ""));
    };
    check_holds(offered({"--battles", "4"}), " --battles 4");
    check_holds(offered({"--battles", "4", "--practice", "16"}), " --practice 16");
}

TEST_CASE("a variation reuses its baseline's practice, unless it moves the score far") {
    const auto sweep = [](const std::string& axis) {
        return small_study("sweep", {"--battles", "200", "--practice", "64", "--vary", axis});
    };
    // Nobody in these lists rides, so only another practice could change a battle.
    const nlohmann::json idle = sweep("rules.charge_bonus=1");
    CHECK(idle["run"]["practice_battles"] == 64);
    CHECK(idle["variants"][0]["change"] == nlohmann::json{{"value", 0}, {"low", 0}, {"high", 0}});

    const nlohmann::json far = sweep("races.orc.wounds=1");
    CHECK(far["run"]["practice_battles"] == 128);
    CHECK(far["run"]["battles"] == 400);
    CHECK(far["variants"][0]["score"] ==
          small_study("duel", {"--battles", "200", "--practice", "64", "--set",
                               "races.orc.wounds=1"})["sides"][0]["score"]);
}

TEST_CASE("each budget in a scenario's odds is practised") {
    const nlohmann::json odds = json_of({"sweep", "8 orc-line", "8 orc-line+veteran", "--battles",
                                         "2", "--vary", "first.points=170,330"});
    CHECK(odds["run"]["practice_battles"] == 3 * 16);
}

TEST_CASE("searches play unpractised, and their last claims are practised") {
    const nlohmann::json price = json_of({"price", "--battles", "200"});
    CHECK(price["run"]["practice_battles"] == 0);
    const Names tune{"tune", "--against", "5 orc-line", "--points", "170", "--battles", "300"};
    const nlohmann::json practised = json_of(tune + Names{"--practice", "64"});
    const nlohmann::json plain = json_of(tune + Names{"--commander", "balanced"});
    CHECK(practised["best"]["list"] == plain["best"]["list"]);
    CHECK(practised["run"]["practice_battles"] >= 64);

    const nlohmann::json balance =
        json_of({"balance", "--catalogue", source_path("examples/supplement.toml"), "--battles",
                 "600", "--practice", "16"})["after"];
    CHECK(balance["exploit"]["unpractised_score"].is_object());
    CHECK(balance["factions"][0]["unpractised_score"].is_object());
    CHECK(balance["troops"][0]["unpractised_score"].is_null());
}

TEST_CASE("a cached practice is not played again, and a stopped one is not cached") {
    const Matchup matchup = inputs_of({"", few_figures()}).matchup(0, 1);
    const auto cache = std::make_shared<PracticeCache>();
    std::atomic<bool> stop{false};
    Count played = 0;
    Count stop_after = 20;
    const Runner::Options options{.stop = &stop,
                                  .progress =
                                      [&](const Runner::Progress& so_far) {
                                          played = so_far.played;
                                          stop = played >= stop_after;
                                      },
                                  .practices = cache};
    CHECK(practised_for(320, matchup, options).commanders == matchup.commanders);

    stop = false;
    stop_after = 1000;
    const Matchup first = practised_for(320, matchup, options);
    CHECK(std::exchange(played, 0) == 320);
    const Matchup again = practised_for(320, matchup, options);
    CHECK(played == 0);
    CHECK(*again.commanders[0]->sets == *first.commanders[0]->sets);
    CHECK(again.hash() == first.hash());
}

} // namespace
} // namespace muster::test
