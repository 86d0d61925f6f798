#pragma once

#include "core/basic_battle.hpp"
#include "core/dice.hpp"
#include "sim/systems/common/adapted_weights.hpp"

// The code in this folder serves every rule system. Its `Game` parameter is a struct that names the
// system's types, and it finds the system's functions by argument-dependent lookup.
namespace muster {

template <typename Game> class BasicPlayer;

/// What a player is made from. The setup, the weights and their training outlive the player.
template <typename Game> struct BasicPlayerConfig {
    const typename Game::Setup& setup;
    Side side;
    const BaseWeights<typename Game::Weights>& weights;
    std::span<const WeightSet> sets{};
    const Tactics* tactics = nullptr;
    int rollouts = 0; ///< for each decision of a look-ahead player
    /// The other side's player, if it has the same method and base weights. It deploys first.
    BasicPlayer<Game>* twin = nullptr;

    /// The weights with which this commander would lead that side.
    AdaptedWeights<Game> weights_for(Side led) const {
        return {weights, sets, tactics, setup, led};
    }
};

/// A commander in one match. It only chooses: the rules check each order and roll each die.
template <typename Game> class BasicPlayer {
public:
    explicit BasicPlayer(const BasicPlayerConfig<Game>& config)
        : config_(config), weights_(config.weights_for(config.side)) {}
    BasicPlayer(const BasicPlayer&) = delete;
    virtual ~BasicPlayer() = default;

    /// The table has no units yet. `generator` is the player's own stream for this battle, and
    /// `pair` chooses its set of weights.
    Deployment begin_battle(const typename Game::Battle& battle, Generator generator,
                            std::int64_t pair) {
        generator_ = generator;
        pair_ = pair;
        weights_.begin_battle(battle.seats[side()], pair);
        return deploy(battle);
    }
    virtual typename Game::Choice choose(const typename Game::Battle& battle) = 0;
    /// How often it has done its slowest work in this battle.
    virtual int effort() const { return 0; }

protected:
    virtual Deployment deploy(const typename Game::Battle& battle) = 0;
    Side side() const { return config_.side; }
    const BasicPlayerConfig<Game>& config() const { return config_; }
    const AdaptedWeights<Game>& weights() const { return weights_; }
    std::int64_t pair() const { return pair_; }
    Generator& generator() { return generator_; }

private:
    BasicPlayerConfig<Game> config_;
    AdaptedWeights<Game> weights_;
    Generator generator_{0};
    std::int64_t pair_ = 0;
};

} // namespace muster
