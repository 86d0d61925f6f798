#pragma once

#include "sim/interface/system.hpp"

#include <filesystem>

namespace muster {

/// Writes a small project for the user to edit, and returns its files' names. If any of them is
/// there already, it throws `InputError` and writes nothing.
Names write_starter_project(const std::filesystem::path& folder, const System& system);

} // namespace muster
