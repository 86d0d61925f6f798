#pragma once

#include "tools/muster/arguments.hpp"
#include "tools/muster/program.hpp"

namespace muster::workbench {

/// Serves the workbench until the program is interrupted, and returns the exit code.
int serve(const cli::Arguments& arguments, const cli::Console& console);

} // namespace muster::workbench
