#pragma once

#include "reports/page.hpp"
#include "sim/inputs/inputs.hpp"

// What a reader must know so as not to take a score for more than it shows.
namespace muster::report {

/// Warns if the cheapest list costs over 5% less than the dearest.
void warn_of_unequal_points(Page& page, const Inputs& inputs);

/// "the cost of A from 400 to 424 points", for the lists whose cost differs from the inputs'.
/// Empty if none does.
std::string moved_costs_text(const Inputs& inputs, std::span<const int> points);
/// What follows from that.
constexpr const char* not_refilled =
    "No list is trimmed or refilled to its old cost, so a new price alone changes no fighting.";

/// What can be said of changes in score that were not detected, from their corrected intervals.
std::string undetected_sentence(const std::vector<Estimate>& changes);

} // namespace muster::report
