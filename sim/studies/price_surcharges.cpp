#include "sim/studies/price_surcharges.hpp"

#include "sim/statistics/interactions.hpp"
#include "sim/studies/price_verdicts.hpp"

namespace muster {
namespace {

constexpr int most_new_surcharges = 8;

} // namespace

void PartBattles::add(const ValueModel& model, const Valuation& valuation,
                      const std::function<std::vector<int>(const Composition&)>& parts_of) {
    const auto first = static_cast<int>(units.size());
    std::ranges::transform(model.compositions, std::back_inserter(units), parts_of);
    for (Observation observation : valuation.observations) {
        for (std::vector<UnitCount>& list : observation.lists) {
            for (UnitCount& line : list) line.composition += first;
        }
        observations.push_back(std::move(observation));
    }
}

std::vector<Price> price_surcharges(const Catalogue& catalogue, const HeldPrices& held,
                                    const Vector& part_prices, const PartBattles& battles) {
    if (battles.units.empty()) return {};
    const double unit_cost = std::max(mean_price(catalogue), 1.0);
    // Only the surcharges are items of this model.
    ValueModel model{.anchor = {{}, unit_cost}, .slope = battles.slope};
    for (const std::vector<int>& parts : battles.units)
        model.compositions.push_back({{}, Composition{parts}.cost(part_prices)});
    Vector values;
    const auto add_item = [&](const Surcharge& surcharge) {
        for (std::size_t unit = 0; unit < battles.units.size(); ++unit) {
            const auto has = [&](int part) {
                return std::ranges::count(battles.units[unit], part) > 0;
            };
            if (std::ranges::all_of(surcharge.parts, has))
                model.compositions[unit].items.push_back(static_cast<int>(values.size()));
        }
        model.held.push_back(held.contains(surcharge.item()));
        values.push_back(surcharge.points);
    };
    std::vector<Surcharge> surcharges = catalogue.surcharges;
    std::ranges::for_each(surcharges, add_item);
    const auto allows = [&](PartPair pair) { return may_surcharge(catalogue, pair, held); };
    for (const FittedPair& pair :
         find_interactions(model, battles.observations, values,
                           {battles.units, allows, most_new_surcharges, unit_cost}))
        add_item(surcharges.emplace_back(surcharge_for(catalogue, pair.parts)));
    if (surcharges.empty()) return {};

    const ValueFit fit{model, battles.observations, values};
    std::vector<Price> prices;
    for (int item = 0; const Surcharge& each : surcharges) {
        Price price{each.item(), each.points, fit.value_of({{item++}})};
        price.pair = each;
        price.proposed = prices.size() >= catalogue.surcharges.size();
        if (const std::optional<Estimate>& fair = price.fitted.fair;
            price.fitted.status == FittedValue::Status::priced) {
            const double reach = fair->half_width() *
                                 z_for(std::ssize(surcharges) + std::ssize(part_prices)) / z_for();
            price.relative = {*fair, {fair->value, fair->value - reach, fair->value + reach}};
        }
        judge_price(price, false, std::min(each.points, 0));
        prices.push_back(std::move(price));
    }
    return prices;
}

} // namespace muster
