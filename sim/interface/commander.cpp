#include "sim/interface/commander.hpp"

#include "scenarios/reader/loader/documents.hpp"

namespace muster {

void Commander::read(const Node& document, std::string_view system,
                     const WeightReader& read_weights) {
    Problems problems;
    const Node balanced = Documents{}.load({"balanced"}, FileKind::commander, system);
    read_weights(Fields{balanced, problems}["weights"]);

    Fields fields{document, problems};
    read_heading(*this, document, fields, system);
    method = fields["method"].choice({"weigh", "lookahead", "rush", "hold", "random"}, method);
    rollouts = fields["rollouts"].whole({1, 2000}).value_or(rollouts);
    weights = read_weights(fields["weights"]);
    fields.finish();
    problems.throw_if_any();
}

} // namespace muster
