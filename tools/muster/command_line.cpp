#include "tools/muster/command_line.hpp"

#include "reports/results/basis.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

void add_flag(Names& words, const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
}

void add_inputs(Names& words, const InputNames& inputs, std::uint64_t seed) {
    if (seed != Sampling{}.seed) add_flag(words, "--seed", std::to_string(seed));
    add_flag(words, "--catalogue", inputs.catalogue);
    for (const std::string& scenario : inputs.scenarios) add_flag(words, "--scenario", scenario);
    add_flag(words, "--commander", joined(inputs.commanders, ","));
    for (const Setting& setting : inputs.settings) add_flag(words, "--set", setting.text());
}

Names words_of(const StudyRequest& request) {
    const Sampling& sampling = request.sampling;
    const Sampling usual;
    Names words = request.inputs.lists;
    if (sampling.battles) add_flag(words, "--battles", std::to_string(*sampling.battles));
    if (sampling.precision != usual.precision)
        add_flag(words, "--precision", fmt::format("{:g}", 100 * sampling.precision));
    if (sampling.band.low != usual.band.low || sampling.band.high != usual.band.high) {
        add_flag(words, "--band",
                 fmt::format("{:g},{:g}", 100 * sampling.band.low, 100 * sampling.band.high));
    }
    add_flag(words, "--faction", joined(request.inputs.factions, ","));
    add_inputs(words, request.inputs, sampling.seed);
    return words;
}

Names words_of(const ReportRequest& request) {
    Names words = words_of(static_cast<const StudyRequest&>(request));
    add_flag(words, "--hold", joined(request.hold, ","));
    return words;
}

Names words_of(const ReplayRequest& request) {
    Names words = request.inputs.lists;
    add_flag(words, "--battle", std::to_string(request.battle.number));
    add_inputs(words, request.inputs, request.battle.seed);
    return words;
}

Names words_of(const CheckRequest& request) {
    Names words = request.files;
    add_inputs(words, request.inputs, Sampling{}.seed);
    return words;
}

} // namespace

std::string CommandLine::command(const report::Suggestion& request) const {
    Names words = std::visit([](const auto& asked) { return words_of(asked); }, request);
    // Only a file holds the whole of a report.
    if (std::holds_alternative<ReportRequest>(request)) add_flag(words, "--output", "balance.html");
    std::ranges::transform(words, words.begin(), report::shell_word);
    const char* name =
        std::visit([]<typename Asked>(const Asked& /*asked*/) { return Asked::command; }, request);
    return fmt::format("muster {} {}", name, joined(words, " "));
}

} // namespace muster::cli
