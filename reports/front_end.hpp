#pragma once

#include "sim/statistics/sampling.hpp"

namespace muster::report {

/// A request that a page suggests to its reader. The lists of its inputs are its operands.
struct Suggestion {
    std::string command;
    InputNames inputs;
    Sampling sampling;
    Names hold;                  ///< the prices that stay
    std::optional<Count> battle; ///< to replay
    std::optional<int> best_of;  ///< if it is not the usual
};

/// How the reader of a page asks for things. Pages and errors speak of requests and their options,
/// and only the front end knows what its users must type for them.
class FrontEnd {
public:
    virtual ~FrontEnd() = default;

    /// The name of a request's option, such as `battles`, as the user gives it.
    virtual std::string option(const std::string& name) const = 0;
    /// What the user must give to make this request.
    virtual std::string command(const Suggestion& request) const = 0;
    /// The same, for its result as a page.
    virtual std::string page_command(const Suggestion& request) const { return command(request); }
    /// The request as data that a page can hand back to its front end. Empty if it takes none.
    virtual Record request_data(const Suggestion& /*request*/) const { return {}; }

    /// The problem's place, its message, and the options that would mend it.
    std::string text_of(const Problem& problem) const {
        Names options;
        for (const std::string& name : problem.options) options.push_back(option(name));
        return problem.text() + (options.empty() ? "" : " with " + listed(options, "or"));
    }
};

} // namespace muster::report
