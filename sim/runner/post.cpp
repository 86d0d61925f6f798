#include "sim/runner/post.hpp"

#include "scenarios/reader/problems.hpp"

#include <fmt/core.h>

#include <thread>

namespace muster {
namespace {

constexpr std::chrono::microseconds shortest_pause{50};
constexpr std::chrono::microseconds longest_pause{1000};

} // namespace

void Post::send(int to, Topic topic, std::string_view body) {
    network_.send(to, std::string(1, static_cast<char>(topic)).append(body));
    pause_ = shortest_pause; // an answer may come soon
}

std::optional<Letter> Post::receive() {
    const std::optional<Network::Message> message = network_.poll();
    if (!message) {
        std::this_thread::sleep_for(pause_);
        pause_ = std::clamp(pause_ * 5 / 4, shortest_pause, longest_pause);
        return std::nullopt;
    }
    Letter letter{message->from, static_cast<Topic>(message->bytes.at(0)),
                  message->bytes.substr(1)};
    if (letter.topic == Topic::farewell) gone_.insert(letter.from);
    return letter;
}

std::optional<Letter> Post::check() {
    std::optional<Letter> letter = receive();
    if (!letter || letter->topic != Topic::farewell) return letter;
    Unpacker farewell{letter->body};
    const std::string_view cause = farewell.text();
    const std::string message =
        fmt::format("rank {}: {}", letter->from, cause.empty() ? "it ended too soon" : cause);
    if (farewell.number() != 0) throw InputError(message);
    throw std::runtime_error(message);
}

Letter Post::await(Topic topic) {
    for (;;) {
        std::optional<Letter> letter = check();
        if (letter && letter->topic == topic) return std::move(*letter);
    }
}

void Post::leave(const Farewell& farewell) {
    const std::string body = Packer{}.text(farewell.cause).number(farewell.bad_input).bytes();
    const int peers = leads() ? ranks() - 1 : 1;
    for (int peer = 0; peer < peers; ++peer) send(leads() ? peer + 1 : 0, Topic::farewell, body);
    while (std::ssize(gone_) < peers) receive();
    flush();
}

} // namespace muster
