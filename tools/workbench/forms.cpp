#include "tools/workbench/forms.hpp"

#include "tools/muster/commands.hpp"
#include "tools/workbench/run_request.hpp"

namespace muster::workbench {
namespace {

/// What may be chosen where help shows this, for a flag or an operand of this name.
std::string subject_of(const std::string& name, const std::string& shown) {
    if (is_among(name, {"catalogue", "scenario", "commander", "faction"})) return name;
    if (shown.find("TROOP") != std::string::npos) return "troop";
    if (shown.find("LIST") != std::string::npos || shown == "A" || shown == "B") return "list";
    if (shown == "OLD" || shown == "NEW" || shown == "CATALOGUE") return "catalogue";
    if (shown.starts_with("KEY=")) return "key";
    return shown == "FILE" ? "games" : "";
}

Record field_data(const std::string& name, const std::string& shown, const std::string& meaning,
                  bool several, bool usual) {
    return {{"name", name},
            {"shown", shown},
            {"meaning", meaning},
            {"several", several},
            {"usual", usual},
            {"subject", subject_of(name, shown)},
            {"choices", cli::choices_in(shown)}};
}

DataList operands_data(const cli::Command& command) {
    DataList fields;
    for (std::string shown : command.operands.empty() ? Names{} : split(command.operands, ' ')) {
        std::erase_if(shown, [](char letter) { return letter == '[' || letter == ']'; });
        fields.emplace_back(field_data(shown, shown, "", shown.ends_with("..."), true));
    }
    return fields;
}

/// The usual flags, which the short form shows, are those of the command's examples.
DataList flags_data(const cli::Command& command) {
    DataList fields;
    for (const std::string& name : command.flags) {
        // The page chooses the catalogue for all of its forms, and the rest mean nothing there.
        if (!is_served_flag(name) ||
            is_among(name, {"catalogue", "system", "threads", "quiet", "fail-if-unbalanced"}))
            continue;
        const cli::Flag& flag = cli::flag_named(name);
        const bool usual = std::ranges::any_of(command.examples, [&](const auto& example) {
            return std::ranges::count(split(example.second, ' '), "--" + name) > 0;
        });
        const bool several =
            flag.takes == cli::Flag::Takes::repeats || flag.takes == cli::Flag::Takes::several;
        fields.emplace_back(field_data(name, flag.value, flag.meaning, several,
                                       (usual || name == "battles") && name != "set"));
    }
    return fields;
}

} // namespace

DataList forms_data() {
    DataList forms;
    for (const cli::Command& command : cli::commands()) {
        // The page's own tables do the work of check and list, and bench is no study of a game.
        if (!is_served_command(command.name) || is_among(command.name, {"check", "list", "bench"}))
            continue;
        forms.emplace_back(
            Record{{"command", command.name},
                   {"question", command.question},
                   {"takes_catalogue", std::ranges::count(command.flags, "catalogue") > 0 &&
                                           command.operands != "[CATALOGUE]"},
                   {"operands", operands_data(command)},
                   {"fewest_operands", static_cast<int>(command.fewest_operands)},
                   {"flags", flags_data(command)}});
    }
    return forms;
}

} // namespace muster::workbench
