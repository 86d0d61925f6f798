#pragma once

#include "tools/app/invocation.hpp"
#include "tools/app/task.hpp"
#include "tools/workbench/project.hpp"

// One command, as the workbench is asked it and as it runs it.
namespace muster::workbench {

/// From the keys `command`, `operands` and `options`.
app::Invocation read_invocation(Fields& fields);

/// What a run leaves.
struct RunOutput {
    std::string title;
    std::string answer; ///< its first sentences
    bool complete = true;
    std::map<std::string, std::string> results; ///< the bytes, by the name of the format
};

/// Whether it takes a moment, and so need not wait for the studies.
bool is_quick(const app::Invocation& call);

/// `runner` has the most threads that it may use. The result is given in each of `formats` that it
/// has.
RunOutput run_task(const app::Task& task, Runner::Options runner, const Names& formats,
                   const app::Note& note);

} // namespace muster::workbench
