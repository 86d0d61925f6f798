#pragma once

#include "scenarios/reader/formats/grid.hpp"

namespace muster {

/// Takes a first line such as `sep=;` off the text, and returns the separator that it names.
std::optional<char> take_separator(std::string_view& text);

/// The text's cells under this separator. What is wrong with them is kept as the grid's fault,
/// because another separator may be the right one.
CellGrid read_csv(std::string_view text, const Place& file, char separator);

} // namespace muster
