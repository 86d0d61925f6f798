#include "tools/muster/help.hpp"

#include "reports/formats/formats.hpp"

namespace muster::cli {

std::string program_help() {
    report::Page page{"Muster: a Monte Carlo balance simulator for tabletop wargames."};
    page.say("Usage: muster COMMAND [ARGUMENTS] [FLAGS]");
    report::Grid grid{{"", ""}, {}};
    for (const app::Command& command : app::commands())
        grid.rows.push_back({command.name + " " + command.usage(), command.question});
    page.section("Commands");
    page.add(std::move(grid));
    page.say(about_lists);
    page.section("Start with");
    page.add(report::Commands{{app::commands().front().examples.front(),
                               {"a command's flags and examples", "muster duel --help"}}});
    page.say("Also: muster --version, muster --manual (a manual page) and muster --completion (a "
             "script for bash).");
    return report::as_text(page);
}

std::string command_help(const app::Command& command) {
    report::Page page{"Usage: muster " + command.name + " " + command.usage() + " [FLAGS]"};
    page.say(command.question);
    if (std::ranges::count(command.operands, app::Subject::list, &app::Operand::subject) > 0)
        page.say(about_lists);
    report::Grid grid{{"", ""}, {}};
    for (const std::string& name : command.options) {
        const app::Option& flag = app::option_named(name);
        grid.rows.push_back({"--" + name + " " + flag.shown, flag.help()});
    }
    page.section("Flags");
    page.add(std::move(grid));
    page.section("Examples");
    page.add(report::Commands{command.examples});
    return report::as_text(page);
}

} // namespace muster::cli
