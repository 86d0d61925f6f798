#include "sim/battles/cluster.hpp"

#include "tests/support/program.hpp"
#include "tests/support/studies.hpp"
#include "tests/support/synthetic.hpp"
#include "tools/muster/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <thread>

// The ranks are threads here, so that these tests need no MPI and run under the sanitizers.
namespace muster::test {
namespace {

struct Mailboxes {
    std::mutex mutex;
    std::vector<std::deque<Network::Packet>> boxes;
};

class LocalNetwork final : public Network {
public:
    LocalNetwork(Mailboxes& mail, int rank) : mail_(mail), rank_(rank) {}

    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(mail_.boxes.size()); }
    void send(int to, std::string bytes) override {
        const std::scoped_lock lock(mail_.mutex);
        mail_.boxes[to].push_back({rank_, std::move(bytes)});
    }
    void flush() override {}
    std::optional<Packet> poll() override {
        const std::scoped_lock lock(mail_.mutex);
        auto& box = mail_.boxes[rank_];
        if (box.empty()) return std::nullopt;
        Packet packet = std::move(box.front());
        box.pop_front();
        return packet;
    }

private:
    Mailboxes& mail_;
    int rank_;
};

void on_ranks(std::size_t count, const std::function<void(Mailboxes&, int)>& action) {
    Mailboxes mail;
    mail.boxes.resize(count);
    std::vector<std::jthread> ranks(count);
    for (int rank = 0; std::jthread & thread : ranks)
        thread = std::jthread(action, std::ref(mail), rank++);
}

/// Gives each rank its own command line, and returns what they print between them.
Run run_ranks(const std::vector<Names>& lines, int interrupted_rank = -1) {
    std::vector<Run> runs(lines.size());
    on_ranks(lines.size(), [&](Mailboxes& mail, int rank) {
        std::ostringstream out;
        std::ostringstream err;
        const std::atomic<bool> stop = rank == interrupted_rank;
        const auto join = [&] { return std::make_unique<LocalNetwork>(mail, rank); };
        const int code = cli::run(lines[rank] + Names{"--mpi"}, {out, err, false, stop, join});
        runs[rank] = {code, out.str(), err.str()};
    });
    Run all;
    for (const Run& own : runs) all = {all.code + own.code, all.out + own.out, all.err + own.err};
    return all;
}

/// What each rank throws, when `action` is all that it does.
Names errors_of(int ranks, const std::function<void(Cluster&, int)>& action) {
    Names errors(ranks);
    on_ranks(ranks, [&](Mailboxes& mail, int rank) {
        LocalNetwork network{mail, rank};
        Cluster cluster{network};
        try {
            action(cluster, rank);
        } catch (const std::exception& error) {
            errors[rank] = error.what();
        }
        cluster.leave({errors[rank]});
    });
    return errors;
}

TEST_CASE("--mpi is refused by a build without it") {
    check_holds(refusal_of(duel({"--mpi"})), "-DMUSTER_MPI=ON");
}

TEST_CASE("ranks with different threads print the bytes of one process, once") {
    const Scratch scratch;
    for (const Names& study : every_study()) {
        const Run ranks =
            run_ranks({study + Names{"--threads", "1"}, study + Names{"--threads", "3"}, study});
        CHECK_MESSAGE(ranks.code == 0, ranks.err);
        CHECK(ranks.out == output_of(study));
    }
}

TEST_CASE("a rank with another study or a bad input is reported once, and none hangs") {
    const Scratch scratch;
    scratch.write("a/list.toml", "name = 'Orcs'\n[[units]]\ntroop = 'orc-line'\ncount = 8\n");
    scratch.write("b/list.toml", "name = 'Orcs'\n[[units]]\ntroop = 'orc-line'\ncount = 9\n");
    const auto of = [](const char* list) { return Names{"duel", list, "elf-cavalry"}; };
    const std::vector<std::pair<std::vector<Names>, std::string>> cases{
        {{duel(), duel(), duel({"--seed", "2"})}, "rank 2 is refused: it was given another study"},
        {{of("a/list.toml"), of("b/list.toml")}, "rank 1 is refused: it has other inputs"},
        {{of("a/list.toml"), of("c/list.toml"), of("a/list.toml")}, "rank 1: "},
        {{of("c/list.toml"), of("a/list.toml")}, "c/list.toml"},
        {{duel({"--sede"}), duel({"--sede"})}, "unknown flag"},
        {{duel({"--checkpoint", "a/list.toml"}), duel()}, "other kind of file"}};
    for (const auto& [lines, cause] : cases) {
        const Run ranks = run_ranks(lines);
        CHECK(ranks.code == cli::exit_bad_input);
        CHECK(ranks.out.size() == 0);
        check_holds(ranks.err, cause);
        CHECK(std::ranges::count(ranks.err, '\n') == 1);
    }
}

TEST_CASE("a rank of another build is refused") {
    const Names errors = errors_of(
        3, [](Cluster& cluster, int rank) { cluster.agree({.build = rank == 1 ? 5U : 4U}, 1); });
    check_holds(errors[0], "rank 1 is refused: it runs another build");
}

TEST_CASE("ranks that come to different battles end with an error") {
    const Run ranks = run_ranks({duel({"--battles", "20"}), duel({"--battles", "40"})});
    CHECK(ranks.code == cli::exit_failed);
    check_holds(ranks.err, "rank 1 has come to other");
}

TEST_CASE("Ctrl-C on any rank stops them all") {
    const Names endless = duel({"--battles", "1000000000", "--format", "json"});
    for (const int rank : {0, 2}) {
        const Run ranks = run_ranks({endless, endless, endless}, rank);
        CHECK(ranks.code == cli::exit_interrupted);
        CHECK(nlohmann::json::parse(ranks.out)["run"]["complete"] == false);
    }
}

TEST_CASE("a quick rank takes on the work that a stalled one leaves") {
    const Matchup matchup = synthetic::inputs({"6 soldier", "3 giant"}).matchup(0, 1);
    const std::vector<Job> jobs(1, {matchup, 1, {0, 5000}});
    const std::atomic<bool> never = false;
    std::atomic<Count> finished = 0;
    const Names errors = errors_of(3, [&](Cluster& cluster, int rank) {
        cluster.agree({}, 1);
        // Rank 2 joins in only when all is played, which could never be if it had a fixed share.
        while (rank == 2 && finished < 5000) std::this_thread::yield();
        if (rank > 0) return void(cluster.follow(jobs, never));
        Worklist worklist{3, [&](const Slice&, const Tally& tally) { finished += tally.pairs(); }};
        worklist.add({0, jobs[0].pairs});
        worklist.close();
        cluster.lead(worklist, jobs, never);
        cluster.announce({});
    });
    CHECK(errors == Names(3));
    CHECK(finished == 5000);
}

} // namespace
} // namespace muster::test
