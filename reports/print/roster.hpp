#pragma once

#include "sim/studies/check.hpp"

// A list as a player takes it to the table.
namespace muster::report {

/// A page for each list, with a row for each unit.
std::string roster_html(const std::vector<CheckedFile>& lists);

/// Each list as text that reads back as that list, if it is saved at `path`.
std::string roster_text(const std::vector<CheckedFile>& lists, const std::filesystem::path& path);

} // namespace muster::report
