#pragma once

#include "tools/app/commands.hpp"

namespace muster::cli {

inline constexpr const char* about_lists =
    "A list is a .toml or .csv file, a shipped name (see 'muster list'), or typed in place: "
    "'8 orc-line, 2 orc-rifles'. Parts may be added to a troop: orc-line+veteran+heroic.";

std::string program_help();
std::string command_help(const app::Command& command);
/// muster(1), in roff.
std::string manual_page();
/// A script for bash to source.
std::string bash_completion();

} // namespace muster::cli
