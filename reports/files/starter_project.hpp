#pragma once

#include "sim/systems/system.hpp"

#include <filesystem>

namespace muster {

struct StarterProject {
    Names files; ///< in its folder
    std::string catalogue;
    Names lists;
    std::string scenario;
};

/// Writes a small project for the user to edit, with its catalogue and lists in one workbook or in
/// TOML and CSV. If any of its files is there already and may not be replaced, it writes nothing,
/// and throws `InputError` as a bad request.
StarterProject write_starter_project(const std::filesystem::path& folder, const System& system,
                                     bool as_workbook, bool replace = false);

} // namespace muster
