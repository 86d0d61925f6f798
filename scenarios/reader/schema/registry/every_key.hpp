#pragma once

#include "scenarios/reader/schema/key_log.hpp"

namespace muster {

/// What each rule system's readers ask of its shipped catalogue, and of a line of a list.
KeyLog every_key();

} // namespace muster
