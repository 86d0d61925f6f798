#include "reports/html/templates.hpp"
#include "reports/results/offers.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

Names report_of(const Names& lists, const char* battles) {
    return Names{"report"} + lists +
           Names{"--catalogue", source_path("examples/catalogue.toml"), "--battles", battles};
}

nlohmann::json finding_of(const nlohmann::json& report, const char* kind) {
    for (const nlohmann::json& finding : report["findings"]) {
        if (finding["kind"] == kind) return finding;
    }
    FAIL("there is no finding of the kind ", std::string(kind));
    return {};
}

} // namespace

TEST_CASE("a report finds the list that is too strong, and a fix that it has played") {
    const nlohmann::json report = json_of(report_of({"10 orc-line", "6 orc-line"}, "60"));
    const nlohmann::json finding = finding_of(report, "list");
    CHECK(finding["claim"] == "10 orc-line simply costs more: 310 points, against 186.");
    check_holds(finding["fix"], "drop ");
    CHECK(finding["remedy"]["points"] < 310);
    CHECK(finding["holds_under"].size() >= 4);
    CHECK(finding["fails_under"].empty());
}

TEST_CASE(
    "the duel of two lists from a larger study has their catalogue, and only their settings") {
    const Scratch scratch;
    scratch.copy_examples();
    const Basis basis{std::make_shared<const Inputs>(inputs_of(
        {.lists = {"orcs.toml", "elves.csv", "9 orc-line"}},
        {"first.name=One", "second.name=Two", "second.commander=bold", "scenario.turns=5"}))};
    const InputNames names = report::duel_request(basis, {1, 2}).inputs;
    CHECK(names.lists == Names{"elves.csv", "9 orc-line"});
    CHECK(names.catalogue == "catalogue.toml");
    CHECK(texts_of(names.settings) ==
          Names{"first.name=Two", "second.commander=bold", "scenario.turns=5"});
    CHECK_FALSE(report::request_with_lists(basis, {2, 0, 1}));
}

TEST_CASE("a report finds a lopsided seat and a dead rule, and blames no equal list") {
    const Names lists{"6 orc-line+guerrilla", "6 orc-line+guerrilla"};
    const nlohmann::json report = json_of(
        report_of(lists, "30") + Names{"--scenario", "held-position", "--set", "scenario.turns=1",
                                       "--set", "rules.interrupt_fire=false"});
    CHECK(finding_of(report, "seat")["claim"] ==
          "The scenario held-position favours the seat 'defender'.");
    check_holds(finding_of(report, "dead_rule")["claim"], "Interrupt Fire");
    for (const nlohmann::json& finding : report["findings"]) CHECK(finding["kind"] != "list");
}

TEST_CASE("a report is the same at any thread count, and survives being stopped") {
    const Names words = report_of({"6 orc-line", "6 elf-line", "5 elf-hussars"}, "4");
    CHECK(output_of(words + Names{"--format", "html", "--threads", "1"}) ==
          output_of(words + Names{"--format", "html", "--threads", "7"}));
    for (const char* format : {"text", "json", "csv", "html"}) {
        const Run stopped = run(words + Names{"--format", format}, true);
        CHECK(stopped.code == 130);
        for (const char* word : {" nan", "-nan", "(nan", ",nan", ">nan", ":nan", "\"nan"})
            CHECK(stopped.out.find(word) == std::string::npos);
    }
}

TEST_CASE("a report of one list, or of shipped lists that the catalogue lacks, is refused") {
    check_holds(refusal_of({"report", "orc-redcoats"}), "two lists or more");
    check_holds(refusal_of(report_of({}, "2")), "Name your own");
}

TEST_CASE("a template escapes its text, and refuses a variable that it is not given") {
    CHECK(report::render("paragraph", {{"tone", "plain"}, {"text", "<b> & \"x\""}}) ==
          "<p class=\"plain\">&lt;b&gt; &amp; &quot;x&quot;</p>\n");
    CHECK_THROWS_AS(report::render("paragraph", {{"tone", "plain"}}), std::logic_error);
}

} // namespace muster::test
