#include "reports/results/commander_range.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::report {
namespace {

std::string span_text(const CommanderRange& range, int decimals) {
    const double scale = std::pow(10.0, decimals);
    const auto text = [&](double value) { // adding zero turns a negative zero into a plain one
        return fmt::format("{:.{}f}", std::round(value * scale) / scale + 0.0, decimals);
    };
    const std::string low = text(range.low);
    const std::string high = text(range.high);
    return low == high ? low : low + (low.starts_with('-') ? " to " : "-") + high;
}

} // namespace

std::string percent_span(const std::optional<CommanderRange>& range) {
    return range ? span_text(range->scaled(100), 0) + "%" : "-";
}

std::string the_four(const Basis& basis) {
    return basis.practice_battles > 0 ? "the four practices" : "the four commanders";
}

std::string range_meaning(const Basis& basis) {
    return fmt::format("A commander range runs from the lowest to the highest result under four "
                       "commanders who learned the game{} separately, with the dice taken out. It "
                       "cannot show a habit that all four share.",
                       basis.practice_battles > 0 ? ", and practised," : "");
}

std::string amount_span(const std::optional<CommanderRange>& range) {
    return range ? span_text(*range, 1) : "-";
}

} // namespace muster::report
