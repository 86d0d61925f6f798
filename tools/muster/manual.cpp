#include "reports/results/basis.hpp"
#include "tools/muster/help.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

/// Text that roff prints as it stands, so that a command can be copied from the page.
std::string plain(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        switch (letter) {
        case '-': escaped += "\\-"; break;
        case '\'': escaped += "\\(aq"; break;
        case '\\': escaped += "\\e"; break;
        default: escaped += letter;
        }
    }
    return escaped;
}

std::string entry(const std::string& term, const std::string& after, const std::string& meaning) {
    return fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", plain(term), plain(after), plain(meaning));
}

std::string command_entry(const app::Command& command) {
    std::string text = entry(command.name, command.usage(), command.question);
    text += ".IP\n" + plain("Flags: --" + joined(command.options, ", --") + ".") + "\n";
    for (const auto& [purpose, line] : command.examples)
        text += fmt::format(".IP\nFor {}:\n.br\n\\fB{}\\fR\n", plain(purpose), plain(line));
    return text;
}

} // namespace

std::string manual_page() {
    std::string text = fmt::format(
        ".TH MUSTER 1 \"\" \"Muster {}\" \"User Commands\"\n.nh\n.ad l\n"
        ".SH NAME\nmuster \\- a Monte Carlo balance simulator for tabletop wargames\n"
        ".SH SYNOPSIS\n.B muster\n.I COMMAND\n.RI [ ARGUMENTS \"] [\" FLAGS ]\n"
        ".SH DESCRIPTION\nMuster plays whole battles by the thousand, to tell whether two forces "
        "are evenly matched, what each troop is worth, and how sure it is.\n"
        "The shipped profiles and points are house values, not the publishers\\(cq.\n.PP\n{}\n",
        report::version(), plain(about_lists));
    text += ".SH COMMANDS\n";
    for (const app::Command& command : app::commands()) text += command_entry(command);
    text += ".SH FLAGS\n";
    for (const app::Option& flag : app::options())
        text += entry("--" + flag.name, flag.shown, flag.help() + ".");
    text += ".SH EXIT STATUS\n" + entry("0", "", "Done.") + entry("1", "", "Failed.") +
            entry("2", "", "Bad input or usage.") +
            entry("3", "", "--fail-if-unbalanced met a verdict that favours a side.") +
            entry("130", "", "Interrupted.");
    return text + ".SH SEE ALSO\nThe full manual, the example files and the JSON Schema are in\n"
                  ".I share/doc/muster\nunder the installation\\(cqs prefix.\n";
}

} // namespace muster::cli
