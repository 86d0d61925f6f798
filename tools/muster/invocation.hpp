#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/document/text.hpp"

namespace muster::cli {

/// A command with its operands and flags, before any of them is checked.
struct Invocation {
    struct Option {
        std::string flag;
        Names values; ///< none for a flag that takes nothing
    };

    std::string command;
    Names operands;
    std::vector<Option> options;

    /// Adds the flag once more, unless the value is empty.
    void add(const std::string& flag, const std::string& value);
    /// As a shell must be given it: "muster duel a b --battles 200".
    std::string text() const;
    /// As the body of `POST /api/runs`.
    Record record() const;
};

} // namespace muster::cli
