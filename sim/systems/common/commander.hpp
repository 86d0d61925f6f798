#pragma once

#include "scenarios/reader/loader/documents.hpp"
#include "sim/interface/commander.hpp"
#include "sim/interface/trained_sets.hpp"
#include "sim/systems/common/player.hpp"

#include <map>

namespace muster {

/// A checked commander file with its system's weights, and the factory of its players.
template <typename Game> class BasicCommander final : public Commander {
    using Base = BaseWeights<typename Game::Weights>;

public:
    /// Weights and trained sets that the file leaves out are those of the shipped `balanced`.
    BasicCommander(const Node& document, std::string_view system) {
        std::map<std::string, float> values;
        const auto read_weights = [&](Fields& file) {
            KeyTable keys{file["weights"]};
            base_ = std::make_shared<const Base>(
                read_base([&](const char* key, double highest, const char* meaning) {
                    keys.key(key, values[key], {0, highest}, meaning);
                    return values[key];
                }));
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
        WeightSets own = read_trained_sets(fields, Game::training_terms());
        if (fields["adapts"].flag().value_or(true) && uses_weights()) {
            sets = own.empty() ? shipped_sets(system)
                               : std::make_shared<const WeightSets>(std::move(own));
        }
        fields.finish();
        problems.throw_if_any();
        warn_of_idle_keys(document, problems);
    }

    BasicCommander(const BasicCommander& original, WeightSets others, std::uint64_t id)
        : base_(original.base_) {
        hash = id;
        method = original.method;
        rollouts = original.rollouts;
        sets = std::make_shared<const WeightSets>(std::move(others));
    }

    std::shared_ptr<const Commander> with_sets(WeightSets&& others,
                                               std::uint64_t id) const override {
        return std::make_shared<const BasicCommander>(*this, std::move(others), id);
    }

    BasicPlayerConfig<Game> config(const typename Game::Setup& setup, Side side) const {
        return {setup, side, *base_, *sets, rollouts};
    }

    /// Whether the two differ in nothing but their trained sets.
    bool is_twin_of(const BasicCommander& other) const {
        return method == other.method && base_->listed == other.base_->listed;
    }

    std::unique_ptr<BasicPlayer<Game>> player(const typename Game::Setup& setup, Side side,
                                              BasicPlayer<Game>* twin = nullptr) const {
        BasicPlayerConfig<Game> own = config(setup, side);
        own.twin = twin;
        if (method == Method::weigh) return heuristic_player(own);
        if (method == Method::lookahead) return lookahead_player(own);
        return script_player(own, method);
    }

private:
    bool uses_weights() const { return method == Method::weigh || method == Method::lookahead; }

    static Base read_base(const WeightTable::Reader& reader) {
        struct Read {
            std::string_view key;
            float value;
            bool share;
        };
        std::vector<Read> read;
        Base base{typename Game::Weights{[&](const char* key, double highest, const char* meaning) {
            return read.emplace_back(Read{key, reader(key, highest, meaning), highest == 1}).value;
        }}};
        base.listed = transformed(read, &Read::value);
        for (const TrainedWeight& weight : Game::training_terms().weights) {
            const auto found = std::ranges::find(read, weight.key, &Read::key);
            if (found == read.end()) throw std::logic_error("training names an unknown weight");
            base.trained[base.places.size()] = found->value;
            base.shares[base.places.size()] = found->share ? found->value : 0;
            base.places.push_back(static_cast<int>(found - read.begin()));
        }
        return base;
    }

    /// They are read once, since studies read their commanders again for every variant.
    static std::shared_ptr<const WeightSets> shipped_sets(std::string_view system) {
        static const auto shipped = [&] {
            const Node document = shipped_training(system);
            Problems problems;
            Fields fields{document, problems};
            WeightSets read = read_trained_sets(fields, Game::training_terms());
            problems.throw_if_any();
            return std::make_shared<const WeightSets>(std::move(read));
        }();
        return shipped;
    }

    /// What a file takes over from a shipped one is not held against it.
    void warn_of_idle_keys(const Node& document, Problems& problems) const {
        const Node* given = document.find("rollouts");
        if (given != nullptr && !is_shipped(*given) && method != Method::lookahead)
            problems.warn(given->place, "rollouts has no effect unless method is 'lookahead'");
        given = document.find("trained");
        if (given != nullptr && !given->is_none() && sets->empty()) {
            problems.warn(given->place, "trained has no effect unless adapts is true, and method "
                                        "is 'weigh' or 'lookahead'");
        }
        if (uses_weights()) return;
        given = document.find("adapts");
        if (given != nullptr && !is_shipped(*given))
            problems.warn(given->place,
                          "adapts has no effect unless method is 'weigh' or 'lookahead'");
        given = document.find("weights");
        if (given == nullptr) return;
        const auto own = std::ranges::find_if_not(given->children, is_shipped);
        if (own == given->children.end()) return;
        problems.warn(own->place, "this commander's orders ignore the weights, because its method "
                                  "is not 'weigh' or 'lookahead'");
    }

    std::shared_ptr<const Base> base_;
};

} // namespace muster
