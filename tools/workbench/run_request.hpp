#pragma once

#include "reports/run.hpp"
#include "tools/muster/invocation.hpp"
#include "tools/workbench/project.hpp"

// One command of the command line, as the workbench is asked it and as it runs it.
namespace muster::workbench {

/// Whether a request may have the command, or the flag. The others write files, or need a terminal.
bool is_served_command(const std::string& name);
bool is_served_flag(const std::string& name);

/// From the keys `command`, `operands` and `options`.
cli::Invocation read_invocation(Fields& fields);

/// What a run leaves.
struct RunOutput {
    std::string title;
    std::string answer; ///< its first sentences
    bool complete = true;
    Names notes;
    Names versions; ///< of the files that it read, as `Project::versions` gave them then
    std::map<std::string, std::string> results; ///< the bytes, by the name of the format
};

/// Throws all that the command line would refuse, without playing a battle.
void check_request(const cli::Invocation& call, const Project& project);

/// Whether it takes a moment, and so need not wait for the studies.
bool is_quick(const cli::Invocation& call);

/// `runner` has the most threads that it may use. The result is given in each of `formats`, and as
/// `toml` if it is an input file.
RunOutput run_request(const cli::Invocation& call, const Project& project, Runner::Options runner,
                      const Names& formats);

} // namespace muster::workbench
