#pragma once

#include "sim/statistics/commander_range.hpp"

// Numbers as people read them. An estimate shows only the digits that its interval supports.
namespace muster::report {

/// "12,500"
std::string grouped(std::int64_t number);

/// "53%". A share that is not quite none or all is "<1%" or ">99%".
std::string percent(const Estimate& share);
/// "53% (52-54)"
std::string percent_range(const Estimate& share);

/// "4.2"
std::string amount(const Estimate& estimate);
/// "4.2 (4.1-4.3)"
std::string amount_range(const Estimate& estimate);
/// "+3.1 (+2.0 to +4.2)", after multiplying by `scale`.
std::string change_range(const Estimate& change, double scale = 1);

/// "4.2" for one decimal. A half is rounded away from zero, and no zero has a sign.
std::string to_decimals(double number, int decimals);

/// "52-57%", or "54%" if the sets agree. It is "-" if there is no range.
std::string percent_span(const std::optional<CommanderRange>& range);
/// The same for an amount: "4.1-4.6".
std::string amount_span(const std::optional<CommanderRange>& range);

/// "45-55%"
std::string band_text(Band band);

std::string capitalised(std::string text);

/// A bound on a difference of scores, rounded up: "4 percentage points".
std::string percentage_points(double difference);

} // namespace muster::report
