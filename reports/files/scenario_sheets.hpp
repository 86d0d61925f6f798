#pragma once

#include "reports/files/workbook_writer.hpp"
#include "scenarios/reader/document/node.hpp"

// A scenario as the sheet that would be read as it. The tree's shape alone gives the layout.
namespace muster {

OutputSheet scenario_sheet(const Node& scenario);

/// The dotted key of the first value that two scenarios do not share, if there is one. Notes and
/// the order of keys do not count, and a name is the same as a list of that one name.
std::optional<std::string> first_difference(const Node& scenario, const Node& other);

} // namespace muster
