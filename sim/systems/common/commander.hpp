#pragma once

#include "sim/systems/common/commander_file.hpp"
#include "sim/systems/common/player.hpp"

namespace muster {

/// A checked commander file with its system's weights, and the factory of its players.
template <typename Game> class BasicCommander final : public Commander {
    using Weights = typename Game::Weights;

public:
    BasicCommander(const Node& document, const System& system) {
        Weights own;
        read_commander_file(*this, document, system, Weights::rows, own.values);
        base_ = std::make_shared<const BaseWeights<Weights>>(own);
    }

    BasicCommander(const BasicCommander& original, std::uint64_t id) : base_(original.base_) {
        hash = id;
        method = original.method;
        rollouts = original.rollouts;
        sets = original.sets;
        tactics = original.tactics;
    }

    std::shared_ptr<Commander> copy_for_battles(std::uint64_t id) const override {
        return std::make_shared<BasicCommander>(*this, id);
    }

    BasicPlayerConfig<Game> config(const typename Game::Setup& setup, Side side) const {
        return {setup, side, *base_, *sets, tactics.get(), rollouts};
    }

    /// Whether the two differ in nothing but their training.
    bool is_twin_of(const BasicCommander& other) const {
        return method == other.method && base_->values.values == other.base_->values.values;
    }

    std::unique_ptr<BasicPlayer<Game>> player(const typename Game::Setup& setup, Side side,
                                              BasicPlayer<Game>* twin = nullptr) const {
        BasicPlayerConfig<Game> own = config(setup, side);
        own.twin = twin;
        if (method == Method::weigh) return heuristic_player(own);
        if (method == Method::lookahead) return lookahead_player(own);
        return script_player(own, method);
    }

private:
    std::shared_ptr<const BaseWeights<Weights>> base_;
};

} // namespace muster
