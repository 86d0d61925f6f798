#include "tests/support/process.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <locale>
#include <thread>
#include <vector>

// What only shows in a process of its own: signals, memory, limits and the environment.
namespace muster::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* duel_line = "duel orc-redcoats elf-voltigeurs ";

TEST_CASE("Ctrl-C prints what is finished, marked incomplete, even in the slowest battles") {
    const Scratch scratch;
    for (const std::string flags :
         {"", "--commander lookahead --set commander.rollouts=2000 --set scenario.turns=200"}) {
        const Process process{"", duel_line + flags +
                                      " --battles 1000000000 --threads 2 --format json"};
        while (process.status("Threads:") == 1 && process.status("VmRSS:") >= 0) {
            std::this_thread::sleep_for(5ms);
        }
        process.signal(SIGINT);
        REQUIRE(process.exit_code() == 130);
        CHECK(nlohmann::json::parse(bytes_of("out.txt"))["run"]["complete"] == false);
    }
}

TEST_CASE("SIGTERM saves and prints as Ctrl-C does") {
    const Scratch scratch;
    const Process process{
        "", duel_line + std::string("--battles 1000000000 --format json --checkpoint saved")};
    process.run_until([] { return std::filesystem::exists("saved"); });
    process.signal(SIGTERM);
    REQUIRE(process.exit_code() == 130);
    CHECK(nlohmann::json::parse(bytes_of("out.txt"))["run"]["complete"] == false);
}

TEST_CASE("Ctrl-C ends a wait for a pipe") {
    const Scratch scratch;
    REQUIRE(mkfifo("pipe.toml", 0600) == 0);
    for (const std::string line :
         {"check pipe.toml", "sweep orc-redcoats elf-cavalry --vary scenario=pipe.toml"}) {
        const Process process{"", line};
        // The pipe opens for writing only once the program has opened it for reading.
        int writer = -1;
        process.run_until(
            [&] { return (writer = open("pipe.toml", O_WRONLY | O_NONBLOCK | O_CLOEXEC)) >= 0; });
        process.signal(SIGINT);
        CHECK(process.exit_code() == 130);
        close(writer);
    }
}

TEST_CASE("a disk that fills gives an error, and leaves the old file whole") {
    const Scratch scratch;
    scratch.write("result.txt", "the old result");
    CHECK(Process{"ulimit -f 1", "check valon --output result.txt"}.exit_code() == 1);
    check_holds(bytes_of("err.txt"), "cannot write 'result.txt'");
    CHECK(bytes_of("result.txt") == "the old result");
    CHECK(scratch.names() == Names{"err.txt", "out.txt", "result.txt"});

    CHECK(Process{"ulimit -f 1", "check valon"}.exit_code() == 1);
    check_holds(bytes_of("err.txt"), "cannot write to standard output");
}

#ifndef MUSTER_SANITIZE // the sanitizer holds on to freed memory
/// A field of a duel's status, read every millisecond while the process lives.
std::vector<long> status_readings(const std::string& field, const std::string& flags) {
    const Process process{"", duel_line + flags + " --commander rush --set scenario.turns=2"};
    std::vector<long> readings;
    for (long now = process.status(field); process.status("VmRSS:") >= 0;
         now = process.status(field)) {
        readings.push_back(now);
        std::this_thread::sleep_for(1ms);
    }
    REQUIRE(process.exit_code() == 0);
    REQUIRE(!readings.empty());
    return readings;
}

/// In kB, as last seen before the process ended. `wait4` would count the test's own memory too.
long peak_memory(const std::string& flags) { return status_readings("VmHWM:", flags).back(); }

TEST_CASE("peak memory is the same at ten times the battles") {
    const Scratch scratch;
    const long few = peak_memory("--threads 2 --battles 6000");
    const long many = peak_memory("--threads 2 --battles 60000");
    CHECK(many < few + 2000);
    CHECK(many < 50'000);
}

TEST_CASE("a study of many rounds starts no more threads than it is given") {
    const Scratch scratch;
    CHECK(std::ranges::max(status_readings("Threads:", "--threads 3 --battles 20000")) == 3);
}

TEST_CASE("a run plays on fewer threads if the system will not start them all") {
    const Scratch scratch;
    CHECK(Process{"ulimit -v 1000000; ulimit -s 200000",
                  duel_line + std::string("--battles 200 --threads 64")}
              .exit_code() == 0);
    check_holds(bytes_of("err.txt"), "will not start 64 threads");
    CHECK(bytes_of("out.txt") == output_of(duel({"--battles", "200"})));
}
#endif

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\1"; }
};

TEST_CASE("the locale changes no byte") {
    const Scratch scratch;
    scratch.copy_examples();
    for (const std::string format : {"text", "json", "csv"}) {
        const Names words{"duel",      "orcs.toml", "elves.csv", "--scenario", "scenario.toml",
                          "--battles", "12",        "--format",  format};
        const std::string plain = output_of(words);
        const std::locale before = std::locale::global({std::locale{}, new DecimalComma});
        const Run changed = run(words);
        std::locale::global(before);
        CHECK(changed.out == plain);
        CHECK(Process{"export LC_ALL=de_DE.UTF-8", joined(words, " ")}.exit_code() == 0);
        CHECK(bytes_of("out.txt") == plain);
    }
}

} // namespace
} // namespace muster::test
