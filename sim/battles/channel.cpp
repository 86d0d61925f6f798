#include "sim/battles/channel.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "sim/platform/platform.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr std::chrono::microseconds shortest_pause{50};
constexpr std::chrono::microseconds longest_pause{4000}; // each waking takes time from a battle

} // namespace

void Channel::send(int to, Topic topic, std::string_view body) {
    network_.send(to, std::string(1, static_cast<char>(topic)).append(body));
    pause_ = shortest_pause; // an answer may come soon
}

std::optional<Message> Channel::receive(const Pause& pause) {
    const std::optional<Network::Packet> packet = network_.poll();
    if (!packet) {
        pause ? pause(pause_) : platform::sleep_for(pause_);
        pause_ = std::clamp(pause_ * 5 / 4, shortest_pause, longest_pause);
        return std::nullopt;
    }
    Message message{packet->from, static_cast<Topic>(packet->bytes.at(0)), packet->bytes.substr(1)};
    if (message.topic == Topic::shutdown) gone_.insert(message.from);
    return message;
}

std::optional<Message> Channel::check(const Pause& pause) {
    std::optional<Message> message = receive(pause);
    if (!message || message->topic != Topic::shutdown) return message;
    Unpacker shutdown{message->body};
    const std::string_view cause = shutdown.text();
    const std::string text =
        fmt::format("rank {}: {}", message->from, cause.empty() ? "it ended too soon" : cause);
    if (shutdown.number() != 0) throw InputError(text);
    throw std::runtime_error(text);
}

Message Channel::await(Topic topic) {
    for (;;) {
        std::optional<Message> message = check();
        if (message && message->topic == topic) return std::move(*message);
    }
}

void Channel::leave(const Shutdown& shutdown) {
    const std::string body = Packer{}.text(shutdown.cause).number(shutdown.bad_input).bytes();
    const int peers = leads() ? ranks() - 1 : 1;
    for (int peer = 0; peer < peers; ++peer) send(leads() ? peer + 1 : 0, Topic::shutdown, body);
    while (std::ssize(gone_) < peers) receive();
    flush();
}

} // namespace muster
