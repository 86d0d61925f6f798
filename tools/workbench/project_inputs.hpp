#pragma once

#include "tools/workbench/project.hpp"

namespace muster::workbench {

/// The project's inputs and the shipped ones, each with its name and its kind. A file that cannot
/// be read is of the kind `unread`, and has its problems. A catalogue's own tables are left out.
DataList inputs_data(const Project& project);

} // namespace muster::workbench
