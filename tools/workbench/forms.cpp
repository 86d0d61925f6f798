#include "tools/workbench/forms.hpp"

#include "tools/app/commands.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

std::string subject_name(app::Subject subject) {
    return Names{"",          "list",    "troop", "catalogue", "scenario",
                 "commander", "faction", "key",   "games",     "topic"}[static_cast<int>(subject)];
}

Record operand_data(const app::Operand& operand) {
    return {{"name", operand.shown()},
            {"label", operand.label},
            {"several", operand.several},
            {"subject", subject_name(operand.subject)},
            {"choices", operand.choices}};
}

Record option_data(const app::Option& option, const app::Command& command) {
    std::string hint = option.hint.empty() ? option.meaning : option.hint;
    if (command.hints.contains(option.name)) hint = command.hints.at(option.name);
    return {{"name", option.name},
            {"is_flag", option.is_flag()},
            {"hint", hint},
            {"example", option.example},
            {"several", option.takes != app::Option::Takes::one},
            {"usual", option.name == "battles" || is_among(option.name, command.usual)},
            {"excludes", option.excludes},
            {"only_for", option.only_for},
            {"subject", subject_name(option.type.subject)},
            {"choices", option.type.choices}};
}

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

} // namespace

DataList forms_data() {
    DataList forms;
    for (const app::Command& command : app::commands()) {
        if (command.reach != app::Reach::forms) continue;
        DataList options;
        for (const std::string& name : command.options) {
            const app::Option& option = app::option_named(name);
            if (option.reach == app::Reach::forms)
                options.emplace_back(option_data(option, command));
        }
        // The page chooses the catalogue for all of its forms, unless it is an operand.
        const bool names_catalogue = std::ranges::count(command.operands, app::Subject::catalogue,
                                                        &app::Operand::subject) > 0;
        forms.emplace_back(
            Record{{"command", command.name},
                   {"question", command.question},
                   {"takes_catalogue", command.takes("catalogue") && !names_catalogue},
                   {"operands", transformed(command.operands, operand_data)},
                   {"fewest_operands", static_cast<int>(command.fewest_operands)},
                   {"options", options}});
    }
    return forms;
}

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

} // namespace muster::workbench
