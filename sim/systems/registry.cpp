#include "sim/systems/baroque/system.hpp"
#include "sim/systems/flintloque/system.hpp"

namespace muster {

std::span<const System* const> systems() {
    static const std::array all{
        &flintloque::system(),
        &baroque::system(),
    };
    return all;
}

} // namespace muster
