#pragma once

#include "scenarios/reader/schema/heading.hpp"
#include "scenarios/reader/schema/key_table.hpp"

namespace muster {

/// How a commander chooses. Every rule system has all five.
enum class Method : std::uint8_t { weigh, lookahead, rush, hold, random };

/// A checked commander file. Each rule system adds its own weights.
struct Commander : Heading {
    virtual ~Commander() = default;

    Method method = Method::weigh;
    int rollouts = 96; ///< for each decision of `lookahead`
    std::vector<KeyInfo> weights;
};

} // namespace muster
