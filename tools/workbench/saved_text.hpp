#pragma once

#include "tools/workbench/project.hpp"

// What the text of a file that is about to be saved means for the files that are there.
namespace muster::workbench {

/// A study's answer, for that file. A list or a commander takes the file's name as its own.
std::string answer_named_for(const std::string& file, const std::string& toml);

/// Refuses a text that builds on the very file that it would replace.
void require_independent(const std::string& file, const std::string& toml, const Project& project);

/// In sentences for the user, what the file has that the new text does not. None unless it is TOML.
Names losses_in_replacing(const std::string& file, std::string_view old, std::string_view fresh);

} // namespace muster::workbench
