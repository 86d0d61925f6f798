#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/document/node.hpp"

namespace muster::app {

/// A command with its operands and options as they were given, before any of them is checked.
struct Invocation {
    struct Given {
        std::string option;
        std::vector<Node> values; ///< words or numbers. A flag has none
    };

    std::string command;
    Names operands;
    std::vector<Given> options;

    bool has(const std::string& option) const {
        return std::ranges::count(options, option, &Given::option) > 0;
    }
    /// Gives the option one more value, unless that is empty.
    void add(const std::string& option, const std::string& value);
    /// As a shell must be given it: "muster duel a b --battles 200".
    std::string text() const;
    /// As the body of `POST /api/runs`.
    Record record() const;
};

/// A word byte for byte, since it may be a path, or a number in digits.
std::string word_of(const Node& value);

} // namespace muster::app
