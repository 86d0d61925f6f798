#pragma once

#include "scenarios/reader/schema/heading.hpp"
#include "scenarios/reader/schema/key_table.hpp"
#include "sim/systems/training.hpp"

namespace muster {

/// How a commander chooses. Every rule system has all five.
enum class Method : std::uint8_t { weigh, lookahead, rush, hold, random };

/// A checked commander file. Each rule system adds its own weights.
struct Commander : Heading {
    virtual ~Commander() = default;

    /// A copy that has only what battles need: it has no name and lists no weights. Its hash is
    /// `id`, which must differ wherever the copy is then made to. Null if there can be none.
    virtual std::shared_ptr<Commander> copy_for_battles(std::uint64_t /*id*/) const {
        return nullptr;
    }
    /// Such a copy, with other trained sets.
    std::shared_ptr<Commander> with_sets(WeightSets others, std::uint64_t id) const {
        std::shared_ptr<Commander> copy = copy_for_battles(id);
        copy->sets = std::make_shared<const WeightSets>(std::move(others));
        return copy;
    }

    bool uses_weights() const { return method == Method::weigh || method == Method::lookahead; }

    Method method = Method::weigh;
    int rollouts = 96; ///< for each decision of `lookahead`
    std::vector<KeyInfo> weights;
    /// Taken in turn by pair number. There are none if the commander does not adapt.
    std::shared_ptr<const WeightSets> sets = std::make_shared<const WeightSets>();
    std::shared_ptr<const Tactics> tactics; ///< null if he has none
    bool practises = false;
    WeightMask held; ///< the weights that the user set, which practice leaves alone
};

} // namespace muster
