#pragma once

#include "reports/run.hpp"
#include "tools/muster/arguments.hpp"

// The files that a command writes, and the form that its result takes.
namespace muster::cli {

using report::Format;

/// The one that `--format` names, or else the one of `--output`'s extension.
Format format_of(const Arguments& arguments);

/// The bytes to print, or to save under `--output`.
std::string rendered(const report::Response& response, Format format, const Arguments& arguments);

/// Refuses an output that cannot be written, or that would replace an input or another output.
void check_outputs(const Arguments& arguments, const Documents& documents);

} // namespace muster::cli
