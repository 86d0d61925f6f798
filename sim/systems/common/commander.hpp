#pragma once

#include "sim/interface/commander.hpp"
#include "sim/systems/common/player.hpp"

#include <map>

namespace muster {

/// A checked commander file with its system's weights, and the factory of its players.
template <typename Game> class BasicCommander final : public Commander {
public:
    BasicCommander(const Node& document, std::string_view system) {
        std::map<std::string, float> values; // the first reading leaves the second's defaults here
        read(document, system, [&](const Value& table) {
            KeyTable keys{table};
            values_.emplace([&](const char* key, double highest, const char* meaning) {
                keys.key(key, values[key], {0, highest}, meaning);
                return values[key];
            });
            return keys.finish();
        });
    }

    const typename Game::Weights& values() const { return *values_; }

    std::unique_ptr<BasicPlayer<Game>> player(const typename Game::Setup& setup, Side side) const {
        const BasicPlayerConfig<Game> config{setup, side, values(), rollouts};
        switch (method) {
        case Method::random: return random_player(config);
        case Method::rush: return rush_player(config);
        case Method::hold: return hold_player(config);
        case Method::lookahead: return lookahead_player(config);
        default: return heuristic_player(config);
        }
    }

private:
    std::optional<typename Game::Weights> values_;
};

} // namespace muster
