#include "reports/results/offers.hpp"

namespace muster::report {

Offer offer(std::string purpose, const Suggestion& request, const FrontEnd& front_end) {
    return {std::move(purpose), front_end.command(request), front_end.page_command(request),
            front_end.request_data(request)};
}

Suggestion request_like(const Basis& basis) {
    Suggestion request{"", basis.inputs->sources.names, {.seed = basis.seed, .band = basis.band}};
    if (basis.practice.for_all) request.sampling.practice = {basis.practice.battles, true};
    request.inputs.factions.clear();
    return request;
}

std::optional<Suggestion> request_with_lists(const Basis& basis, const std::vector<int>& lists) {
    const Sources& sources = basis.inputs->sources;
    Suggestion request = request_like(basis);
    InputNames& names = request.inputs;
    names.lists = transformed(lists, [&](int list) { return sources.names.lists[list]; });
    // The catalogue may have been named only by a list that is now left out.
    if (names.catalogue.empty() && std::ranges::any_of(sources.lists, names_catalogue) &&
        std::ranges::none_of(lists, [&](int list) { return names_catalogue(sources.lists[list]); }))
        names.catalogue = name_of(sources.catalogue);
    names.settings.clear();
    for (Setting setting : sources.names.settings) {
        if (setting.input == Setting::Input::list) {
            const auto place = std::ranges::find(lists, *setting.side) - lists.begin();
            if (place == std::ssize(lists)) continue;
            if (place > 1) return std::nullopt;
            setting = setting.for_side(static_cast<Side>(place));
        }
        names.settings.push_back(std::move(setting));
    }
    return request;
}

Suggestion duel_request(const Basis& basis, PerSide<int> lists, std::optional<int> scenario) {
    Suggestion request = duel_or_matrix(*request_with_lists(basis, {lists[0], lists[1]}));
    Names& scenarios = request.inputs.scenarios;
    if (scenario && !scenarios.empty()) scenarios = {scenarios[*scenario]};
    return request;
}

DuelRequests duel_requests(const Basis& basis, const FrontEnd& front_end) {
    return [&](const Cell& cell) {
        return front_end.request_data(duel_request(basis, {cell.first, cell.second}));
    };
}

Suggestion duel_or_matrix(Suggestion request) {
    request.command = request.inputs.lists.size() == 2 ? "duel" : "matrix";
    return request;
}

} // namespace muster::report
