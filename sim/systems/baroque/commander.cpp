#include "sim/systems/baroque/commander.hpp"

#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/commanders/heuristic_policy.hpp"

namespace muster::baroque {

Commander::Commander(const Node& document) {
    read(document, system_name, [&](const Value& table) { return read_weights(values, table); });
}

std::unique_ptr<Player> Commander::player(const Setup& setup, Side side) const {
    switch (method) {
    case Method::random: return random_player(side, values);
    case Method::rush: return rush_player(side, values);
    case Method::hold: return hold_player(side, values);
    case Method::lookahead: return lookahead_player(setup, side, values, rollouts);
    default: return heuristic_player(setup, side, values);
    }
}

} // namespace muster::baroque
