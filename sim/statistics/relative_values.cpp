#include "sim/statistics/relative_values.hpp"

namespace muster {
namespace {

using Ratios = std::vector<std::pair<double, const PricedItem*>>;

/// The middle third of the sorted ratios. Of a few it is the median alone, so that one item at
/// least is typical. Of two medians, it is the nearer to the anchor's ratio.
std::span<const Ratios::value_type> middle_of(const Ratios& ratios) {
    constexpr std::size_t few = 8;
    const std::size_t count = ratios.size();
    if (count > few) return std::span{ratios}.subspan(count / 3, count - 2 * (count / 3));
    const auto off = [&](std::size_t at) { return std::abs(std::log(ratios[at].first)); };
    const std::size_t lower = (count - 1) / 2;
    return std::span{ratios}.subspan(off(lower) <= off(count / 2) ? lower : count / 2, 1);
}

} // namespace

std::vector<std::optional<RelativeValue>> relative_values(const ValueFit& fit,
                                                          const std::vector<PricedItem>& items,
                                                          double least_price,
                                                          std::int64_t verdicts) {
    std::vector<std::optional<RelativeValue>> values(items.size());
    std::vector<std::size_t> judged;
    Ratios ratios;
    bool any_priced = false;
    for (std::size_t at = 0; at < items.size(); ++at) {
        const PricedItem& item = items[at];
        const FittedValue fitted = fit.value_of(item.composition);
        const bool priced = fitted.status == FittedValue::Status::priced;
        if (!priced && !item.is_anchor) continue;
        any_priced |= priced;
        judged.push_back(at);
        if (item.price >= least_price && fitted.fair->value > 0)
            ratios.emplace_back(fitted.fair->value / item.price, &item);
    }
    if (!any_priced) return values;

    ValueFit::Combination typical{1};
    if (ratios.size() >= 3) {
        std::ranges::sort(ratios);
        const auto middle = middle_of(ratios);
        double prices = 0;
        for (const auto& entry : middle) prices += entry.second->price;
        typical = {};
        for (const auto& entry : middle)
            typical.add(fit.combination_of(entry.second->composition), 1 / prices);
    }
    for (const std::size_t at : judged) {
        const PricedItem& item = items[at];
        ValueFit::Combination excess = fit.combination_of(item.composition);
        const double worth = excess.value / typical.value;
        if (ratios.size() >= 3) excess.add(typical, -worth);
        const auto interval = [&](std::int64_t count) {
            const double half_width =
                fit.quantile(item.composition, count) * fit.standard_error(excess) / typical.value;
            return Estimate{worth, worth - half_width, worth + half_width};
        };
        values[at] = RelativeValue{interval(1), interval(verdicts)};
    }
    return values;
}

} // namespace muster
