#include "reports/run.hpp"

#include "reports/formats/formats.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>

// Requests as a front end other than the command line makes them.
namespace muster::test {
namespace {

class Form final : public report::FrontEnd {
public:
    std::string option(const std::string& name) const override { return "the " + name + " box"; }
    std::string command(const report::Suggestion& request) const override {
        const auto* replay = std::get_if<ReplayRequest>(&request);
        return replay != nullptr ? "watch " + replay->inputs.lists[1] : "open";
    }
};

const Form form;

StudyRequest two_lists(Count battles) {
    StudyRequest request;
    request.inputs.lists = {"orc-redcoats", "elf-voltigeurs"};
    request.sampling.battles = battles;
    return request;
}

std::vector<Problem> problems_of(const Request& request) {
    try {
        report::run(request, {form});
    } catch (const InputError& error) {
        return error.problems();
    }
    return {};
}

TEST_CASE("a request gives the data that the command line prints, and its front end's words") {
    const report::Response response = report::run(DuelRequest{two_lists(40)}, {form});
    CHECK(response.complete);
    CHECK(report::as_json(response.page.data) ==
          output_of(duel({"--battles", "40", "--format", "json"})));
    check_holds(report::as_text(response.page), "watch elf-voltigeurs");

    StudyRequest prices;
    prices.sampling.battles = 4;
    const std::string text = report::as_text(report::run(PriceRequest{prices}, {form}).page);
    check_holds(text, "More the battles box may");
    CHECK(text.find("--") == std::string::npos);
}

TEST_CASE("a request reports its progress, and stops at its flag") {
    std::atomic<bool> stop = false;
    Count seen = 0;
    report::Environment environment{form};
    environment.runner.stop = &stop;
    environment.runner.progress = [&](const Runner::Progress& so_far) {
        seen = so_far.played;
        stop = true;
    };
    CHECK_FALSE(report::run(DuelRequest{two_lists(1'000'000)}, environment).complete);
    CHECK(seen > 0);
}

TEST_CASE("a problem has a kind, a place, a key and a message") {
    using enum Problem::Kind;
    const Scratch scratch;
    DuelRequest request{two_lists(2)};
    request.inputs.lists = {
        scratch.write("a.toml", "[[units]]\ntroop = 'orc-lime'\ncount = 99\ncolour = 1\n"),
        "8 elf-line"};
    const std::vector<Problem> found = problems_of(request);
    REQUIRE(found.size() == 4);
    const std::vector<std::pair<Problem::Kind, std::string>> expected{
        {unknown_troop, "units.1.troop"},
        {invalid_value, "units.1.count"},
        {unknown_key, "units.1.colour"}};
    for (int at = 0; const auto& [kind, key] : expected) {
        CHECK(found[at].kind == kind);
        CHECK(found[at].key == key);
        CHECK(found[at].place.text() == "a.toml:" + std::to_string(at + 2));
        ++at;
    }
    CHECK(found[3].kind == advice);
    CHECK(form.text_of(found[3]).ends_with("Choose another with the catalogue box"));

    request.inputs.lists[0] = "absent.toml";
    CHECK(problems_of(request).at(0).kind == file_access);
    request.inputs.lists[0] = scratch.write("b.toml", "= unknown troop");
    CHECK(problems_of(request).size() == 1);
    CHECK(problems_of(request).at(0).kind == malformed_file);
}

TEST_CASE("a request that the command line could not make is refused too") {
    StudyRequest alone = two_lists(2);
    alone.inputs.lists.pop_back();
    const StudyRequest none;
    for (const Request& request : std::vector<Request>{
             DuelRequest{alone}, MatrixRequest{alone}, ReportRequest{alone},
             ReplayRequest{alone.inputs}, SweepRequest{two_lists(2)}, TuneRequest{alone},
             TuneRequest{none, "orc-redcoats"}, TuneRequest{alone, "orc-redcoats", {400}}}) {
        CAPTURE(request.index());
        CHECK(problems_of(request).at(0).kind == Problem::Kind::bad_request);
    }
}

} // namespace
} // namespace muster::test
