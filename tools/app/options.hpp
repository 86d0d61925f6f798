#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <span>

// Each option is declared once. The command line, the help, the routes and the forms are all made
// from these declarations, and `Request` checks every value by them.
namespace muster::app {

/// What a name stands for, so that a form or a shell can offer some.
enum class Subject : std::uint8_t {
    none,
    list,
    troop,
    catalogue,
    scenario,
    commander,
    faction,
    key,
    games,
    topic,
};

/// Who may give an option, or a command. Each takes in those before it.
enum class Reach : std::uint8_t {
    terminal, ///< it writes files, or needs a terminal
    routes,
    forms,
};

struct ValueType {
    enum class Kind : std::uint8_t {
        flag,
        text,
        names, ///< with commas between them, unless the whole names a file
        whole,
        real,
        choice,
        band,    ///< two percentages
        lengths, ///< numbers and ranges, with commas
        setting,
        axis,
        limit,  ///< of a list: NAME=N or NAME=N%
        states, ///< of a unit: NAME or NAME=N, with commas
    };

    Kind kind = Kind::flag;
    Subject subject = Subject::none;
    Limits limits{};
    Names choices;
};

struct Option {
    enum class Takes : std::uint8_t {
        one,     ///< one value, once, or none if it is a flag
        repeats, ///< one value each time, and may be given again
        several, ///< all the words up to the next option
    };

    std::string name;
    std::string shown; ///< how help shows its value
    ValueType type;
    std::string meaning;
    Takes takes = Takes::one;
    Reach reach = Reach::forms;
    /// It is part of the question, which a checkpoint must share, and not of how sure the answer
    /// is.
    bool asks = false;
    std::string excludes; ///< an option that may not be given with it
    std::string only_for; ///< the choice of the first operand that it applies to, if only one
    std::string example;  ///< for an empty field of a form
    std::string hint;     ///< what a form says of it, in place of its meaning

    bool is_flag() const { return type.kind == ValueType::Kind::flag; }
    /// Its meaning, with whatever it is only for.
    std::string help() const;
};

std::span<const Option> options();
const Option& option_named(const std::string& name);

} // namespace muster::app
