#include "sim/battles/runner.hpp"

#include "sim/battles/checkpoint.hpp"
#include "sim/battles/cluster.hpp"
#include "sim/battles/workers.hpp"

namespace muster {

std::vector<Tally> Runner::play(std::span<const Job> jobs) {
    Count goal = played_;
    for (const Job& job : jobs) goal += 2 * job.pairs.size();
    expect_no_fewer(goal - played_);

    std::vector<Tally> tallies;
    if (options_.cluster == nullptr || options_.cluster->leads()) {
        tallies = lead(jobs);
    } else {
        tallies = options_.cluster->follow(jobs, *options_.stop);
        for (const Tally& tally : tallies) played_ += tally.battles();
    }
    complete_ &= played_ == goal;
    for (std::size_t at = 0; at < jobs.size(); ++at)
        tallies[at].practice = jobs[at].matchup.practice;
    return tallies;
}

void Runner::count_practice(std::uint64_t id, Count battles, Count played_now) {
    set_aside_ += played_now;
    if (!practices_.insert(id).second) return;
    practice_battles_ += battles;
    most_practice_ = std::max(most_practice_, battles);
    // What a cache gave is no longer expected.
    expected_ -= battles - played_now;
    floor_ -= battles - played_now;
}

std::vector<Tally> Runner::lead(std::span<const Job> jobs) {
    Checkpoint* const checkpoint = options_.checkpoint;
    Cluster* const cluster = options_.cluster;
    std::vector<Tally> tallies(jobs.size());
    Worklist worklist(cluster != nullptr ? cluster->threads() : options_.threads,
                      [&](const Slice& slice, const Tally& tally) {
                          if (checkpoint != nullptr) checkpoint->keep(slice, tally);
                          tallies[slice.job].merge(tally);
                          played_ += tally.battles();
                          if (options_.progress) options_.progress({played_, expected_, reused_});
                      });

    std::vector<std::vector<CompletedRange>> known(jobs.size());
    if (checkpoint != nullptr) known = checkpoint->begin(jobs);
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        Count next = jobs[job].pairs.first;
        for (const CompletedRange& range : known[job]) {
            worklist.add({job, {next, range.pairs.first}});
            tallies[job].merge(range.tally);
            next = range.pairs.end;
        }
        worklist.add({job, {next, jobs[job].pairs.end}});
        played_ += tallies[job].battles();
        reused_ += tallies[job].battles();
    }
    worklist.close();

    if (cluster == nullptr) {
        work_through(worklist, jobs, options_.threads, *options_.stop);
    } else {
        cluster->lead(worklist, jobs, *options_.stop);
        cluster->announce(tallies);
    }
    return tallies;
}

} // namespace muster
