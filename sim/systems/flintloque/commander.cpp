#include "sim/systems/flintloque/commander.hpp"

#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/commanders/heuristic_policy.hpp"
#include "sim/systems/flintloque/commanders/lookahead.hpp"

namespace muster::flintloque {

Commander::Commander(const Node& document) {
    read(document, system_name, [&](const Value& table) { return read_weights(values, table); });
}

std::unique_ptr<Player> Commander::player(const Setup& setup, Side side) const {
    switch (method) {
    case Method::random: return random_player(side);
    case Method::rush: return rush_player(side);
    case Method::hold: return hold_player(side);
    case Method::lookahead: return lookahead_player(setup, side, values, rollouts);
    default: return std::make_unique<HeuristicPlayer>(setup, side, values);
    }
}

} // namespace muster::flintloque
