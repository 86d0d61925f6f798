#pragma once

#include "scenarios/reader/loader/documents.hpp"
#include "sim/interface/commander.hpp"
#include "sim/systems/common/player.hpp"

#include <map>

namespace muster {

/// A checked commander file with its system's weights, and the factory of its players.
template <typename Game> class BasicCommander final : public Commander {
public:
    /// A weight that the file leaves out is that of the system's shipped `balanced`.
    BasicCommander(const Node& document, std::string_view system) {
        std::map<std::string, float> values;
        const auto read_weights = [&](Fields& file) {
            KeyTable keys{file["weights"]};
            values_.emplace([&](const char* key, double highest, const char* meaning) {
                keys.key(key, values[key], {0, highest}, meaning);
                return values[key];
            });
            return keys.finish();
        };
        Problems problems;
        const Node balanced = Documents{}.load({"balanced"}, FileKind::commander, system);
        Fields defaults{balanced, problems};
        read_weights(defaults);

        Fields fields{document, problems};
        read_heading(*this, document, fields, system);
        method = fields["method"].choice({"weigh", "lookahead", "rush", "hold", "random"}, method);
        rollouts = fields["rollouts"].whole({1, 2000}).value_or(rollouts);
        weights = read_weights(fields);
        fields.finish();
        problems.throw_if_any();
        warn_of_idle_keys(document, problems);
    }

    const typename Game::Weights& values() const { return *values_; }

    std::unique_ptr<BasicPlayer<Game>> player(const typename Game::Setup& setup, Side side) const {
        const BasicPlayerConfig<Game> config{setup, side, values(), rollouts};
        if (method == Method::weigh) return heuristic_player(config);
        if (method == Method::lookahead) return lookahead_player(config);
        return script_player(config, method);
    }

private:
    /// What a file takes over from a shipped one is not held against it.
    void warn_of_idle_keys(const Node& document, Problems& problems) const {
        const Node* given = document.find("rollouts");
        if (given != nullptr && !is_shipped(*given) && method != Method::lookahead)
            problems.warn(given->place, "rollouts has no effect unless method is 'lookahead'");
        given = document.find("weights");
        if (given == nullptr || method == Method::weigh || method == Method::lookahead) return;
        const auto own = std::ranges::find_if_not(given->children, is_shipped);
        if (own == given->children.end()) return;
        problems.warn(own->place, "this commander's orders ignore the weights, because its method "
                                  "is not 'weigh' or 'lookahead'");
    }

    std::optional<typename Game::Weights> values_;
};

} // namespace muster
