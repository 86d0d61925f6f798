#include "sim/studies/duel.hpp"
#include "tests/support/program.hpp"
#include "tests/support/without_avx2.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>

namespace muster::baroque {
namespace {

using namespace muster::test;

Duel mirror_duel(const std::string& list, const Names& commanders, Count battles) {
    Runner runner{{.threads = 2}};
    return study_duel(inputs_of({"pike-and-shot", {list, list}, {}, commanders, {}}),
                      {.battles = battles}, runner)
        .duels[0];
}

/// What the pikes did in some replays.
struct PikeCounts {
    int advances = 0;
    int wheels = 0;
    int wheels_undone = 0;
    int battles_with_a_push = 0;

    void add(const nlohmann::json& replay) {
        std::map<int, bool> has_pikes;
        for (const nlohmann::json& unit : replay["units"]) {
            const std::string name = unit["name"];
            has_pikes[unit["id"]] = name.ends_with("foot") || name.ends_with("militia");
        }
        std::map<std::pair<int, int>, int> wheel_of; // by unit and turn
        bool pushed = false;
        for (const nlohmann::json& event : replay["events"]) {
            if (event["type"] == "melee")
                pushed |= has_pikes[event["unit"]] && has_pikes[event["target"]];
            if (event["type"] != "move" || event["manner"] != "advance" ||
                !has_pikes[event["unit"]])
                continue;
            const int unit = event["unit"];
            const int turn = event["turn"];
            const int wheel = wheel_of[{unit, turn}] = event["wheel"];
            ++advances;
            wheels += int{wheel != 0};
            wheels_undone += int{wheel * wheel_of[{unit, turn - 1}] < 0};
        }
        battles_with_a_push += int{pushed};
    }
};

TEST_CASE("Baroque's balanced climbs the ladder") {
    for (const char* list : {"swedish", "royalist", "spanish"}) {
        CAPTURE(std::string(list));
        const auto score = [&](const char* opponent, Count battles) {
            return mirror_duel(list, {"balanced", opponent}, battles).sides[0].score.value;
        };
        // Each limit is two or three standard errors below the lowest documented score.
        CHECK(score("random", 60) >= 0.97);
        CHECK(score("rush", 300) >= 0.71);
        CHECK(score("hold", 300) >= 0.68);
        CHECK(score("classic", 1000) >= 0.59);
    }
}

TEST_CASE("in the Civil War, foot march straight and pikes meet") {
    constexpr int battles = 24;
    PikeCounts counts;
    for (int battle = 0; battle < battles; ++battle)
        counts.add(json_of({"replay", "royalist", "parliament", "--commander", "balanced",
                            "--battle", std::to_string(battle)}));
    CHECK(10 * counts.wheels < counts.advances);
    CHECK(10 * counts.wheels_undone < counts.wheels);
    CHECK(2 * counts.battles_with_a_push >= battles);
}

TEST_CASE("two armies of nothing but foot fight it out") {
    const Duel duel = mirror_duel("8 foot", {"balanced"}, 400);
    CHECK(duel.character.draw_rate.value < 0.15);
    CHECK(duel.sides[0].casualties.mean.value > 2);
}

TEST_CASE("Baroque's balanced plays alike with any instruction set") {
    const Inputs inputs = inputs_of({"", {"swedish", "ottoman"}, {"hedgerows"}, {"balanced"}});
    const auto signature = [&] {
        return Runner{{}}.play({inputs.matchup(0, 1), 1, {0, 10}, Detail::full}).signature();
    };
    CHECK(signature() == without_avx2(signature));
}

} // namespace
} // namespace muster::baroque
