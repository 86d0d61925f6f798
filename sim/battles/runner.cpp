#include "sim/battles/runner.hpp"

#include "sim/battles/checkpoint.hpp"
#include "sim/battles/cluster.hpp"

namespace muster {

std::vector<Tally> Runner::play(std::span<const Job> jobs) {
    Count goal = progress_.played;
    for (const Job& job : jobs) goal += 2 * job.pairs.size();
    expect_no_fewer(goal - progress_.played);

    std::vector<Tally> tallies;
    if (options_.cluster == nullptr || options_.cluster->leads()) {
        tallies = lead(jobs);
    } else {
        tallies = options_.cluster->follow(jobs, *options_.stop);
        for (const Tally& tally : tallies) progress_.played += tally.battles();
    }
    complete_ &= progress_.played == goal;
    for (std::size_t at = 0; at < jobs.size(); ++at)
        tallies[at].practice = jobs[at].matchup.practice;
    return tallies;
}

void Runner::expect_no_fewer(Count battles) {
    progress_.expected = std::max(progress_.expected, progress_.played + battles);
}

Count Runner::play_aside(const std::function<void()>& work) {
    const Count before = battles_played();
    work();
    const Count battles = battles_played() - before;
    aside_ += battles;
    return battles;
}

void Runner::count_practice(std::uint64_t id, Count battles, bool cached) {
    if (!practices_.emplace(id, battles).second || !cached) return;
    progress_.expected -= battles;
    floor_ -= battles;
}

std::vector<Tally> Runner::lead(std::span<const Job> jobs) {
    Checkpoint* const checkpoint = options_.checkpoint;
    Cluster* const cluster = options_.cluster;
    std::vector<Tally> tallies(jobs.size());
    Worklist worklist(cluster != nullptr ? cluster->threads() : options_.threads,
                      [&](const Slice& slice, const Tally& tally) {
                          if (checkpoint != nullptr) checkpoint->keep(slice, tally);
                          tallies[slice.job].merge(tally);
                          progress_.played += tally.battles();
                          if (options_.progress) options_.progress(progress_);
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
        progress_.played += tallies[job].battles();
        progress_.reused += tallies[job].battles();
    }
    worklist.close();

    if (cluster == nullptr) {
        worklist.work_through(jobs, options_.threads, *options_.stop);
    } else {
        cluster->lead(worklist, jobs, *options_.stop);
        cluster->announce(tallies);
    }
    return tallies;
}

} // namespace muster
