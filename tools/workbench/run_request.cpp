#include "tools/workbench/run_request.hpp"

#include "sim/battles/workers.hpp"
#include "tools/muster/command_line.hpp"
#include "tools/muster/outputs.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

void read_option(cli::Invocation& call, const cli::Command& command, const Value& option) {
    const auto flag = std::ranges::find(command.flags, fold(option.key()), fold);
    if (flag == command.flags.end())
        return option.refuse(cli::unknown_flag(command, "--" + option.key()));
    if (!is_served_flag(*flag))
        return option.refuse("the workbench does not take --" + *flag +
                             ". Ask for the run's result in the format that you want");
    const cli::Flag::Takes takes = cli::flag_named(*flag).takes;
    if (takes == cli::Flag::Takes::nothing) {
        if (option.flag().value_or(false)) call.options.push_back({*flag});
        return;
    }
    const Names values = words_of(option);
    if (values.empty()) return;
    call.options.push_back(
        {*flag, takes == cli::Flag::Takes::one ? Names{joined(values, ",")} : values});
}

/// The name that a study's answer is offered under.
std::string answer_file(const std::string& command) {
    return command + (command.ends_with('e') ? "d.toml" : "ed.toml");
}

std::string first_answer(const report::Page& page) {
    for (const report::Block& block : page.blocks) {
        const auto* paragraph = std::get_if<report::Paragraph>(&block);
        if (paragraph != nullptr && paragraph->tone == report::Paragraph::Tone::answer)
            return paragraph->text;
    }
    return "";
}

} // namespace

bool is_served_command(const std::string& name) { return name != "init" && name != "serve"; }

bool is_served_flag(const std::string& name) {
    return !is_among(name, {"output", "format", "write", "checkpoint", "force", "mpi", "help"});
}

cli::Invocation read_invocation(Fields& fields) {
    const std::string name = word_of(fields["command"].required());
    const Names operands = words_of(fields["operands"]);
    const std::vector<Value> options = fields["options"].entries();
    fields.problems().throw_if_any();
    const cli::Command& command = cli::command_named(name);
    if (!is_served_command(name)) throw InputError("the workbench does not run " + name);
    cli::Invocation call{name, operands};
    for (const Value& option : options) read_option(call, command, option);
    return call;
}

void check_request(const cli::Invocation& call, const Project& project) {
    static const std::atomic<bool> stopped{true};
    run_request(call, project, {.stop = &stopped}, {});
}

bool is_quick(const cli::Invocation& call) {
    return call.command == ReplayRequest::command ||
           std::ranges::count(cli::command_named(call.command).flags, "battles") == 0;
}

RunOutput run_request(const cli::Invocation& call, const Project& project, Runner::Options runner,
                      const Names& formats) {
    const cli::Arguments arguments{call};
    const Request request = arguments.command().request(arguments);
    runner.threads = std::min(
        runner.threads,
        static_cast<int>(arguments.whole("threads", {1, most_threads}).value_or(most_threads)));
    const cli::CommandLine command_line;
    RunOutput output;
    report::Environment environment{command_line, project.documents(), std::move(runner)};
    if (!arguments.has("quiet"))
        environment.note = [&](const std::string& remark) { output.notes.push_back(remark); };
    if (!formats.empty()) output.versions = project.versions();
    const report::Response response = report::run(request, environment);
    std::erase_if(output.versions, [&](const std::string& version) {
        return std::ranges::none_of(
            environment.documents->files_read(), [&](const std::filesystem::path& read) {
                return version.ends_with(" " + read.lexically_normal().string());
            });
    });
    output.title = response.page.title;
    output.answer = first_answer(response.page);
    output.complete = response.complete;

    const Names names = cli::format_names();
    for (const std::string& format : response.verbatim ? Names{"text"} : formats) {
        // One format may be refused where the others are not.
        const std::vector<Problem> refusals = problems_in([&] {
            if (format != "toml") {
                const auto place = std::ranges::find(names, format) - names.begin();
                output.results.emplace(
                    format, cli::rendered(response, static_cast<report::Format>(place), arguments));
            } else if (response.toml && response.complete) {
                output.results.emplace(format, response.toml(answer_file(call.command)));
            }
        });
        for (const Problem& problem : refusals)
            output.notes.push_back("there is no " + format + " result: " + problem.text());
    }
    return output;
}

} // namespace muster::workbench
