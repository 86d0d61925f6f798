#include "sim/runner/runner.hpp"

#include "sim/runner/workers.hpp"

namespace muster {

Runner::Runner(Options options) : options_(std::move(options)) {
    static const std::atomic<bool> never{false};
    if (options_.stop == nullptr) options_.stop = &never;
}

std::vector<Tally> Runner::play(std::span<const Job> jobs) {
    std::vector<Tally> tallies(jobs.size());
    std::deque<Slice> slices;
    Count goal = played_;
    for (const Job& job : jobs) {
        slices.push_back({slices.size(), job.pairs});
        goal += 2 * job.pairs.size();
    }
    expected_ = std::max(expected_, goal);

    Worklist worklist(std::move(slices), options_.threads,
                      [&](const Slice& slice, const Tally& tally) {
                          tallies[slice.job].merge(tally);
                          played_ += tally.battles();
                          if (options_.progress) options_.progress(played_, expected_);
                      });
    work_through(worklist, jobs, options_.threads, *options_.stop);
    complete_ &= played_ == goal;
    return tallies;
}

} // namespace muster
