#pragma once

#include <memory>
#include <optional>
#include <string>

namespace muster {

/// Carries messages between the ranks of one job. Those from one rank to another keep their order.
/// Only the thread that made it may use it.
class Network {
public:
    struct Packet {
        int from = 0;
        std::string bytes;
    };

    virtual ~Network() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;

    /// Does not wait. The message may get no further until `poll` or `flush` is called.
    virtual void send(int to, std::string bytes) = 0;
    /// Waits until all that was sent has left.
    virtual void flush() = 0;
    /// Does not wait.
    virtual std::optional<Packet> poll() = 0;
};

} // namespace muster
