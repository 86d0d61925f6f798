#pragma once

#include "scenarios/reader/loader/documents.hpp"
#include "tools/app/options.hpp"

#include <algorithm>
#include <map>

namespace muster::app {

class Checker;

struct Operand {
    std::string name;  ///< as help shows it
    std::string label; ///< in a form
    Subject subject = Subject::none;
    bool several = false;
    Names choices;

    std::string shown() const { return several ? name + "..." : name; }
};

struct Command {
    std::string name;
    std::vector<Operand> operands;
    std::size_t fewest_operands = 0;
    std::string question;
    Names options;
    Names required; ///< those of its options that must be given, wherever they apply
    Names usual;    ///< those that its form shows first, beside `battles`
    /// What its form says of an option, in place of the option's meaning.
    std::map<std::string, std::string> hints;
    std::vector<std::pair<std::string, std::string>> examples; ///< what for, and the command
    /// Reads the inputs, refuses whatever cannot be done, and says how to answer. It plays no
    /// battles. It is null for `serve`, which answers many.
    void (*check)(Checker&) = nullptr;
    Reach reach = Reach::forms;
    FileKind writes = FileKind::catalogue; ///< what its answer is, if it takes `write`

    bool takes(const std::string& option) const { return std::ranges::count(options, option) > 0; }
    /// Its operands as help shows them: "OLD NEW [LIST...]".
    std::string usage() const;
    std::size_t most_operands() const;
    /// The message for a flag, as it was written, that it does not have.
    std::string unknown_flag(const std::string& written) const;
};

std::span<const Command> commands();
/// Throws `InputError` if there is none.
const Command& command_named(const std::string& name);

} // namespace muster::app
