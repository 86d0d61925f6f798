#pragma once

#include "tools/app/request.hpp"
#include "tools/muster/program.hpp"

namespace muster::cli {

/// Serves the workbench until the program is interrupted, and returns the exit code.
int serve(const app::Request& request, int threads, const Console& console);

} // namespace muster::cli
