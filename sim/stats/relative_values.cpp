#include "sim/stats/relative_values.hpp"

namespace muster {

std::vector<std::optional<RelativeValue>> relative_values(const ValueFit& fit,
                                                          const std::vector<PricedItem>& items,
                                                          double least_price,
                                                          std::int64_t verdicts) {
    std::vector<std::optional<RelativeValue>> values(items.size());
    std::vector<std::size_t> judged;
    std::vector<std::pair<double, const PricedItem*>> ratios;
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
        const std::size_t trimmed = (ratios.size() + 1) / 3;
        const auto middle = std::span{ratios}.subspan(trimmed, ratios.size() - 2 * trimmed);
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
