// A result claims no more than its battles show, and what it saves is what it says.

#include "reports/results/pages.hpp"
#include "reports/run.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/muster/command_line.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::test {
namespace {

std::string words_of(const auto& study) {
    return clean(report::as_text(report::page_of(study, cli::CommandLine{})));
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

TEST_CASE("balance keeps or changes prices only once it has measured them closely") {
    const auto balance = [](const Names& settings, Count battles, Count stop) {
        return stopped_after(stop, [&](Runner& runner) {
            return study_balance(synthetic::inputs({}, settings), {200}, {1, battles}, runner);
        });
    };
    constexpr Count all = 160'000;
    const Names cheap{"troops.soldier.points=14"};
    CHECK(balance({}, all, 2 * all).advice == Advice::keep);
    CHECK(balance(cheap, all, 2 * all).advice == Advice::change);
    // The search ends at 70% of the battles, and its prices are measured by 94%.
    for (const Count stop : {Count{0}, all / 2, all * 3 / 4}) {
        const BalanceStudy study = balance(cheap, all, stop);
        CHECK(study.advice == Advice::undecided);
        CHECK(study.changes.empty());
        CHECK(study.settings.empty());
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
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            Runner runner{{}};
            const TuneStudy study =
                study_tune(inputs, {}, {seed, seed < 12 ? 1500 : 60'000}, runner);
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
    // A few lucky battles stand in for a real loss, which is rare.
    const Inputs inputs = inputs_of({.lists = {"5 orc-line", "5 orc-line"}}, {"scenario.turns=4"});
    int kept = 0;
    for (std::uint64_t seed = 1; seed <= 200 && kept == 0; ++seed) {
        Runner runner{{}};
        const TrainStudy study = study_train(inputs, {}, {seed, 280}, runner);
        const bool lowered = study.gain.high < 0;
        CHECK(lowered == (study.sets == *inputs.commanders[0]->sets));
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
