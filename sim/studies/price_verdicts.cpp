#include "sim/studies/price_verdicts.hpp"

#include "sim/inputs/prices.hpp"

namespace muster {
namespace {

ConditionKind kind_changed_by(const Setting& setting) {
    if (setting.input == Setting::Input::commander) return ConditionKind::commanders;
    return setting.input == Setting::Input::scenario ? ConditionKind::scenarios
                                                     : ConditionKind::other;
}

/// A price is 0 only if taking the item for free gains nothing, and becomes a refund only if it is
/// shown to do harm.
int whole_price(const Price& price, bool with_all) {
    const Estimate& fair = *price.fitted.fair;
    const int whole = nearest_price(with_all ? price.rounded : fair.value, price.least);
    if (whole == 0 && fair.value > fair.half_width() / z_for()) return 1;
    return whole < 0 && price.current >= 0 && fair.high >= 0 ? 0 : whole;
}

/// So many are wrong that the catalogue as a whole needs new prices.
bool are_many(std::ptrdiff_t wrong, std::ptrdiff_t all) { return wrong >= 3 && 5 * wrong >= all; }

} // namespace

std::optional<Firmness> Price::overall_firmness() const {
    std::optional<Firmness> worst;
    for (const auto& [kind, answer] : firmness) worst = std::max(worst.value_or(answer), answer);
    return worst;
}

std::optional<CommanderRange> Price::range_about(double worth) const {
    std::optional<CommanderRange> range = fitted.range;
    if (!range) return range;
    range->low += worth - fitted.fair->value;
    range->high += worth - fitted.fair->value;
    return range;
}

Estimate corrected(const Estimate& worth, std::int64_t verdicts) {
    const double margin = worth.half_width() * z_for(verdicts) / z_for();
    return {worth.value, worth.value - margin, worth.value + margin};
}

bool is_out_of_line(const Estimate& worth, int price, std::int64_t verdicts) {
    const double allowed = 0.5 + 0.01 * std::abs(price);
    const Estimate sure = corrected(worth, verdicts);
    return sure.low > (price == 0 ? 0 : price + allowed) || sure.high < price - allowed;
}

/// Nothing moves unless some price is shown to be wrong. Then the doubtful ones move with it, so
/// that another run does not find them wrong by chance.
void judge_prices(const std::vector<Price*>& prices, bool anchor_is_odd) {
    for (Price* price : prices) {
        price->suggested = price->current;
        if (!price->relative) continue;
        const double worth = price->relative->value;
        price->mispriced = is_out_of_line(*price->relative, price->current, std::ssize(prices)) &&
                           sets_agree(price->range_about(worth), worth, 1.0 * price->current) &&
                           (anchor_is_odd || whole_price(*price, false) != price->current);
    }
    const auto wrong = std::ranges::count_if(prices, &Price::mispriced);
    // An odd anchor keeps its price all the same, so the others must move to meet it.
    const bool all = anchor_is_odd || are_many(wrong, std::ssize(prices));
    for (Price* price : prices) {
        if (price->replaced && !price->mispriced && !anchor_is_odd) continue;
        if (all || price->mispriced ||
            (wrong > 0 && is_out_of_line(*price->fitted.fair, price->current, 1)))
            price->suggested = whole_price(*price, all);
    }
}

Condition condition_of(const Variant& variant) {
    const auto kinds = transformed(variant, kind_changed_by);
    const bool one_kind = std::ranges::count(kinds, kinds.front()) == std::ssize(kinds);
    const bool one_file = variant.size() == 1 && variant[0].keys.empty() && !variant[0].side;
    return {text_of(variant), one_kind ? kinds.front() : ConditionKind::other,
            one_file ? variant[0].written : text_of(variant)};
}

void judge_firmness(PriceStudy& study) {
    const std::int64_t verdicts =
        std::ssize(study.conditions) * (std::ssize(study.parts) + std::ssize(study.troops));
    for (std::vector<Price>* prices : {&study.parts, &study.troops}) {
        for (Price& price : *prices) {
            const std::optional<Estimate>& fair = price.fitted.fair;
            if (!fair || price.fitted.status == FittedValue::Status::held) continue;
            const double allowed = std::max(std::abs(fair->value), study.anchor_points / 2.0) / 10;
            for (std::size_t at = 0; at < study.conditions.size(); ++at) {
                const std::optional<Estimate>& there = price.elsewhere[at];
                Firmness& worst = price.firmness[study.conditions[at].kind];
                worst = std::max(worst, there ? firmness_of(*fair, *there, allowed, verdicts)
                                              : Firmness::undecided);
            }
        }
    }
}

void rank_prices(PriceStudy& study) {
    const auto worth = [&](const Price& price) {
        return price.relative ? study.worth_of(price).value : price.current;
    };
    const auto ratio = [](double a, double b) {
        return std::abs(std::log(std::max(a, 1.0) / std::max(b, 1.0)));
    };
    std::ranges::stable_sort(study.parts, std::greater{}, [&](const Price& price) {
        return std::pair{price.mispriced, std::abs(worth(price) - price.current)};
    });
    std::ranges::stable_sort(study.troops, std::greater{}, [&](const Price& price) {
        return std::pair{price.mispriced, ratio(worth(price), price.current)};
    });
    for (int at = 0; at < std::ssize(study.troops); ++at) {
        const Price& troop = study.troops[at];
        const bool was_held =
            !study.held.empty() && troop.fitted.status == FittedValue::Status::held;
        if (troop.formula && troop.fitted.usable() && !was_held &&
            firmness_of(*troop.formula, *troop.fitted.fair, 0.5, std::ssize(study.troops)) ==
                Firmness::depends) {
            study.formula_misses.push_back(at);
        }
    }
    std::ranges::stable_sort(study.formula_misses, std::greater{}, [&](int at) {
        return ratio(study.troops[at].formula->value, study.troops[at].fitted.fair->value);
    });
}

} // namespace muster
