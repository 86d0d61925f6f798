// A result claims no more than its battles show, and what it saves is what it says.

#include "reports/results/pages.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/app/command_line.hpp"
#include "tools/app/task.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::test {
namespace {

std::string words_of(const auto& study) {
    return clean(report::as_text(report::page_of(study, app::CommandLine{})));
}

bool mentions(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

/// The study's result, if it is stopped once it has played so many battles.
auto stopped_after(Count battles, const auto& study) {
    std::atomic<bool> stop = battles == 0;
    Runner runner{{.stop = &stop, .progress = [&](const Runner::Progress& so_far) {
                       if (so_far.played >= battles) stop = true;
                   }}};
    return study(runner);
}

TEST_CASE("a study that is stopped before any battle is undecided, and gives no score") {
    const std::atomic<bool> interrupted{true};
    const Names lists{"orc-redcoats", "elf-cavalry"};
    const Scratch scratch;
    scratch.write("new.toml", "extends = 'valon'\nraces.orc.steady = 7");
    for (const Names& words :
         {Names{"balance", "--faction", "orcs"}, Names{"duel"} + lists, Names{"matrix"} + lists,
          Names{"compare", "orc-line", "elf-line"}, Names{"train"} + lists, Names{"report"} + lists,
          Names{"sweep"} + lists + Names{"--vary", "races.orc.steady=3,5"},
          Names{"diff", "valon", "new.toml"} + lists,
          Names{"tune", "--from", lists[0], "--against", lists[1]},
          Names{"tune", "--points", "400", "--against", lists[1]}}) {
        const std::string text = clean(run(words, interrupted).out);
        CAPTURE(text);
        CHECK(mentions(text, "Undecided: "));
        for (const char* claim : {"(0-100)", "show no", "nothing that needs"})
            CHECK_FALSE(mentions(text, claim));
    }
}

TEST_CASE("balance keeps or changes prices only once it has measured them closely" *
          doctest::test_suite("long")) {
    const auto balance = [](const Names& settings, Count battles, Count stop) {
        return stopped_after(stop, [&](Runner& runner) {
            return study_balance(synthetic::inputs({}, settings), {.points = 200}, {1, battles},
                                 runner);
        });
    };
    constexpr Count all = 160'000;
    const Names cheap{"troops.soldier.points=14"};
    CHECK(balance({}, all, 2 * all).advice == Advice::keep);
    CHECK(balance(cheap, all, 2 * all).advice == Advice::change);
    // The search ends at 62% of the battles, and its prices are measured by 97%.
    for (const Count stop : {Count{0}, all / 2, all * 3 / 4}) {
        const BalanceStudy study = balance(cheap, all, stop);
        CHECK(study.advice == Advice::undecided);
        CHECK(study.changes.empty());
        CHECK(study.price.settings.empty());
        check_holds(words_of(study), "Undecided: the run was stopped");
    }
    const BalanceStudy few = balance({}, 400, all);
    check_holds(words_of(few), "too few to show whether a price needs changing");
    check_holds(report::balance_source(few), "Prices left undecided");
    const BalanceStudy rough = balance(cheap, 20'000, all);
    check_holds(words_of(rough), "The best guess so far changes");
    check_holds(report::balance_source(rough), "Prices roughly guessed");
}

TEST_CASE("a matrix is not called balanced while a match-up has no battle") {
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling", "10 small"});
    Runner runner{{}};
    MatrixStudy study = study_matrix(inputs, {}, {1, 4000}, runner);
    check_holds(words_of(study), "Every match-up is balanced");
    study.overall.cells.pop_back();
    check_holds(words_of(study), "Undecided: 1 of 3 match-ups has no battle");
}

/// Each of the match-ups has 400 pairs, of which the first list wins so many in ten, or has none.
std::vector<Tally> tallies_won(const std::vector<std::optional<int>>& tenths) {
    return transformed(tenths, [](const std::optional<int>& won) {
        Tally tally;
        std::array<Outcome, 2> battles{};
        for (Count pair = 0; won && pair < 400; ++pair) {
            for (Outcome& battle : battles) battle.winner = pair / 40 < *won ? 0 : 1;
            tally.add(pair, battles, Detail::grouped, {1, 1});
        }
        return tally;
    });
}

std::vector<std::span<const Tally>> one_each(const std::vector<Tally>& tallies) {
    return transformed(tallies, [](const Tally& tally) { return std::span{&tally, 1}; });
}

TEST_CASE("nobody is rated while a match-up has no battle, however uneven the others are") {
    const std::vector<Tally> tallies = tallies_won({9, 8, std::nullopt});
    const Standings stopped = standings_of(3, one_each(tallies), {}, false);
    for (const Entrant& entrant : stopped.entrants) {
        CHECK(entrant.rating.half_width() >= 10);
        for (const Estimate& each : {entrant.rated_score, entrant.share, entrant.against_field})
            CHECK(each.half_width() == 0.5);
    }
    Runner runner{{}};
    const Inputs inputs = synthetic::inputs({"10 small", "5 middling", "9 small"});
    MatrixStudy matrix = study_matrix(inputs, {}, {1, 2}, runner);
    matrix.overall = stopped;
    CompareStudy compare = study_compare(inputs, {{"soldier", "giant", "runt"}}, {1, 2}, runner);
    compare.equal_points = stopped;
    check_holds(words_of(matrix), "Undecided: 1 of 3 match-ups has no battle");
    check_holds(clean(report::as_text(report::page_of(compare))),
                "Undecided: the run was stopped when 2 of 3 pairs had met");
    for (const std::string& text :
         {words_of(matrix), clean(report::as_text(report::page_of(compare)))}) {
        for (const char* claim : {"strongest", "best rating", "against average", "(0-100)"})
            CHECK_FALSE(mentions(text, claim));
    }
}

TEST_CASE("the ratings of two troops that cannot meet allow for any result between them") {
    const std::vector<Tally> tallies = tallies_won({6, 5, 4, 5, 5, std::nullopt});
    std::vector<std::span<const Tally>> cells = one_each(tallies);
    cells.back() = {};
    const Standings unmatched = standings_of(4, cells, {}, false);
    CHECK(unmatched.entrants[0].rated_score.half_width() < 0.1);
    for (const int won : {1, 5, 9}) {
        const std::vector<Tally> all = tallies_won({6, 5, 4, 5, 5, won});
        const Standings met = standings_of(4, one_each(all), {}, false);
        for (const int at : {2, 3})
            CHECK(unmatched.entrants[at].rating.holds(met.entrants[at].rating.value));
    }
}

TEST_CASE("compare names a best and a worst only if their ratings are shown to differ") {
    Runner runner{{}};
    CompareStudy study =
        study_compare(synthetic::inputs({}), {{"soldier", "giant", "runt"}}, {1, 2}, runner);
    const auto names_best = [&](const std::vector<Tally>& tallies) {
        study.equal_points = standings_of(3, one_each(tallies), {}, false);
        REQUIRE(study.equal_points.unbalanced());
        return mentions(clean(report::as_text(report::page_of(study))), "has the best rating");
    };
    CHECK(names_best(tallies_won({9, 9, 9})));
    CHECK_FALSE(names_best(tallies_won({9, 1, 9}))); // each beats the next
}

TEST_CASE("playtests gives one score for a match-up, wherever it is shown") {
    const Names words{"playtests",
                      source_path("tests/fixtures/cases/playtests/own-lists.xlsx#Games"),
                      "--battles", "20"};
    const nlohmann::json result = json_of(words);
    REQUIRE(result["matchups"].size() == 1);
    const double score = result["matchups"][0]["predicted"]["value"];
    CHECK(result["checks"][0]["overall"]["predicted"].get<double>() ==
          doctest::Approx(std::max(score, 1 - score)));
    CHECK(result["checks"][0]["worst"]["predicted"].get<double>() == doctest::Approx(score));
}

TEST_CASE("tune tries changes with few battles, and speaks of runners-up only if it has some") {
    const auto tuned = [](Count battles) {
        Runner runner{{}};
        return study_tune(synthetic::inputs({"6 soldier", "14 soldier"}), {}, {1, battles}, runner);
    };
    CHECK(tuned(1000).lists_tried > 5);
    const TuneStudy alone = tuned(40);
    REQUIRE(alone.lists_tried == 1);
    check_holds(words_of(alone), "No change was tried, so the list is left as it is. Give more");
    CHECK_FALSE(mentions(words_of(alone), "runner"));
}

TEST_CASE("two battles find nothing right with a game, and no rule dead") {
    const std::string text =
        clean(output_of({"report", source_path("examples/orcs.toml"),
                         source_path("examples/elves.csv"), "--battles", "2"}));
    check_holds(text, "too few to show whether anything needs to change");
    CHECK_FALSE(mentions(text, "never comes into play"));
}

TEST_CASE("tune offers a changed list only if it is shown to do better") {
    std::set<Advice> advices;
    int withdrawn = 0;
    for (const char* enemy : {"10 soldier", "10 soldier, 1 runt", "14 soldier"}) {
        const Inputs inputs = synthetic::inputs({"10 soldier", enemy});
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            Runner runner{{}};
            const Count battles = seed < 40 ? 200 + 30 * static_cast<Count>(seed) : 60'000;
            const TuneStudy study = study_tune(inputs, {}, {seed, battles}, runner);
            const std::string text = words_of(study);
            CAPTURE(text);
            const Pick& first = study.picks.front();
            const bool changed = first.changes > 0;
            CHECK(changed == (study.advice == Advice::change));
            CHECK(changed == mentions(text, "It then costs"));
            CHECK(changed !=
                  (mentions(text, "left as it is") || mentions(text, "needs no change")));
            CHECK(changed != (typed_text(*inputs.catalogue->read_army(first.document)) ==
                              typed_text(*inputs.armies[0])));
            advices.insert(*study.advice);
            withdrawn += study.choice_withdrawn;
        }
    }
    CHECK(advices.size() == 3);
    CHECK(withdrawn > 0);
}

TEST_CASE("train keeps the starting commander where it says that training did worse") {
    // Luck stands in for a real loss. Few seeds have such luck, so the search starts at one.
    const Inputs inputs = inputs_of(
        {.lists = {"5 orc-line", "5 orc-line"}, .commanders = {"balanced"}}, {"scenario.turns=4"});
    int kept = 0;
    for (std::uint64_t seed = 221; seed <= 1000 && kept == 0; ++seed) {
        Runner runner{{}};
        const TrainStudy study = study_train(inputs, {}, {seed, 1400}, runner);
        const bool lowered = study.gain.high < 0;
        CHECK(lowered == (*study.commander->sets == *inputs.commanders[0]->sets));
        CHECK(lowered == mentions(words_of(study), "the starting commander is kept"));
        kept += lowered;
    }
    CHECK(kept == 1);
}

TEST_CASE("price says how many prices it changes, and does not call unchanged ones fitted") {
    const auto price = [](const Names& settings, Count battles) {
        Runner runner{{}};
        return study_price(synthetic::inputs({}, settings), {}, {1, battles}, runner);
    };
    const PriceStudy few = price({}, 2);
    check_holds(words_of(few), "Every price is left as it is.");
    check_holds(report::price_source(few), "Prices left unchanged");
    // The troop's own price is fair, so only the part is wrong.
    const PriceStudy part = price({"gear.shield.points=12", "troops.giant.points=40"}, 60'000);
    check_holds(words_of(part), "New prices are suggested for 1 part.");
}

} // namespace
} // namespace muster::test
