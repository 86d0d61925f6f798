#pragma once

#include "sim/stats/commander_range.hpp"

// The commander range, as pages show it.
namespace muster::report {

/// "52-57%", or "54%" if the sets agree. It is "-" if there is no range.
std::string percent_span(const std::optional<CommanderRange>& range);
/// The same for an amount: "4.1-4.6".
std::string amount_span(const std::optional<CommanderRange>& range);

/// What a commander range is, and what it leaves out.
constexpr const char* range_meaning =
    "A commander range runs from the lowest to the highest result under the commander's four sets "
    "of weights, which were trained apart, with the dice taken out. It cannot show a habit that "
    "all four share.";

} // namespace muster::report
