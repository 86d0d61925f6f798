#include "tools/muster/help.hpp"

#include "reports/formats/formats.hpp"

namespace muster::cli {

std::string program_help() {
    report::Page page{"Muster: a Monte Carlo balance simulator for tabletop wargames."};
    page.say("Usage: muster COMMAND [ARGUMENTS] [FLAGS]");
    report::Grid grid{{"", ""}, {}};
    for (const Command& command : commands())
        grid.rows.push_back({command.name + " " + command.operands, command.question});
    page.section("Commands");
    page.add(std::move(grid));
    page.say(about_lists);
    page.section("Start with");
    page.add(report::Commands{{commands().front().examples.front(),
                               {"a command's flags and examples", "muster duel --help"}}});
    page.say("Also: muster --version, muster --manual (a manual page) and muster --completion (a "
             "script for bash).");
    return report::as_text(page);
}

std::string command_help(const Command& command) {
    report::Page page{"Usage: muster " + command.name + " " + command.operands + " [FLAGS]"};
    page.say(command.question);
    if (command.operands == "A B" || command.operands.find("LIST") != std::string::npos)
        page.say(about_lists);
    report::Grid grid{{"", ""}, {}};
    for (const std::string& name : command.flags) {
        const Flag& flag = flag_named(name);
        grid.rows.push_back({"--" + name + " " + flag.value, flag.meaning});
    }
    page.section("Flags");
    page.add(std::move(grid));
    page.section("Examples");
    page.add(report::Commands{command.examples});
    return report::as_text(page);
}

} // namespace muster::cli
