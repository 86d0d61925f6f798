#include "tools/muster/command_line.hpp"

#include "tools/muster/commands.hpp"
#include "tools/muster/invocation.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

void add_inputs(Invocation& call, const InputNames& inputs, std::uint64_t seed) {
    if (seed != Sampling{}.seed) call.add("seed", std::to_string(seed));
    call.add("catalogue", inputs.catalogue);
    for (const std::string& scenario : inputs.scenarios) call.add("scenario", scenario);
    call.add("commander", joined(inputs.commanders, ","));
    for (const Setting& setting : inputs.settings) call.add("set", setting.text());
}

void add_battles(Invocation& call, const Sampling& sampling) {
    if (sampling.battles) call.add("battles", std::to_string(*sampling.battles));
    const std::optional<Count>& practice = sampling.practice.battles;
    if (practice && sampling.practice.for_all &&
        std::ranges::count(command_named(call.command).flags, "practice") > 0)
        call.add("practice", std::to_string(*practice));
}

void add_request(Invocation& call, const StudyRequest& request) {
    const Sampling& sampling = request.sampling;
    const Sampling usual;
    call.operands = request.inputs.lists;
    add_battles(call, sampling);
    if (sampling.precision != usual.precision)
        call.add("precision", fmt::format("{:g}", 100 * sampling.precision));
    if (sampling.band.low != usual.band.low || sampling.band.high != usual.band.high)
        call.add("band",
                 fmt::format("{:g},{:g}", 100 * sampling.band.low, 100 * sampling.band.high));
    call.add("faction", joined(request.inputs.factions, ","));
    add_inputs(call, request.inputs, sampling.seed);
}

template <typename Holding>
    requires requires(const Holding& request) { request.hold; }
void add_request(Invocation& call, const Holding& request) {
    add_request(call, static_cast<const StudyRequest&>(request));
    call.add("hold", joined(request.hold, ","));
}

void add_request(Invocation& call, const ReplayRequest& request) {
    call.operands = request.inputs.lists;
    call.add("battle", std::to_string(request.battle));
    add_battles(call, request.sampling);
    add_inputs(call, request.inputs, request.sampling.seed);
}

void add_request(Invocation& call, const CheckRequest& request) {
    call.operands = request.files;
    add_inputs(call, request.inputs, Sampling{}.seed);
}

Invocation invocation_of(const report::Suggestion& request) {
    return std::visit(
        []<typename Asked>(const Asked& asked) {
            Invocation call{Asked::command};
            add_request(call, asked);
            return call;
        },
        request);
}

} // namespace

std::string CommandLine::command(const report::Suggestion& request) const {
    // Only a file holds the whole of a report.
    return std::holds_alternative<ReportRequest>(request) ? page_command(request)
                                                          : invocation_of(request).text();
}

std::string CommandLine::page_command(const report::Suggestion& request) const {
    Invocation call = invocation_of(request);
    const std::map<std::string, std::string> names{{ReportRequest::command, "balance"},
                                                   {ReplayRequest::command, "battle"}};
    call.add("output",
             (names.contains(call.command) ? names.at(call.command) : call.command) + ".html");
    return call.text();
}

Record CommandLine::request_data(const report::Suggestion& request) const {
    return invocation_of(request).record();
}

} // namespace muster::cli
