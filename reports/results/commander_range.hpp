#pragma once

#include "sim/statistics/commander_range.hpp"
#include "sim/statistics/sampling.hpp"

// The commander range, as pages show it.
namespace muster::report {

/// "52-57%", or "54%" if the sets agree. It is "-" if there is no range.
std::string percent_span(const std::optional<CommanderRange>& range);
/// The same for an amount: "4.1-4.6".
std::string amount_span(const std::optional<CommanderRange>& range);

/// "the four practices", or "the four commanders" if none practised
std::string the_four(const Basis& basis);

/// What a commander range is, and what it leaves out.
std::string range_meaning(const Basis& basis);

} // namespace muster::report
