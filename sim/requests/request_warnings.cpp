#include "sim/requests/request_warnings.hpp"

#include "scenarios/reader/formats/typed_list.hpp"
#include "sim/inputs/prices.hpp"
#include "sim/studies/odds.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

template <typename Asked> Names troops_of(const Asked& request) {
    if constexpr (std::same_as<Asked, TuneRequest>) return request.limits.only;
    if constexpr (std::same_as<Asked, PriceRequest>)
        return request.anchor.empty() ? Names{} : Names{request.anchor};
    if constexpr (std::same_as<Asked, OddsRequest>) return {request.troops[1]};
    if constexpr (requires { request.troops; })
        return {request.troops.begin(), request.troops.end()};
    return {};
}

template <typename Asked> std::vector<Variant> variants_of(const Asked& request) {
    if constexpr (requires { request.axes; }) return grid_of(request.axes);
    return {};
}

} // namespace

Names warnings_of(const Request& request, const Inputs& inputs) {
    Names warnings;
    std::set<std::string> seen;
    const auto add = [&](const Heading* heading) {
        for (const std::string& warning : heading->warnings) {
            if (seen.insert(warning).second) warnings.push_back(warning);
        }
    };
    const Sources& sources = inputs.sources;
    if (sources.names.system != nullptr && sources.names.system != sources.system) {
        warnings.push_back(
            fmt::format("the system '{}' is not used, because the catalogue {} is for '{}'",
                        sources.names.system->name(), in_quotes(inputs.catalogue->name),
                        sources.system->name()));
    }
    std::ranges::for_each(inputs.headings(), add);
    for (const Variant& variant :
         std::visit([](const auto& asked) { return variants_of(asked); }, request)) {
        std::ranges::for_each(inputs.with(variant).headings(), add);
    }
    std::visit(
        [&](const auto& asked) {
            if constexpr (requires { asked.hold; }) held_prices(inputs, asked.hold);
        },
        request);
    ErrorCollector errors;
    if (const auto* odds = std::get_if<OddsRequest>(&request))
        errors.attempt([&] {
            add(inputs.catalogue->read_army(attackers_named(inputs, odds->troops[0])).get());
        });
    for (const std::string& troop :
         std::visit([](const auto& asked) { return troops_of(asked); }, request)) {
        errors.attempt([&] { add(inputs.catalogue->read_army(list_of_one(troop)).get()); });
    }
    errors.throw_if_any();
    return warnings;
}

} // namespace muster
