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

std::vector<StateTerm> all_states() {
    std::vector<StateTerm> all;
    for (const System* system : systems()) {
        for (const StateTerm& state : system->vocabulary().states) {
            if (std::ranges::count(all, state.name, &StateTerm::name) == 0) all.push_back(state);
        }
    }
    return all;
}

} // namespace muster
