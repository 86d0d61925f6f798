#pragma once

#include "sim/interface/system.hpp"
#include "sim/systems/flintloque/commanders/player.hpp"
#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {

struct Commander : muster::Commander {
    explicit Commander(const Node& document);

    std::unique_ptr<Player> player(const Setup& setup, Side side) const;

    Weights values;
};

} // namespace muster::flintloque
