#include "sim/requests/request_inputs.hpp"

namespace muster {

Inputs read_inputs(const StudyRequest& request, const std::shared_ptr<Documents>& documents) {
    return Inputs{gather(request.inputs, documents)};
}

Inputs read_inputs(const TuneRequest& request, const std::shared_ptr<Documents>& documents) {
    if (request.inputs.lists.empty())
        throw InputError("tune needs opponents. Name them", {"against"});
    if (request.limits.points.has_value() != request.from.empty()) {
        throw InputError("tune needs either points to spend or a list to even. Give one",
                         {"points", "from"});
    }
    InputNames names = request.inputs;
    if (!request.from.empty()) names.lists.insert(names.lists.begin(), request.from);
    Inputs inputs{gather(names, documents)};
    if (!request.from.empty()) inputs.armies.front()->require_points("tune");
    return inputs;
}

Inputs read_inputs(const ReportRequest& request, const std::shared_ptr<Documents>& documents) {
    InputNames names = request.inputs;
    if (names.lists.size() == 1)
        throw InputError("report takes two lists or more, or none for the shipped ones");
    if (!names.lists.empty()) {
        Inputs inputs{gather(names, documents)};
        for (const auto& army : inputs.armies) army->require_points("report");
        return inputs;
    }

    const bool own = !names.catalogue.empty();
    const System& system = own ? system_of(documents->load({names.catalogue}, FileKind::catalogue))
                               : or_default(names.system);
    names.lists = shipped_names(FileKind::list, system.name());
    try {
        return Inputs{gather(names, documents)};
    } catch (const InputError& error) {
        if (!own) throw;
        throw InputError(std::vector{error.problems().front()})
            .with_advice(
                "with no lists named, report plays the shipped ones. Name your own after 'report'");
    }
}

Inputs read_inputs(const ReplayRequest& request, const std::shared_ptr<Documents>& documents) {
    Inputs inputs{gather(request.inputs, documents)};
    if (inputs.scenarios.size() > 1) throw InputError("replay takes one scenario");
    return inputs;
}

Inputs catalogue_inputs(const InputNames& names, const std::shared_ptr<Documents>& documents) {
    Sources sources = gather(names, documents);
    sources.scenarios.clear();
    return Inputs{std::move(sources)};
}

} // namespace muster
