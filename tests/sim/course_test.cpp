// How battles go: the losses turn by turn, and where units fall and fire.

#include "sim/battles/runner.hpp"
#include "sim/studies/duel.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace muster::test {
namespace {

Count total_of(const Counts& counts) { return std::reduce(counts.begin(), counts.end()); }

/// What the replays of a match-up's first battles tell of its first list.
struct Told {
    std::vector<int> lost_by_turn = std::vector<int>(max_turns + 1);
    std::vector<int> over_by_turn = std::vector<int>(max_turns + 1);
    std::array<Counts, 2> falls{Counts(TableGrid::most_squares), Counts(TableGrid::most_squares)};
    std::array<Counts, 2> shots = falls;

    void add(const Replay& replay) {
        const TableGrid grid{replay.table.area().high};
        PerUnit<Point> places{};
        for (const ReplayUnit& unit : replay.units) places[unit.start.id] = unit.start.at;
        for (const ReplayEvent& event : replay.events) {
            for (const UnitView& view : event.changes) places[view.id] = view.at;
            const bool fell = event.type == "removed";
            if (!fell && !is_among(event.type, {"shot", "volley"})) continue;
            const auto unit = static_cast<UnitId>(std::get<std::int64_t>(
                std::ranges::find(event.facts, "unit", &Member::key)->data.value));
            if (side_of(unit) != 0) continue;
            ++(fell ? falls : shots)[replay.seats[0]][grid.square_of(places[unit])];
            for (int turn = event.turn; fell && turn <= max_turns; ++turn) ++lost_by_turn[turn];
        }
        for (int turn = replay.outcome->turns; turn <= max_turns; ++turn) ++over_by_turn[turn];
    }
};

TEST_CASE("a table's squares run from its south-west corner, and hold what lies off it") {
    const TableGrid grid{{183, 91}}; // 183 / 24, rounded up, is 8 cm
    CHECK(grid.side == 8);
    CHECK(grid.size() == 23 * 12);
    CHECK(grid.square_of({7.9F, 7.9F}) == 0);
    CHECK(grid.square_of({17, 9}) == 23 + 2);
    CHECK(grid.square_of({200, -3}) == 22);
    CHECK(TableGrid{{1000, 1000}}.size() <= TableGrid::most_squares);
}

TEST_CASE("the course of a duel is what its replays tell") {
    constexpr int battles = 6;
    for (const Names& lists : {Names{"orc-redcoats", "elf-cavalry"}, Names{"swedish", "ottoman"}}) {
        const Matchup matchup = inputs_of({"", lists, {}, {"balanced"}}).matchup(0, 1);
        Told told;
        for (Count number = 0; number < battles; ++number)
            told.add(matchup.system->prepare(matchup)->replay({1, number}, Runner::never));
        const Tally tally = Runner{{}}.play({matchup, 1, {0, battles / 2}, Detail::course});
        const Character character = duel_from(matchup, tally, {}).character;

        REQUIRE(!character.by_turn.empty());
        CHECK(character.by_turn.back().over.value == 1);
        for (const auto& [turn, casualties, over] : character.by_turn) {
            CHECK(casualties[0].value * battles == doctest::Approx(told.lost_by_turn[turn]));
            CHECK(over.value * battles == doctest::Approx(told.over_by_turn[turn]));
        }
        const int deciding = *character.deciding_turn();
        CHECK(2 * told.over_by_turn[deciding] > battles);
        CHECK(2 * told.over_by_turn[deciding - 1] <= battles);
        for (int seat = 0; seat < 2; ++seat) {
            CHECK(total_of(told.shots[seat]) > 0);
            CHECK(character.places[0][seat].falls == told.falls[seat]);
            CHECK(character.places[0][seat].shots == told.shots[seat]);
        }
    }
}

TEST_CASE("a duel's last turn has its mean casualties, without a scenario's free units") {
    const Scratch scratch;
    scratch.write("s.toml",
                  "extends = 'open-field'\nseats.1.units = [{ troop = 'orc-militia', count = 4 }]");
    const Names words = duel({"--scenario", "s.toml", "--battles", "20", "--practice", "0"});
    const nlohmann::json result = json_of(words);
    for (const Side side : both_sides)
        CHECK(result["by_turn"].back()["casualties"][side] ==
              result["sides"][side]["casualties"]["mean"]);
    CHECK(result["by_turn"] == json_of(words + Names{"--threads", "1"})["by_turn"]);
}

TEST_CASE("a duel says when it is decided, what a lead is worth, and why it is lopsided") {
    const auto flat = [](const Names& words) {
        return clean(replaced(output_of(words), "\n", " "));
    };
    const Names words{"duel", "12 orc-line", "6 orc-militia", "--battles",
                      "40",   "--commander", "rush"};
    const std::string text = flat(words);
    for (const char* part :
         {"Most battles are decided by the end of turn", "Whoever wins the first initiative",
          "comes back to win", "battles that are over",
          "12 orc-line scores 100% against 6 orc-militia, with"})
        check_holds(text, part);
    check_holds(
        flat(words + Names{"--set", "scenario.first_turn=north", "--set", "scenario.turns=2"}),
        "decided only in turn 2, which is the last: 0% (0-");
}

} // namespace
} // namespace muster::test
