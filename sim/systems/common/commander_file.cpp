#include "sim/systems/common/commander_file.hpp"

#include "scenarios/reader/loader/documents.hpp"
#include "sim/systems/trained_sets.hpp"

#include <map>
#include <mutex>

namespace muster {
namespace {

struct StoredTraining {
    StoredTraining(Fields& file, const TrainingTerms& terms)
        : sets(std::make_shared<const WeightSets>(read_trained_sets(file, terms))),
          tactics(read_tactics(file, terms)) {}

    std::shared_ptr<const WeightSets> sets;
    std::shared_ptr<const Tactics> tactics;
};

/// It is read once, since studies read their commanders again for every variant.
const StoredTraining& training_shipped_with(const System& system) {
    static std::mutex guard;
    static std::map<const System*, StoredTraining> known;
    const std::scoped_lock lock{guard};
    if (!known.contains(&system)) {
        const Node document = shipped_training(system.name());
        Problems problems;
        Fields fields{document, problems};
        const StoredTraining training{fields, system.training_terms()};
        problems.throw_if_any();
        known.emplace(&system, training);
    }
    return known.at(&system);
}

std::vector<KeyInfo> read_weights(Fields& file, std::span<const WeightRow> rows,
                                  std::span<RuleValue> values) {
    const std::vector<RuleRow> keys = transformed(rows, [](const WeightRow& row) {
        return rule_words::real(row.key, 0, {0, row.is_share ? 1.0 : 100.0}, row.meaning);
    });
    return read_rules(file["weights"], keys, values);
}

WeightMask weights_set_in(const Node& document, const TrainingTerms& terms) {
    WeightMask set;
    for (int at = 0; const TrainedWeight& weight : terms.weights) {
        const Node* given = document.find_path({"weights", weight.key});
        set[at++] = given != nullptr && !is_shipped(*given) && !given->is_none();
    }
    return set;
}

/// What a file takes over from a shipped one is not held against it.
void warn_of_idle_keys(const Commander& commander, const Node& document, Problems& problems) {
    const Node* given = document.find("rollouts");
    if (given != nullptr && !is_shipped(*given) && commander.method != Method::lookahead)
        problems.warn(given->place, "rollouts has no effect unless method is 'lookahead'");
    for (const std::string key : {"trained", "tactics"}) {
        given = document.find(key);
        if (given != nullptr && !given->is_none() && commander.sets->empty()) {
            problems.warn(given->place, key + " has no effect unless adapts is true, and "
                                              "method is 'weigh' or 'lookahead'");
        }
    }
    if (commander.uses_weights()) return;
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

} // namespace

void read_commander_file(Commander& commander, const Node& document, const System& system,
                         std::span<const WeightRow> rows, std::span<float> values) {
    Problems problems;
    const Node balanced = Documents{}.load({"balanced"}, FileKind::commander, system.name());
    Fields defaults{balanced, problems};
    std::vector<RuleValue> read(rows.size());
    read_weights(defaults, rows, read);

    Fields fields{document, problems};
    read_heading(commander, document, fields, system.name());
    commander.method =
        fields["method"].choice({"weigh", "lookahead", "rush", "hold", "random"}, commander.method);
    commander.rollouts = fields["rollouts"].whole({1, 2000}).value_or(commander.rollouts);
    commander.weights = read_weights(fields, rows, read);
    for (int at = 0; float& value : values) value = std::bit_cast<float>(read[at++]);
    commander.held = weights_set_in(document, system.training_terms());
    commander.practises = fields["practises"].flag().value_or(false) && commander.uses_weights();
    const StoredTraining own{fields, system.training_terms()};
    if (fields["adapts"].flag().value_or(true) && commander.uses_weights()) {
        const StoredTraining& from = own.sets->empty() ? training_shipped_with(system) : own;
        commander.sets = from.sets;
        commander.tactics = own.tactics ? own.tactics : from.tactics;
    }
    fields.finish();
    problems.throw_if_any();
    warn_of_idle_keys(commander, document, problems);
}

} // namespace muster
