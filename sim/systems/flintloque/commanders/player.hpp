#pragma once

#include "core/flintloque/choice.hpp"
#include "core/flintloque/deployment.hpp"

#include <memory>

namespace muster::flintloque {

/// A commander at the table. He only chooses: the rules check each order and roll each die.
class Player {
public:
    virtual ~Player() = default;

    /// Begins a battle. The table is empty, and `generator` is his own stream.
    virtual Deployment deploy(const Battle& battle, Generator generator) = 0;
    virtual Choice choose(const Battle& battle) = 0;
};

/// Chooses among legal orders by chance.
std::unique_ptr<Player> random_player(Side side);
/// Closes and fights, firing once on the way in.
std::unique_ptr<Player> rush_player(Side side);
/// Takes the objective or cover, and shoots.
std::unique_ptr<Player> hold_player(Side side);

} // namespace muster::flintloque
