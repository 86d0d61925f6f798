#include "tests/support/process.hpp"
#include "tests/support/program.hpp"
#include "tests/support/studies.hpp"
#include "tools/app/commands.hpp"
#include "tools/app/task.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <utility>

namespace muster::test {
namespace {

Names saved(const Names& words) { return words + Names{"--checkpoint", "saved"}; }

Names unpractised(const Names& flags) { return duel(flags + Names{"--practice", "0"}); }

TEST_CASE("every study takes --checkpoint and --mpi") {
    for (const app::Command& command : app::commands()) {
        const auto takes = [&](const char* flag) {
            return std::ranges::count(command.options, flag);
        };
        CHECK_MESSAGE(takes("checkpoint") ==
                          (takes("battles") && takes("seed") && !takes("battle")),
                      command.name);
        CHECK_MESSAGE(takes("mpi") == takes("checkpoint"), command.name);
    }
}

TEST_CASE("every study prints the same bytes from its checkpoint, and plays nothing again") {
    for (const Names& study : every_study()) {
        INFO(joined(study, " "));
        const Scratch scratch;
        const std::string plain = output_of(study);
        CHECK(output_of(saved(study + Names{"--threads", "3"})) == plain);
        const std::string file = bytes_of("saved");
        const Run again = run(saved(study + Names{"--threads", "1"}));
        CHECK(again.out == plain);
        const nlohmann::json counts = nlohmann::json::parse(plain)["run"];
        CHECK(number_after("gave ", again.err) ==
              number_after(" of the ", again.err.substr(again.err.find("gave "))));
        CHECK(number_after("gave ", again.err) >=
              counts["battles"].get<long>() + counts["practice_battles"].get<long>());
        CHECK(bytes_of("saved") == file);
    }
}

TEST_CASE("more battles, or a finer precision, reuse the finished ones") {
    const Scratch scratch;
    output_of(saved(unpractised({"--battles", "100"})));
    for (long before = 100; const Names& more : {Names{"--battles", "600"},
                                                 {"--precision", "3.5", "--band", "40,60"}}) {
        const Run resumed = run(saved(unpractised(more)));
        CHECK(resumed.out == output_of(unpractised(more)));
        CHECK(number_after("gave ", resumed.err) == std::exchange(before, 600));
    }
}

TEST_CASE("a checkpoint serves the same question, however its options are spelt") {
    const Scratch scratch;
    output_of(saved(unpractised({"--battles", "20", "--set", "races.orc.steady = 5"})));
    const Run again = run(
        saved(unpractised({"--battles", "20", "--set", "races.orc.steady=5", "--seed", "1.0"})));
    CHECK(number_after("gave ", again.err) == 20);
}

TEST_CASE("a practice that is stopped resumes to the same result") {
    const Scratch scratch;
    const auto result_after = [](Count stop_at, const std::string& checkpoint) {
        std::atomic<bool> stop{false};
        Count reused = 0;
        const auto progress = [&](const Runner::Progress& so_far) {
            stop = so_far.played >= stop_at;
            reused = so_far.reused;
        };
        app::Invocation call{"duel", {"5 orc-line", "5 elf-line"}};
        call.add("battles", "64");
        call.add("checkpoint", checkpoint);
        const app::Note ignore = [](const std::string& /*remark*/) {};
        const app::Response response =
            app::run(app::check(app::Request{call}, std::make_shared<Documents>(), ignore),
                     {2, &stop, progress}, ignore);
        return std::pair{report::as_text(response.page), reused};
    };
    check_holds(clean(result_after(300, "saved").first),
                "interrupted while the commanders practised");
    const auto [resumed, reused] = result_after(10'000, "saved");
    CHECK(reused >= 300);
    CHECK(resumed == result_after(10'000, "").first);
}

TEST_CASE("a checkpoint of another study is refused with the cause, and left as it is") {
    const Scratch scratch;
    scratch.copy_examples();
    const Names few{"--battles", "4", "--checkpoint", "saved"};
    const Names own = Names{"duel", "orcs.toml", "elves.csv"} + few;
    output_of(own);
    const std::string file = bytes_of("saved");
    check_holds(refusal_of(own + Names{"--seed", "2"}), "seed: '1' there, '2' here");
    check_holds(refusal_of(own + Names{"--set", "scenario.turns=3"}), "set: none there");
    check_holds(refusal_of(own + Names{"--commander", "bold"}), "commanders: ");
    check_holds(refusal_of(Names{"duel", "elves.csv", "orcs.toml"} + few), "lists: ");
    check_holds(refusal_of(Names{"matrix", "orcs.toml", "elves.csv"} + few),
                "command: 'duel' there");
    output_of(Names{"duel", "./orcs.toml", "elves.csv", "--seed", "1", "--format", "csv"} + few);

    scratch.write("orcs.toml", bytes_of("orcs.toml") + "\n[[units]]\ntroop = \"orc-line\"\n");
    check_holds(refusal_of(own), "a value differs");
    CHECK(bytes_of("saved") == file);
}

TEST_CASE("a checkpoint never takes another file's place") {
    const Scratch scratch;
    scratch.write("saved", "my notes");
    check_holds(refusal_of(saved(duel({}))), "some other kind of file");
    CHECK(bytes_of("saved") == "my notes");
    check_holds(refusal_of(duel({"--checkpoint", "a.txt", "--output", "a.txt"})), "would replace");
    check_holds(refusal_of(duel({"--checkpoint", "no/such"})), "cannot write");
    refusal_of({"price", "--anchor", "nobody", "--checkpoint", "new"});
    CHECK(scratch.names() == Names{"saved"});
}

TEST_CASE("--force lets a checkpoint replace another kind of file, but no saved battles") {
    const Scratch scratch;
    scratch.write("saved", "my notes");
    const Names words = saved(unpractised({"--battles", "4", "--force"}));
    output_of(words);
    check_holds(run(words).err, "gave 4 of the 4");
    const std::string file = bytes_of("saved");
    check_holds(refusal_of(words + Names{"--seed", "2"}), "is of another study");
    CHECK(bytes_of("saved") == file);
}

TEST_CASE("stored checkpoints: format 1 of another build opens, and a later format is refused") {
    const Scratch scratch;
    const Names words = duel({"--battles", "20"});
    scratch.write("saved", bytes_of(source_path("tests/fixtures/format-1.checkpoint")));
    const Run opened = run(saved(words));
    check_holds(opened.err, "another build");
    check_holds(opened.err, "starts afresh");
    CHECK(opened.err.find("resuming") == std::string::npos);
    CHECK(opened.out == output_of(words));

    scratch.write("saved", bytes_of(source_path("tests/fixtures/format-2.checkpoint")));
    check_holds(refusal_of(saved(words)), "has format 2");
}

TEST_CASE("a run that is killed again and again resumes to the same bytes") {
    const Scratch scratch;
    // The run is endless, so that each signal finds it playing on any machine.
    const std::string endless = for_shell(saved(unpractised({"--battles", "1000000000"})));
    for (int threads = 1; const int signal : {SIGKILL, SIGKILL, SIGINT, SIGKILL}) {
        const std::string before = header_of("saved");
        const Process process{"", endless + " --threads " + std::to_string(threads++)};
        process.run_until([&] { return header_of("saved") != before; });
        check_holds(refusal_of(saved(duel({}))), "in use by another run");
        process.signal(signal);
        CHECK(process.exit_code() == (signal == SIGINT ? 130 : -1));
    }
    const long held = number_after("which has ", run(saved(duel({})), true).err);
    const Names words = unpractised({"--battles", std::to_string(held + 400), "--format", "json"});
    const Run resumed = run(saved(words));
    CHECK(number_after("gave ", resumed.err) >= held * 9 / 10);
    CHECK(resumed.out == output_of(words));
}

TEST_CASE("a disk that fills ends the run with an error, and the checkpoint still opens") {
    const Scratch scratch;
    const Process process{"ulimit -f 1", for_shell(saved(duel({"--battles", "1000000000"})))};
    CHECK(process.exit_code() == 1);
    check_holds(bytes_of("err.txt"), "cannot write 'saved'");
    const Names words = duel({"--battles", "20"});
    CHECK(output_of(saved(words)) == output_of(words));
}

} // namespace
} // namespace muster::test
