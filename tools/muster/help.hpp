#pragma once

#include "tools/muster/commands.hpp"

namespace muster::cli {

std::string program_help();
std::string command_help(const Command& command);

} // namespace muster::cli
