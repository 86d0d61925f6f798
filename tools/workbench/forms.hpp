#pragma once

#include "scenarios/reader/schema/fields.hpp"
#include "tools/app/invocation.hpp"

namespace muster::workbench {

/// The fields of each command's form, from the declarations of its operands and options.
DataList forms_data();

/// A form as it was filled in, from the keys `command`, `operands` and `options`.
app::Invocation read_invocation(Fields& fields);

} // namespace muster::workbench
