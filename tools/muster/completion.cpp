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

/// What may stand where help shows this. When none of them fits, bash offers files.
Names names_for(const std::string& shown) {
    const auto has = [&](const char* part) { return shown.find(part) != std::string::npos; };
    if (has("LIST") || shown == "A B") return shipped_names(FileKind::list);
    if (has("TROOP")) return shipped_troops();
    if (has("TOPIC")) return report::list_topics();
    return choices_in(shown);
}

Names names_for(const Flag& flag) {
    for (const FileKind kind : {FileKind::catalogue, FileKind::scenario, FileKind::commander}) {
        if (flag.name == kind_name(kind)) return shipped_names(kind);
    }
    return flag.name == "system" ? system_names() : names_for(flag.value);
}

} // namespace

std::string bash_completion() {
    std::string by_command;
    Names names;
    for (const Command& command : commands()) {
        names.push_back(command.name);
        by_command +=
            fmt::format("    {}) flags='--{}' names='{}' ;;\n", command.name,
                        joined(command.flags, " --"), joined(names_for(command.operands), " "));
    }
    std::string by_flag;
    for (const Flag& flag : flags()) {
        if (flag.takes == Flag::Takes::nothing) continue;
        by_flag +=
            fmt::format("    --{}) names='{}' ;;\n", flag.name, joined(names_for(flag), " "));
    }
    return fmt::format(script, by_command, by_flag, joined(names, " "));
}

} // namespace muster::cli
