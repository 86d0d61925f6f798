#pragma once

#include "sim/battles/network.hpp"
#include "sim/battles/packing.hpp"

#include <chrono>
#include <functional>
#include <set>

namespace muster {

/// What ranks say to each other. The first two keep their numbers in every version, so that
/// ranks of different builds can refuse each other and stop.
enum class Topic : std::uint8_t { shutdown, identity, report, batch, halt, tallies };

struct Message {
    int from = 0;
    Topic topic = Topic::shutdown;
    std::string body;
};

/// Why a rank leaves. The cause is empty if its study is done.
struct Shutdown {
    std::string cause;
    bool bad_input = false;
};

/// Messages between the leader and each other rank. It waits by sleeping, where MPI would spin on a
/// core that the workers need.
class Channel {
public:
    /// Waits for at most so long. An empty one sleeps.
    using Pause = std::function<void(std::chrono::microseconds)>;

    explicit Channel(Network& network) : network_(network) {}

    bool leads() const { return network_.rank() == 0; }
    int ranks() const { return network_.size(); }

    void send(int to, Topic topic, std::string_view body = {});
    void flush() { network_.flush(); }
    /// A message, or nothing after a short sleep. A shutdown is thrown, as that rank's error.
    std::optional<Message> check(const Pause& pause = {});
    /// Waits for a message on the topic, and drops any others.
    Message await(Topic topic);
    /// Sends a shutdown and waits for the others', so that no rank is left waiting for this one.
    void leave(const Shutdown& shutdown);

private:
    std::optional<Message> receive(const Pause& pause = {});

    Network& network_;
    std::chrono::microseconds pause_{0};
    std::set<int> gone_;
};

} // namespace muster
