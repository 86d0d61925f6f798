#include "sim/systems/baroque/game.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster {

std::span<const System* const> systems() {
    static const std::array all{
        &flintloque::system(),
        &baroque::system(),
    };
    return all;
}

} // namespace muster
