#pragma once

#include "core/geometry.hpp"

namespace muster {

/// Ways of using the ground, which a unit has from its profile or from a special.
struct Fieldcraft {
    bool flies = false;
    float infiltrates = 0;   ///< how far outside its zone it may deploy
    float hidden = far_away; ///< the longest range at which it can be shot at, until it attacks

    bool hides() const { return hidden < far_away; }
    bool any() const { return flies || infiltrates > 0 || hides(); }

    /// Takes the better of each.
    void operator|=(const Fieldcraft& other) {
        flies |= other.flies;
        infiltrates = std::max(infiltrates, other.infiltrates);
        hidden = std::min(hidden, other.hidden);
    }

    bool operator==(const Fieldcraft&) const = default;
};

} // namespace muster
