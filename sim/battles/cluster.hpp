#pragma once

#include "sim/battles/identity.hpp"
#include "sim/battles/network.hpp"
#include "sim/battles/worklist.hpp"
#include "sim/platform/platform.hpp"

namespace muster {

/// Why a rank leaves. The cause is empty if its study is done.
struct Shutdown {
    std::string cause;
    bool bad_input = false;
};

/// The ranks of a job, which all run the same study. Rank 0 leads: it hands out each play's work
/// as the others ask for it, and sends them the tallies, so that all go on alike.
/// Any call but `leave` throws if another rank has failed.
class Cluster {
public:
    explicit Cluster(Network& network) : network_(network) {}

    bool leads() const { return network_.rank() == 0; }
    /// The threads of all ranks. Only the leader knows, once they agree.
    int threads() const;

    /// Comes first. The leader throws `InputError` unless every rank has its identity.
    void agree(const Identity& identity, int threads);
    /// Plays the closed worklist, here and on the other ranks.
    void lead(Worklist& worklist, std::span<const Job> jobs, const std::atomic<bool>& stop);
    /// Ends the play that `lead` began.
    void announce(const std::vector<Tally>& tallies);
    /// Plays what the leader hands out, and returns what it announces.
    std::vector<Tally> follow(std::span<const Job> jobs, const std::atomic<bool>& stop);

    /// Comes last, whatever has happened.
    void leave(const Shutdown& shutdown);

private:
    /// A message's first byte. The first two keep their numbers in every version, so that ranks of
    /// different builds can refuse each other and stop.
    enum class Topic : std::uint8_t { shutdown, identity, report, batch, halt, tallies };
    struct Message : Network::Packet {
        Topic topic;
    };
    /// Waits for at most so long. MPI would spin on a core that the workers need.
    using Pause = std::function<void(std::chrono::nanoseconds)>;

    void send(int to, Topic topic, std::string_view body);
    /// The leader's peers are all the others, and theirs is the leader.
    int peers() const { return leads() ? network_.size() - 1 : 1; }
    void tell_peers(Topic topic, std::string_view body = {});
    /// A message, or nothing after a pause. A shutdown is thrown, as that rank's error.
    std::optional<Message> receive(const Pause& pause = platform::sleep_for);
    /// Waits for a message on the topic, and drops any others.
    Message await(Topic topic);

    Network& network_;
    std::chrono::microseconds pause_{0};
    bool leaving_ = false;
    int peers_gone_ = 0;
    std::vector<int> threads_; ///< by rank; a follower has only its own
    Count batch_ = 1;          ///< the pairs that a follower asks for at once
};

} // namespace muster
