#pragma once

#include "core/dice.hpp"
#include "core/sides.hpp"

// The code in this folder serves every rule system. Its `Game` parameter is a struct that names the
// system's types, and it finds the system's functions by argument-dependent lookup.
namespace muster {

/// A commander in one match. It only chooses: the rules check each order and roll each die.
template <typename Game> class BasicPlayer {
public:
    virtual ~BasicPlayer() = default;

    /// Begins a battle, on a table with no units yet. `generator` is the player's own stream.
    virtual typename Game::Deployment deploy(const typename Game::Battle& battle,
                                             Generator generator) = 0;
    virtual typename Game::Choice choose(const typename Game::Battle& battle) = 0;
};

/// What a player is made from. The setup and the weights outlive the player.
template <typename Game> struct BasicPlayerConfig {
    const typename Game::Setup& setup;
    Side side;
    const typename Game::Weights& weights;
    int rollouts = 0; ///< for each decision of a look-ahead player
};

} // namespace muster
