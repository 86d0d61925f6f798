#include "tools/app/command_line.hpp"

#include "tools/app/commands.hpp"
#include "tools/app/invocation.hpp"

#include <fmt/core.h>

namespace muster::app {
namespace {

/// It leaves out whatever has its default.
Invocation invocation_of(const report::Suggestion& request) {
    const auto& [command, inputs, sampling, hold, battle, best_of] = request;
    const Sampling usual;
    Invocation call{command, inputs.lists};
    if (battle) call.add("battle", std::to_string(*battle));
    if (sampling.battles) call.add("battles", std::to_string(*sampling.battles));
    if (sampling.practice.battles && sampling.practice.for_all &&
        command_named(command).takes("practice"))
        call.add("practice", std::to_string(*sampling.practice.battles));
    if (sampling.precision != usual.precision)
        call.add("precision", fmt::format("{:g}", 100 * sampling.precision));
    if (sampling.band.low != usual.band.low || sampling.band.high != usual.band.high)
        call.add("band",
                 fmt::format("{:g},{:g}", 100 * sampling.band.low, 100 * sampling.band.high));
    call.add("faction", joined(inputs.factions, ","));
    if (sampling.seed != usual.seed) call.add("seed", std::to_string(sampling.seed));
    call.add("catalogue", inputs.catalogue);
    for (const std::string& scenario : inputs.scenarios) call.add("scenario", scenario);
    call.add("commander", joined(inputs.commanders, ","));
    for (const Setting& setting : inputs.settings) call.add("set", setting.text());
    call.add("hold", joined(hold, ","));
    if (best_of) call.add("best-of", std::to_string(*best_of));
    return call;
}

} // namespace

std::string CommandLine::command(const report::Suggestion& request) const {
    // Only a file holds the whole of a report.
    return request.command == "report" ? page_command(request) : invocation_of(request).text();
}

std::string CommandLine::page_command(const report::Suggestion& request) const {
    Invocation call = invocation_of(request);
    const std::string name = call.command == "replay" ? "battle" : call.command;
    call.add("output", (name == "report" ? "balance" : name) + ".html");
    return call.text();
}

Record CommandLine::request_data(const report::Suggestion& request) const {
    return invocation_of(request).record();
}

} // namespace muster::app
