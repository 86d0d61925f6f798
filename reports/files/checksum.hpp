#pragma once

#include <string>
#include <string_view>

// How an input file that Muster wrote shows whether anyone has changed it since.
namespace muster {

/// TOML or a text list, with a last line of comment that holds its checksum.
std::string with_checksum(const std::string& text);

/// Whether the text has such a line anywhere, right or wrong.
bool has_checksum(std::string_view text);

/// Whether the text is just as `with_checksum` gave it.
bool matches_checksum(std::string_view text);

} // namespace muster
