#pragma once

#include "sim/inputs/sources.hpp"

// Every result repeats its catalogue's `source`, so that is where a change by a setting is stated.
namespace muster {

/// Puts the settings that changed the catalogue at the head of its source, in place of any claim
/// that Muster set its prices.
void state_edits(Node& catalogue, const std::vector<Setting>& settings);

/// The source for a file that a study made, with any changes to the catalogue that it played.
std::string with_edits(const std::string& source, const std::vector<Setting>& settings);

} // namespace muster
