#include "reports/results/listing.hpp"
#include "tools/muster/help.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

constexpr std::string_view script = R"(# Completion for muster(1), from 'muster --completion'.
_muster() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} flag=${{COMP_WORDS[COMP_CWORD - 1]}} flags='' names=''
    case ${{COMP_WORDS[1]}} in
{}    esac
    case $flag in
{}    esac
    [[ $word == -* ]] && names=$flags
    ((COMP_CWORD == 1)) && names='{} --help --version --manual --completion'
    mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
}}
complete -o default -F _muster muster
)";

Names shipped_troops() {
    Names names;
    for (const std::string& name : shipped_names(FileKind::catalogue)) {
        const Node catalogue = Documents{}.load({name}, FileKind::catalogue);
        for (const Node& troop : catalogue.find("troops")->children) names.push_back(troop.key);
    }
    return names;
}

/// When none of them fits, bash offers files.
Names names_for(app::Subject subject, const Names& choices) {
    switch (subject) {
    case app::Subject::list: return shipped_names(FileKind::list);
    case app::Subject::catalogue: return shipped_names(FileKind::catalogue);
    case app::Subject::scenario: return shipped_names(FileKind::scenario);
    case app::Subject::commander: return shipped_names(FileKind::commander);
    case app::Subject::troop: return shipped_troops();
    case app::Subject::topic: return report::list_topics();
    default: return choices;
    }
}

} // namespace

std::string bash_completion() {
    std::string by_command;
    Names names;
    for (const app::Command& command : app::commands()) {
        names.push_back(command.name);
        const app::Operand last =
            command.operands.empty() ? app::Operand{} : command.operands.back();
        by_command += fmt::format("    {}) flags='--{}' names='{}' ;;\n", command.name,
                                  joined(command.options, " --"),
                                  joined(names_for(last.subject, last.choices), " "));
    }
    std::string by_flag;
    for (const app::Option& flag : app::options()) {
        if (flag.is_flag()) continue;
        by_flag += fmt::format("    --{}) names='{}' ;;\n", flag.name,
                               joined(names_for(flag.type.subject, flag.type.choices), " "));
    }
    return fmt::format(script, by_command, by_flag, joined(names, " "));
}

} // namespace muster::cli
