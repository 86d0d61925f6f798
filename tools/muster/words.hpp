#pragma once

#include "tools/app/commands.hpp"
#include "tools/app/invocation.hpp"

namespace muster::cli {

/// Sorts the words after the command into operands and options. Only this knows Program_options.
app::Invocation sorted_words(const app::Command& command, const Names& words);

} // namespace muster::cli
