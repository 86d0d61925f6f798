#include "sim/battles/checkpoint.hpp"

#include "sim/battles/runner.hpp"
#include "tests/support/program.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

namespace muster::test {
namespace {

Job job_of(PairRange pairs) {
    return {synthetic::inputs({"6 soldier", "3 giant"}).matchup(0, 1), 1, pairs, Detail::full};
}

Identity of_build(std::uint64_t build, std::uint64_t inputs = 7) {
    return {{{{"command", "duel"}}}, inputs, build};
}

/// Plays the job with the checkpoint, checks its tally, and returns the pairs that were reused.
Count reused_in(const Job& job, const Identity& identity = of_build(1)) {
    Checkpoint checkpoint{"saved", identity};
    Runner runner{{.threads = 2, .checkpoint = &checkpoint}};
    CHECK(runner.play(job) == Runner{{}}.play(job));
    CHECK(runner.complete());
    return runner.progress().reused / 2;
}

TEST_CASE("a tally survives packing, at every detail") {
    const Matchup matchup = inputs_of({.lists = {"orc-redcoats", "elf-cavalry"}}).matchup(0, 1);
    for (const Detail detail : {Detail::score, Detail::grouped, Detail::full}) {
        const Tally tally = Runner{{}}.play({matchup, 1, {70, 75}, detail});
        const std::string bytes = tally.packed();
        CHECK(Tally::unpacked(bytes) == tally);
        CHECK_THROWS_AS(Tally::unpacked(bytes.substr(0, bytes.size() - 1)), UnpackError);
    }
}

TEST_CASE("finished ranges join where they meet, in any order") {
    CompletedRanges finished;
    for (const PairRange pairs : {PairRange{4, 6}, {0, 2}, {9, 10}, {2, 4}, {8, 9}})
        finished.add(pairs, Runner{{}}.play(job_of(pairs)));
    REQUIRE(finished.ranges().size() == 2);
    CHECK(finished.ranges().at(0).tally == Runner{{}}.play(job_of({0, 6})));
    CHECK(finished.ranges().at(8).pairs.end == 10);
}

TEST_CASE("a checkpoint gives the ranges inside a job, each pair once") {
    const Scratch scratch;
    CHECK(reused_in(job_of({100, 200})) == 0);
    CHECK(reused_in(job_of({100, 200})) == 100);
    CHECK(reused_in(job_of({100, 150})) == 0); // a tally cannot be cut
    CHECK(reused_in(job_of({140, 260})) == 0);
    CHECK(reused_in(job_of({0, 300})) == 100);
    CHECK(reused_in(job_of({0, 300})) == 300);
}

TEST_CASE("battles of another seed, detail or match-up are not reused") {
    const Scratch scratch;
    const Job job = job_of({0, 50});
    reused_in(job);
    CHECK(reused_in({job.matchup, 2, job.pairs, job.detail}) == 0);
    CHECK(reused_in({job.matchup, 1, job.pairs, Detail::score}) == 0);
    Job turned = job;
    std::swap(turned.matchup.armies[0], turned.matchup.armies[1]);
    CHECK(reused_in(turned) == 0);
}

TEST_CASE("a stopped run leaves all that it finished") {
    const Scratch scratch;
    const Job job = job_of({0, 20'000});
    Count finished = 0;
    {
        std::atomic<bool> stop = false;
        Checkpoint checkpoint{"saved", of_build(1)};
        Runner runner{{3, &stop,
                       [&](const Runner::Progress& so_far) { stop = so_far.played >= 500; },
                       &checkpoint}};
        finished = runner.play(job).pairs();
        REQUIRE_FALSE(runner.complete());
    }
    CHECK(reused_in(job) == finished);
}

TEST_CASE("the file stays small through many saves, and keeps another build's battles unused") {
    const Scratch scratch;
    reused_in(job_of({0, 40}), of_build(2, 99));
    {
        Checkpoint checkpoint{"saved", of_build(1)};
        CHECK(checkpoint.has_other_builds());
        CHECK(checkpoint.battles_at_start() == 0);
        Job job = job_of({0, 0});
        CHECK(checkpoint.begin({&job, 1}).front().empty());
        // A slow study's tallies, each of some 20 kB.
        Outcome outcome;
        Tally tally;
        for (int points = 0; points < 5000; ++points) {
            outcome.sides[0].points_lost = outcome.sides[1].points_lost = points;
            tally.add(points, {outcome, outcome}, Detail::full, {1, 1});
        }
        for (Count step = 0; step < 30; ++step) {
            checkpoint.keep({0, {5000 * step, 5000 * (step + 1)}}, tally);
            checkpoint.save();
            CHECK(std::filesystem::file_size("saved") < 200'000);
        }
    }
    CHECK(Checkpoint{"saved", of_build(1)}.battles_at_start() == 300'000);
    CHECK(reused_in(job_of({0, 40}), of_build(2, 99)) == 40);
}

TEST_CASE("each build in a file is held to its own study") {
    const Scratch scratch;
    const Identity duel = of_build(1);
    const Identity matrix{{{{"command", "matrix"}}}, 7, 2};
    for (const Count reused : {0, 10}) {
        CHECK(reused_in(job_of({0, 10}), duel) == reused);
        CHECK(reused_in(job_of({0, 10}), matrix) == reused);
    }
    CHECK_THROWS_WITH_AS(Checkpoint("saved", of_build(2)), doctest::Contains("'matrix' there"),
                         InputError);
    CHECK_THROWS_WITH_AS(Checkpoint("saved", of_build(1, 8)), doctest::Contains("a value differs"),
                         InputError);
}

TEST_CASE("a file that is saved over the checkpoint during the run is left as it is") {
    const Scratch scratch;
    {
        Checkpoint checkpoint{"saved", of_build(1)};
        const Job job = job_of({0, 10});
        checkpoint.begin({&job, 1});
        scratch.write("saved", "8 Orc Line\n");
        checkpoint.keep({0, job.pairs}, Runner{{}}.play(job));
        CHECK_THROWS_WITH(checkpoint.save(), doctest::Contains("was changed during the run"));
    }
    CHECK(bytes_of("saved") == "8 Orc Line\n");
}

TEST_CASE("a save that is cut off at any byte loses only itself") {
    const Scratch scratch;
    const auto job = [](Count end) { return Job{job_of({}).matchup, 1, {0, end}}; };
    reused_in(job(10));
    const std::string before = bytes_of("saved");
    reused_in(job(20));
    const std::string after = bytes_of("saved");
    REQUIRE(after.size() > before.size());
    for (std::size_t written = 0; written <= after.size() - before.size(); written += 3) {
        scratch.write("saved", before + after.substr(before.size(), written));
        CHECK(reused_in(job(20)) == 10);
        CHECK(bytes_of("saved") == after);
    }
}

TEST_CASE("a change to any byte, or a cut at any, is refused and left as it is") {
    const Scratch scratch;
    reused_in({job_of({}).matchup, 1, {0, 10}});
    const std::string whole = bytes_of("saved");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string flipped = whole;
        flipped[at] ^= 1;
        for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
            scratch.write("saved", damaged);
            CHECK_THROWS_WITH_AS(Checkpoint("saved", of_build(1)),
                                 doctest::Contains(damaged.empty() ? "is empty" : "is damaged"),
                                 InputError);
            CHECK(bytes_of("saved") == damaged);
        }
    }
}

} // namespace
} // namespace muster::test
