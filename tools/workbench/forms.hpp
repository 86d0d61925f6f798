#pragma once

#include "scenarios/reader/document/data.hpp"

namespace muster::workbench {

/// The fields of each command's form, from the command line's own table.
DataList forms_data();

} // namespace muster::workbench
