#pragma once

#include "reports/files/workbook_writer.hpp"
#include "sim/systems/system.hpp"

namespace muster {

/// The whole catalogue as an .xlsx file that depends on no other, with its scenarios and `more`
/// sheets after its tables. It is read back first, and `InputError` is thrown if it would not mean
/// the same.
std::string catalogue_workbook(const System& system, const Node& document,
                               const Catalogue& catalogue, const std::vector<Node>& scenarios = {},
                               const std::vector<OutputSheet>& more = {});

} // namespace muster
