#pragma once

#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {

/// The base of every player here. It deploys in a line, with foot in the centre and horse on the
/// wings.
class LinePlayer : public Player {
public:
    explicit LinePlayer(const PlayerConfig& config)
        : side_(config.side), weights_(config.weights) {}

    Deployment deploy(const Battle& battle, Generator generator) final;

protected:
    Side side() const { return side_; }
    Generator& generator() { return generator_; }

private:
    Side side_;
    const Weights& weights_;
    Generator generator_{0};
};

} // namespace muster::baroque
