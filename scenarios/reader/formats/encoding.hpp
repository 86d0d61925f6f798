#pragma once

#include "scenarios/reader/document/problems.hpp"

#include <string_view>

namespace muster {

/// A file's text as UTF-8 with plain line ends, from UTF-8, Windows-1252, or UTF-16 with a
/// byte-order mark. Refuses binary files.
std::string decode(std::string_view bytes, const Place& file);

} // namespace muster
