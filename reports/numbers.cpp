#include "reports/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::report {
namespace {

/// An estimate rounded so that the last digit is the first that its interval's width reaches.
/// The ends are rounded outward.
struct Rounded {
    Rounded(const Estimate& estimate, double scale, int most_decimals) {
        const double width = std::max((estimate.high - estimate.low) * scale, 1e-9);
        decimals = std::clamp(-static_cast<int>(std::floor(std::log10(width))), 0, most_decimals);
        step = std::pow(10.0, -decimals);
        // Adding zero turns a negative zero into a plain one.
        // A half goes to the even digit, so that two scores that make 100 still do.
        value = std::nearbyint(std::round(estimate.value * scale / step * 1e6) / 1e6) * step + 0.0;
        low = std::floor(estimate.low * scale / step + 1e-9) * step + 0.0;
        high = std::ceil(estimate.high * scale / step - 1e-9) * step + 0.0;
    }

    std::string text(double number) const { return fmt::format("{:.{}f}", number, decimals); }
    std::string signed_text(double number) const {
        return number == 0 ? text(0) : fmt::format("{:+.{}f}", number, decimals);
    }
    std::string range() const {
        return " (" + text(low) + (low < 0 ? " to " : "-") + text(high) + ")";
    }

    int decimals;
    double step;
    double value;
    double low;
    double high;
};

std::string span_text(const CommanderRange& range, int decimals) {
    const std::string low = to_decimals(range.low, decimals);
    const std::string high = to_decimals(range.high, decimals);
    return low == high ? low : low + (low.starts_with('-') ? " to " : "-") + high;
}

} // namespace

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        digits.insert(at, ",");
    return digits;
}

std::string percent(const Estimate& share) {
    const Rounded shown{share, 100, 3};
    if (shown.value < shown.step / 2 && share.value > 0) return "<" + shown.text(shown.step) + "%";
    if (shown.value > 100 - shown.step / 2 && share.value < 1)
        return ">" + shown.text(100 - shown.step) + "%";
    return shown.text(shown.value) + "%";
}

std::string percent_range(const Estimate& share) {
    return percent(share) + Rounded{share, 100, 3}.range();
}

std::string amount(const Estimate& estimate) {
    const Rounded shown{estimate, 1, 2};
    if (estimate.value == 0) return "0";
    if (shown.value == 0 && estimate.value > 0) return "<" + shown.text(shown.step);
    return shown.text(shown.value);
}

std::string amount_range(const Estimate& estimate) {
    return amount(estimate) + Rounded{estimate, 1, 2}.range();
}

std::string change_range(const Estimate& change, double scale) {
    if (change.low == 0 && change.high == 0) return "0 (exactly)";
    const Rounded shown{change, scale, 2};
    return fmt::format("{} ({} to {})", shown.signed_text(shown.value),
                       shown.signed_text(shown.low), shown.signed_text(shown.high));
}

std::string to_decimals(double number, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return fmt::format("{:.{}f}", std::round(number * scale) / scale + 0.0, decimals);
}

std::string percent_span(const std::optional<CommanderRange>& range) {
    return range ? span_text(range->scaled(100), 0) + "%" : "-";
}

std::string amount_span(const std::optional<CommanderRange>& range) {
    return range ? span_text(*range, 1) : "-";
}

std::string band_text(Band band) {
    return fmt::format("{:g}-{:g}%", 100 * band.low, 100 * band.high);
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string percentage_points(double difference) {
    const double points = std::max(std::ceil(100 * difference - 1e-9), 1.0);
    return fmt::format("{:.0f} percentage point{}", points, points == 1 ? "" : "s");
}

} // namespace muster::report
