#pragma once

#include "core/baroque/choice.hpp"
#include "core/baroque/deployment.hpp"
#include "sim/systems/baroque/commanders/weights.hpp"

#include <memory>

namespace muster::baroque {

/// A commander at the table. He only chooses: the rules check each order and roll each die.
class Player {
public:
    Player(Side side, const Weights& weights)
        : side_(side), spacing_(weights.spacing), wing_gap_(weights.wing_gap) {}
    virtual ~Player() = default;

    /// Begins a battle, with the foot in the centre and the horse on the wings. The table is
    /// empty, and `generator` is his own stream.
    Deployment deploy(const Battle& battle, Generator generator);
    virtual Choice choose(const Battle& battle) = 0;

protected:
    Side side() const { return side_; }
    Generator& generator() { return generator_; }

private:
    Side side_;
    float spacing_;
    float wing_gap_;
    Generator generator_{0};
};

/// Chooses among legal orders by chance.
std::unique_ptr<Player> random_player(Side side, const Weights& weights);
/// Marches at the nearest enemy, and charges whenever it may.
std::unique_ptr<Player> rush_player(Side side, const Weights& weights);
/// Holds its ground, rallies, and turns to face the enemy.
std::unique_ptr<Player> hold_player(Side side, const Weights& weights);

} // namespace muster::baroque
