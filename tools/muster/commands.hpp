#pragma once

#include "sim/requests/request.hpp"

#include <span>

// The table of commands and flags. Parsing and every kind of help are made from it.
namespace muster::cli {

class Arguments;

struct Flag {
    enum class Takes : std::uint8_t {
        nothing,
        one,     ///< one value, once
        repeats, ///< one value each time, and may be given again
        several, ///< all the words up to the next flag
    };

    std::string name;
    Takes takes;
    std::string value; ///< how help shows its value
    std::string meaning;
};

struct Command {
    std::string name;
    std::string operands; ///< as help shows them
    std::size_t fewest_operands;
    std::size_t most_operands;
    std::string question;
    Names flags;
    std::vector<std::pair<std::string, std::string>> examples; ///< what for, and the command
    Request (*request)(const Arguments&); ///< null for `serve`, which answers many
};

std::span<const Command> commands();
/// Throws `InputError` if there is none.
const Command& command_named(const std::string& name);
std::span<const Flag> flags();
const Flag& flag_named(const std::string& name);
/// The words of a value that help shows as `shot|melee`. Any other has none.
Names choices_in(const std::string& shown);

} // namespace muster::cli
