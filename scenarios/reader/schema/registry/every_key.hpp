#pragma once

#include "scenarios/reader/schema/key_log.hpp"

namespace muster {

/// What each rule system's readers ask of its shipped catalogue, and of a line of a list.
KeyLog every_key();

/// The key that marks a list's line as a whole profile.
const char* profile_key();

/// A key as the heading of a column: in title case, unless it is a system's abbreviation.
std::string key_in_print(const std::string& key);

} // namespace muster
