#pragma once

#include "sim/runner/network.hpp"
#include "sim/runner/packing.hpp"

#include <chrono>
#include <set>

namespace muster {

/// What ranks say to each other. The first two keep their numbers in every version, so that
/// different builds can at least part.
enum class Topic : std::uint8_t { farewell, identity, report, batch, halt, tallies };

struct Letter {
    int from = 0;
    Topic topic = Topic::farewell;
    std::string body;
};

/// Why a rank leaves. The cause is empty if its study is done.
struct Farewell {
    std::string cause;
    bool bad_input = false;
};

/// Letters between the leader and each other rank. It waits by sleeping, where MPI would spin on a
/// core that the workers need.
class Post {
public:
    explicit Post(Network& network) : network_(network) {}

    bool leads() const { return network_.rank() == 0; }
    int ranks() const { return network_.size(); }

    void send(int to, Topic topic, std::string_view body = {});
    void flush() { network_.flush(); }
    /// A letter, or nothing after a short sleep. A farewell is thrown, as that rank's error.
    std::optional<Letter> check();
    /// Waits for a letter on the topic, and drops any others.
    Letter await(Topic topic);
    /// Says farewell and waits for the others', so that no rank is left waiting for this one.
    void leave(const Farewell& farewell);

private:
    std::optional<Letter> receive();

    Network& network_;
    std::chrono::microseconds pause_{0};
    std::set<int> gone_;
};

} // namespace muster
