#include "tools/muster/program.hpp"

#include "reports/results/basis.hpp"
#include "tools/muster/help.hpp"
#include "tools/muster/session.hpp"

#include <ostream>

namespace muster::cli {
namespace {

const Command& command_named(const std::string& name) {
    Names names;
    for (const Command& command : commands()) {
        if (command.name == name) return command;
        names.push_back(command.name);
    }
    if (name.starts_with('-'))
        throw InputError("the command comes first, as in 'muster duel A B'. See 'muster --help'");
    throw InputError(unknown("command", name, names));
}

int dispatch(const Names& words, const Console& console) {
    if (words.empty()) {
        console.err << program_help();
        return exit_bad_input;
    }
    const std::string& first = words[0];
    if (first == "--version") {
        console.out << "muster " << report::version() << '\n';
    } else if (first == "--help" || first == "-h" || first == "help") {
        console.out << (words.size() > 1 ? command_help(command_named(words[1])) : program_help());
    } else {
        const Command& command = command_named(first);
        const Arguments arguments{command, {words.begin() + 1, words.end()}};
        if (!arguments.has("help")) {
            Session session{arguments, console};
            return command.run(session);
        }
        console.out << command_help(command);
    }
    return exit_done;
}

void complain(const Console& console, const std::exception& error) {
    for (const std::string& line : split(error.what(), '\n'))
        console.err << "muster: " << line << '\n';
}

} // namespace

int run(const std::vector<std::string>& words, const Console& console) {
    try {
        const int code = dispatch(words, console);
        if (!console.out.flush()) throw std::runtime_error("cannot write to standard output");
        return code;
    } catch (const InputError& error) {
        complain(console, error);
        return exit_bad_input;
    } catch (const std::exception& error) {
        complain(console, error);
        return exit_failed;
    }
}

} // namespace muster::cli
