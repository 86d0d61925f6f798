#pragma once

#include "scenarios/reader/schema/key_log.hpp"
#include <string_view>

namespace muster {

/// What a rule system's readers ask of its shipped catalogue, and of a line of a list. With no
/// name, it is what all the systems' ask.
KeyLog every_key(std::string_view system = {});

/// The key that marks a list's line as a whole profile.
const char* profile_key();

/// A key as the heading of a column: in title case, unless it is a system's abbreviation.
std::string key_in_print(const std::string& key);

} // namespace muster
