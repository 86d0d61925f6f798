#pragma once

#include "core/basic_battle.hpp"
#include "core/dice.hpp"

// The code in this folder serves every rule system. Its `Game` parameter is a struct that names the
// system's types, and it finds the system's functions by argument-dependent lookup.
namespace muster {

/// What a player is made from. The setup and the weights outlive the player.
template <typename Game> struct BasicPlayerConfig {
    const typename Game::Setup& setup;
    Side side;
    const typename Game::Weights& weights;
    int rollouts = 0; ///< for each decision of a look-ahead player
};

/// A commander in one match. It only chooses: the rules check each order and roll each die.
template <typename Game> class BasicPlayer {
public:
    explicit BasicPlayer(const BasicPlayerConfig<Game>& config) : config_(config) {}
    BasicPlayer(const BasicPlayer&) = delete;
    virtual ~BasicPlayer() = default;

    /// The table has no units yet. `generator` is the player's own stream for this battle.
    Deployment begin_battle(const typename Game::Battle& battle, Generator generator) {
        generator_ = generator;
        return deploy(battle);
    }
    virtual typename Game::Choice choose(const typename Game::Battle& battle) = 0;

protected:
    virtual Deployment deploy(const typename Game::Battle& battle) = 0;
    Side side() const { return config_.side; }
    const BasicPlayerConfig<Game>& config() const { return config_; }
    Generator& generator() { return generator_; }

private:
    BasicPlayerConfig<Game> config_;
    Generator generator_{0};
};

} // namespace muster
