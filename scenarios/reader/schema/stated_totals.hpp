#pragma once

#include "scenarios/reader/schema/army.hpp"

namespace muster {

/// Reports the remarks on the list's lines, and each stated total that is not the real one.
void check_stated_totals(const Army& army, const Node& list, Problems& problems);

/// A warning, if the points that a sheet's line states for each unit look like those of them all.
/// `usual` is what one would cost without them.
std::optional<std::string> line_total_slip(const Line& line, int usual);

} // namespace muster
