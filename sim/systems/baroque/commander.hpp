#pragma once

#include "sim/interface/system.hpp"
#include "sim/systems/baroque/commanders/player.hpp"
#include "sim/systems/baroque/commanders/weights.hpp"

namespace muster::baroque {

struct Commander : muster::Commander {
    explicit Commander(const Node& document);

    std::unique_ptr<Player> player(const Setup& setup, Side side) const;

    Weights values;
};

} // namespace muster::baroque
