#pragma once

#include "sim/battles/channel.hpp"
#include "sim/battles/identity.hpp"
#include "sim/battles/worklist.hpp"

namespace muster {

/// The ranks of a job, which all run the same study. Rank 0 leads: it hands out each play's work
/// as the others ask for it, and sends them the tallies, so that all go on alike.
/// Any call but `leave` throws if another rank has failed.
class Cluster {
public:
    explicit Cluster(Network& network) : channel_(network) {}

    bool leads() const { return channel_.leads(); }
    /// The threads of all ranks. Only the leader knows, once they agree.
    int threads() const;

    /// Comes first. The leader throws `InputError` unless every rank has its identity.
    void agree(const Identity& identity, int threads);
    /// Plays the worklist, here and on the other ranks.
    void lead(Worklist& worklist, std::span<const Job> jobs, const std::atomic<bool>& stop);
    /// Ends the play that `lead` began.
    void announce(const std::vector<Tally>& tallies);
    /// Plays what the leader hands out, and returns what it announces.
    std::vector<Tally> follow(std::span<const Job> jobs, const std::atomic<bool>& stop);

    /// Comes last, whatever has happened.
    void leave(const Shutdown& shutdown) { channel_.leave(shutdown); }

private:
    Channel channel_;
    std::vector<int> threads_; ///< by rank; a follower has only its own
    Count batch_ = 1;          ///< the pairs that a follower asks for at once
};

} // namespace muster
