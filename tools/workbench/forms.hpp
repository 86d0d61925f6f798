#pragma once

#include "scenarios/reader/document/data.hpp"

namespace muster::workbench {

/// The fields of each command's form, from the declarations of its operands and options.
DataList forms_data();

} // namespace muster::workbench
