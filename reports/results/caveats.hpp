#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"

// What a reader must know so as not to take a score for more than it shows.
namespace muster::report {

/// Warns if the cheapest list costs over 5% less than the dearest.
void warn_of_unequal_points(Page& page, const Inputs& inputs);

/// "the cost of A from 400 to 424 points", for the lists whose cost differs from the inputs'.
/// Empty if none does.
std::string moved_costs_text(const Inputs& inputs, std::span<const int> points);
/// What follows from that.
constexpr const char* not_refilled =
    "No list is trimmed or refilled to its old cost, so a new price alone changes no fighting, "
    "unless it reorders a group of specials.";

/// Whether any battle lies behind a score. One that has none is 50%, with the widest interval.
inline bool is_measured(const Estimate& score) {
    return score.value != 0.5 || score.low > 0 || score.high < 1;
}
/// "53% (52-54)", or "not measured"
std::string score_text(const Estimate& score);

/// "Undecided: the run was stopped before it could `aim`.", or that its battles were too few to.
std::string undecided_sentence(const Basis& basis, const std::string& aim,
                               const FrontEnd& front_end);

/// What can be said of changes in score that were not detected, from their corrected intervals.
std::string undetected_sentence(const std::vector<Estimate>& changes);

} // namespace muster::report
