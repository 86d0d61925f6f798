#include "tests/support/program.hpp"
#include "tools/app/task.hpp"

#include <doctest/doctest.h>

// Requests as a front end other than the command line makes them.
namespace muster::test {
namespace {

void ignore(const std::string& /*remark*/) {}

app::Invocation two_lists(double battles) {
    return {"duel", {"orc-redcoats", "elf-voltigeurs"}, {{"battles", {Node::of_number(battles)}}}};
}

app::Task checked(const app::Invocation& call) {
    return app::check(app::Request{call}, std::make_shared<Documents>(), ignore);
}

std::vector<Problem> problems_of(const app::Invocation& call) {
    try {
        checked(call);
    } catch (const InputError& error) {
        return error.problems();
    }
    return {};
}

TEST_CASE("a request gives the data that the command line prints") {
    const app::Response response = app::run(checked(two_lists(40)), {}, ignore);
    CHECK(response.complete);
    CHECK(report::as_json(response.page.data) ==
          output_of(duel({"--battles", "40", "--format", "json"})));
}

TEST_CASE("a request reports its progress, and stops at its flag") {
    std::atomic<bool> stop = false;
    Count seen = 0;
    const auto progress = [&](const Runner::Progress& so_far) {
        seen = so_far.played;
        stop = true;
    };
    CHECK_FALSE(app::run(checked(two_lists(1e6)), {1, &stop, progress}, ignore).complete);
    CHECK(seen > 0);
}

TEST_CASE("a problem has a kind, a place, a key and a message") {
    using enum Problem::Kind;
    const Scratch scratch;
    app::Invocation request = two_lists(2);
    request.operands = {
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
    CHECK(found[3].options == Names{"catalogue"});

    request.operands[0] = "absent.toml";
    CHECK(problems_of(request).at(0).kind == file_access);
    request.operands[0] = scratch.write("b.toml", "= unknown troop");
    CHECK(problems_of(request).size() == 1);
    CHECK(problems_of(request).at(0).kind == malformed_file);
}

TEST_CASE("every option's limits hold, whether its value is a number or a word") {
    int tried = 0;
    for (const app::Command& command : app::commands()) {
        for (const std::string& name : command.options) {
            const app::ValueType& type = app::option_named(name).type;
            if (type.kind != app::ValueType::Kind::whole) continue;
            for (const double bad :
                 {type.limits.low - 1, type.limits.low + 0.5, 2 * type.limits.high}) {
                for (const Node& value :
                     {Node::of_number(bad), Node::of_text(std::to_string(bad))}) {
                    const app::Invocation call{command.name, {}, {{name, {value}}}};
                    CHECK_THROWS_WITH(app::Request{call},
                                      doctest::Contains("must be a whole number"));
                    ++tried;
                }
            }
        }
    }
    CHECK(tried > 200);
}

TEST_CASE("checking refuses what a study cannot do, and so plays no battle to find it") {
    const auto refusal = [](const std::string& command, const Names& operands,
                            const Names& options) {
        app::Invocation call{command, operands};
        for (std::size_t at = 0; at < options.size(); at += 2)
            call.add(options[at], options[at + 1]);
        const std::vector<Problem> problems = problems_of(call);
        return problems.empty() ? "" : problems.front().message;
    };
    const Names small{"8 orc-line", "2 elf-line"};
    for (const char* command : {"duel", "replay", "matrix", "train", "report"})
        check_holds(refusal(command, small, {}), "a legal one has");
    const Names two{"8 orc-line", "8 elf-line"};
    for (const char* command : {"matrix", "sweep"})
        check_holds(refusal(command, two, {"vary", "second.units.1.count=8,2"}), "a legal one has");
    check_holds(refusal("sweep", two, {}), "needs --vary");
    check_holds(refusal("compare", {"orc-line"}, {}), "takes 2 to");
    check_holds(refusal("price", {}, {"anchor", "orc-line+heroic"}), "not a leader");
    check_holds(refusal("price", {}, {"vary", "races.orc.points=1,2"}), "cannot vary");
    check_holds(refusal("balance", {}, {"points", "10"}), "for 10 points");
    check_holds(refusal("balance", {}, {"hold", "orx"}), "unknown troop");
    check_holds(refusal("tune", {}, {"against", two[0], "points", "10"}), "no legal list");
    check_holds(refusal("tune", {}, {"against", two[0]}), "either points");
    check_holds(refusal("train", {}, {"commander", "rush"}), "cannot be trained");
    check_holds(refusal("report", {two[0]}, {}), "two lists or more");
}

TEST_CASE("a run reads each file once, so it goes on if one is then removed") {
    const Scratch scratch;
    scratch.copy_examples();
    app::Invocation call{"matrix", {"orcs.toml", "elves.csv"}};
    call.add("vary", "second=orcs.toml,elves.csv");
    call.add("battles", "4");
    call.add("commander", "balanced");
    const std::string expected = report::as_json(app::run(checked(call), {}, ignore).page.data);
    const app::Task task = checked(call);
    for (const std::string& name : scratch.names()) std::filesystem::remove_all(name);
    CHECK(report::as_json(app::run(task, {}, ignore).page.data) == expected);
}

TEST_CASE("a change checks again only the inputs that it touches") {
    const Inputs inputs = inputs_of({.lists = {"orc-redcoats", "elf-voltigeurs"}});
    const Inputs priced =
        inputs.with({Setting::of({"troops", "orc-line", "points"}, Node::of_number(40))});
    CHECK(priced.armies[0]->points > inputs.armies[0]->points);
    CHECK(priced.armies[0]->points ==
          inputs.with({Setting::parse("troops.orc-line.points=40")}).armies[0]->points);
    CHECK(priced.commanders == inputs.commanders);
    const Inputs shorter = inputs.with({Setting::parse("scenario.turns=3")});
    CHECK(shorter.scenarios[0]->turns == 3);
    CHECK(shorter.catalogue == inputs.catalogue);
    CHECK(shorter.armies == inputs.armies);
}

} // namespace
} // namespace muster::test
