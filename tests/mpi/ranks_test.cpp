#include "tests/support/process.hpp"
#include "tests/support/program.hpp"
#include "tests/support/studies.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

// The built program under Open MPI's mpirun.
namespace muster::test {
namespace {

/// Ranks talk through shared memory, and mpirun listens on the loopback interface alone.
std::string mpirun(int ranks) {
    return fmt::format("mpirun {} --oversubscribe --bind-to none --mca plm isolated --mca pml ob1 "
                       "--mca btl self,vader --mca oob_tcp_if_include lo -n {}",
                       geteuid() == 0 ? "--allow-run-as-root" : "", ranks);
}

constexpr const char* duel_line =
    "duel orc-redcoats elf-voltigeurs --practice 0 --mpi --threads 1 ";

TEST_CASE("1, 2 and 3 ranks print the bytes of one process, for every study") {
    const Scratch scratch;
    for (const Names& study : every_study()) {
        const std::string alone = output_of(study);
        for (const int ranks : {1, 2, 3}) {
            INFO(ranks, " ranks: ", joined(study, " "));
            const Process job{"", for_shell(study) + " --mpi --threads 2", mpirun(ranks)};
            CHECK_MESSAGE(job.exit_code() == 0, bytes_of("err.txt"));
            CHECK(bytes_of("out.txt") == alone);
        }
    }
}

TEST_CASE("a rank with another seed is refused") {
    const Scratch scratch;
    const Process job{"", fmt::format("{0} : -n 1 '{1}' {0} --seed 2", duel_line, MUSTER_PROGRAM),
                      mpirun(1)};
    CHECK(job.exit_code() == 2);
    check_holds(bytes_of("err.txt"), "rank 1 is refused");
    CHECK(bytes_of("out.txt").size() == 0);
}

TEST_CASE("after a lost rank, the checkpoint resumes the job on any number of ranks") {
    const Scratch scratch;
    const std::string saved = std::string(duel_line) + "--checkpoint saved --battles ";
    const std::string noting_ids = R"( sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec "$@"' sh)";
    for (const char* lost : {"rank2", "rank0"}) {
        const Process job{"", saved + "1000000000", mpirun(3) + noting_ids};
        job.run_until([] { return !header_of("saved").empty(); });
        const std::string before = header_of("saved");
        job.run_until([&] { return header_of("saved") != before; });
        kill(std::stoi(bytes_of(lost)), SIGKILL);
        CHECK(job.exit_code() != 0);
    }
    const Names alone{"duel", "orc-redcoats", "elf-voltigeurs", "--practice", "0"};
    const long held =
        number_after("which has ", run(alone + Names{"--checkpoint", "saved"}, true).err);
    const std::string battles = std::to_string(held + 2000);
    CHECK(Process{"", saved + battles, mpirun(2)}.exit_code() == 0);
    CHECK(number_after("gave ", bytes_of("err.txt")) >= held / 2);
    CHECK(bytes_of("out.txt") == output_of(alone + Names{"--battles", battles}));
}

} // namespace
} // namespace muster::test
