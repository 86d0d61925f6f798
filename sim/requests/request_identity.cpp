#include "sim/requests/request_identity.hpp"
#include <fmt/core.h>

namespace muster {
namespace {

using Terms = std::map<std::string, std::string>;

std::string text_of(const std::vector<Axis>& axes) {
    return joined(transformed(axes, &Axis::text), " ");
}

Terms own_terms(const DuelRequest& /*request*/) { return {}; }
Terms own_terms(const ReportRequest& request) { return {{"hold", joined(request.hold, " ")}}; }
Terms own_terms(const DiffRequest& /*request*/) { return {}; }
Terms own_terms(const PlaytestsRequest& /*request*/) { return {}; }
Terms own_terms(const MatrixRequest& request) { return {{"vary", text_of(request.axes)}}; }
Terms own_terms(const SweepRequest& request) { return {{"vary", text_of(request.axes)}}; }
Terms own_terms(const CompareRequest& request) {
    return {{"arguments", joined(request.troops, ", ")}};
}

Terms own_terms(const PriceRequest& request) {
    return {{"anchor", request.anchor},
            {"vary", text_of(request.axes)},
            {"firmness", request.firmness ? "yes" : ""},
            {"hold", joined(request.hold, " ")}};
}

Terms own_terms(const BalanceRequest& request) {
    return {{"points", request.points ? std::to_string(*request.points) : ""},
            {"hold", joined(request.hold, " ")}};
}

Terms own_terms(const TrainRequest& request) {
    const std::optional<int> sets = request.options.sets;
    return {{"random-stats", request.options.random_stats ? "yes" : ""},
            {"tactics", request.options.tactics ? "yes" : ""},
            {"sets", sets ? std::to_string(*sets) : ""}};
}

Terms own_terms(const TuneRequest& request) {
    const TuneOptions& limits = request.limits;
    Names maxima;
    Names minima;
    for (const ListLimit& limit : limits.limits) {
        if (limit.min > 0) minima.push_back(fmt::format("{}={}", limit.name, limit.min));
        if (limit.min_share > 0)
            minima.push_back(fmt::format("{}={}%", limit.name, limit.min_share));
        if (limit.max_share < 100)
            maxima.push_back(fmt::format("{}={}%", limit.name, limit.max_share));
        if (limit.max != ListLimit{}.max)
            maxima.push_back(fmt::format("{}={}", limit.name, limit.max));
    }
    return {{"points", limits.points ? std::to_string(*limits.points) : ""},
            {"only", joined(limits.only, " ")},
            {"max", joined(maxima, " ")},
            {"min", joined(minima, " ")},
            {"no-options", limits.options ? "" : "yes"}};
}

template <typename Study> Terms terms_of(const Study& request, const Inputs& inputs) {
    Terms terms;
    if constexpr (std::derived_from<Study, StudyRequest>) {
        terms = own_terms(request);
        terms.insert({{"command", Study::command},
                      {"seed", std::to_string(request.sampling.seed)},
                      {"set", joined(texts_of(request.inputs.settings), " ")},
                      {"catalogue", inputs.catalogue->name},
                      {"faction", joined(request.inputs.factions, " ")},
                      {"lists", joined(names_of(inputs.armies), ", ")},
                      {"scenarios", joined(names_of(inputs.scenarios), ", ")},
                      {"commanders", joined(names_of(inputs.commanders), ", ")}});
    }
    return terms;
}

} // namespace

Identity identity_of(const Request& request, const Inputs& inputs) {
    Terms terms = std::visit([&](const auto& study) { return terms_of(study, inputs); }, request);
    std::erase_if(terms, [](const auto& term) { return term.second.empty(); });
    const std::uint64_t build = build_fingerprint();
    return {{std::move(terms)}, inputs.hash(), build};
}

} // namespace muster
