#pragma once

#include "scenarios/reader/loader/documents.hpp"
#include "sim/systems/commander.hpp"
#include "sim/systems/common/player.hpp"
#include "sim/systems/trained_sets.hpp"

#include <map>

namespace muster {

/// A checked commander file with its system's weights, and the factory of its players.
template <typename Game> class BasicCommander final : public Commander {
    using Base = BaseWeights<typename Game::Weights>;

public:
    /// Weights and training that the file leaves out are those of the shipped `balanced`. A file
    /// with sets of its own has no tactics but its own.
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
        held = weights_set_in(document);
        practises = fields["practises"].flag().value_or(false) && uses_weights();
        const Training own = read_training(fields);
        if (fields["adapts"].flag().value_or(true) && uses_weights()) {
            const Training& from = own.sets->empty() ? shipped(system) : own;
            sets = from.sets;
            tactics = own.tactics ? own.tactics : from.tactics;
        }
        fields.finish();
        problems.throw_if_any();
        warn_of_idle_keys(document, problems);
    }

    BasicCommander(const BasicCommander& original, std::uint64_t id) : base_(original.base_) {
        hash = id;
        method = original.method;
        rollouts = original.rollouts;
        sets = original.sets;
        tactics = original.tactics;
    }

    std::shared_ptr<Commander> copy_for_battles(std::uint64_t id) const override {
        return std::make_shared<BasicCommander>(*this, id);
    }

    BasicPlayerConfig<Game> config(const typename Game::Setup& setup, Side side) const {
        return {setup, side, *base_, *sets, tactics.get(), rollouts};
    }

    /// Whether the two differ in nothing but their training.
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
    struct Training {
        std::shared_ptr<const WeightSets> sets;
        std::shared_ptr<const Tactics> tactics;
    };

    static Training read_training(Fields& fields) {
        Training read;
        read.sets =
            std::make_shared<const WeightSets>(read_trained_sets(fields, Game::training_terms()));
        read.tactics = read_tactics(fields, Game::training_terms());
        return read;
    }

    static WeightMask weights_set_in(const Node& document) {
        WeightMask set;
        for (int at = 0; const TrainedWeight& weight : Game::training_terms().weights) {
            const Node* given = document.find_path({"weights", weight.key});
            set[at++] = given != nullptr && !is_shipped(*given) && !given->is_none();
        }
        return set;
    }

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

    /// It is read once, since studies read their commanders again for every variant.
    static const Training& shipped(std::string_view system) {
        static const Training training = [&] {
            const Node document = shipped_training(system);
            Problems problems;
            Fields fields{document, problems};
            Training read = read_training(fields);
            problems.throw_if_any();
            return read;
        }();
        return training;
    }

    /// What a file takes over from a shipped one is not held against it.
    void warn_of_idle_keys(const Node& document, Problems& problems) const {
        const Node* given = document.find("rollouts");
        if (given != nullptr && !is_shipped(*given) && method != Method::lookahead)
            problems.warn(given->place, "rollouts has no effect unless method is 'lookahead'");
        for (const std::string key : {"trained", "tactics"}) {
            given = document.find(key);
            if (given != nullptr && !given->is_none() && sets->empty()) {
                problems.warn(given->place, key + " has no effect unless adapts is true, and "
                                                  "method is 'weigh' or 'lookahead'");
            }
        }
        if (uses_weights()) return;
        for (const std::string key : {"adapts", "practises"}) {
            given = document.find(key);
            if (given != nullptr && !is_shipped(*given))
                problems.warn(given->place,
                              key + " has no effect unless method is 'weigh' or 'lookahead'");
        }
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
