#include "tools/workbench/run_request.hpp"

#include "tools/app/outputs.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

void read_option(app::Invocation& call, const app::Command& command, const Value& given) {
    const auto name = std::ranges::find(command.options, fold(given.key()), fold);
    if (name == command.options.end())
        return given.refuse(command.unknown_flag("--" + given.key()));
    const app::Option& option = app::option_named(*name);
    if (option.reach == app::Reach::terminal)
        return given.refuse("the workbench does not take --" + *name +
                            ". Ask for the run's result in the format that you want");
    if (option.is_flag()) {
        if (given.flag().value_or(false)) call.options.push_back({*name});
    } else if (!words_of(given).empty()) {
        const Node& values = *given.node();
        call.options.push_back({*name, values.is_list() ? values.children : std::vector{values}});
    }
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

app::Invocation read_invocation(Fields& fields) {
    const std::string name = word_of(fields["command"].required());
    const Names operands = words_of(fields["operands"]);
    const std::vector<Value> options = fields["options"].entries();
    fields.problems().throw_if_any();
    const app::Command& command = app::command_named(name);
    if (command.reach == app::Reach::terminal)
        throw InputError("the workbench does not run " + name);
    app::Invocation call{name, operands};
    for (const Value& option : options) read_option(call, command, option);
    return call;
}

bool is_quick(const app::Invocation& call) {
    return call.command == "replay" || !app::command_named(call.command).takes("battles");
}

RunOutput run_task(const app::Task& task, Runner::Options runner, const Names& formats,
                   const app::Note& note) {
    const app::Response response = app::run(task, std::move(runner), note);
    RunOutput output;
    output.title = response.page.title;
    output.answer = first_answer(response.page);
    output.complete = response.complete;

    const Names names = app::format_names();
    for (const std::string& format : response.verbatim ? Names{"text"} : formats) {
        // One format may be refused where the others are not.
        const std::vector<Problem> refusals = problems_in([&] {
            if (format != "toml") {
                const auto place = std::ranges::find(names, format) - names.begin();
                output.results.emplace(
                    format,
                    app::rendered(response, static_cast<report::Format>(place), task.request));
            } else if (response.toml && response.complete) {
                output.results.emplace(format,
                                       response.toml(answer_file(task.request.command().name)));
            }
        });
        for (const Problem& problem : refusals)
            note("there is no " + format + " result: " + problem.text());
    }
    return output;
}

} // namespace muster::workbench
