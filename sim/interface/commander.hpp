#pragma once

#include "scenarios/reader/schema/heading.hpp"
#include "scenarios/reader/schema/key_table.hpp"
#include "sim/interface/training.hpp"

namespace muster {

/// How a commander chooses. Every rule system has all five.
enum class Method : std::uint8_t { weigh, lookahead, rush, hold, random };

/// A checked commander file. Each rule system adds its own weights.
struct Commander : Heading {
    virtual ~Commander() = default;

    /// The same commander with other trained sets, for battles alone: it has no name and lists no
    /// weights. Its hash is `id`, which must differ wherever the sets do.
    virtual std::shared_ptr<const Commander> with_sets(WeightSets&& /*others*/,
                                                       std::uint64_t /*id*/) const {
        return nullptr;
    }

    Method method = Method::weigh;
    int rollouts = 96; ///< for each decision of `lookahead`
    std::vector<KeyInfo> weights;
    /// Taken in turn by pair number. There are none if the commander does not adapt.
    std::shared_ptr<const WeightSets> sets = std::make_shared<const WeightSets>();
};

} // namespace muster
