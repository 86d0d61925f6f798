#include "sim/lists/pricing/priced_items.hpp"

namespace muster {

PricedItems::PricedItems(const Inputs& inputs, Kind kind, const UnitType& anchor,
                         const HeldPrices& held)
    : inputs_(&inputs), kind_(kind), priced_(inputs.without_lists()) {
    if (kind == Kind::parts) {
        for (const PricedPart& part : inputs.catalogue->parts)
            add_item(part.item, part.points, part.baseline || held.contains(part.item));
    } else {
        for (const UnitType& troop : inputs.catalogue->troops) {
            troop_places_.emplace(troop.name, keys_.size());
            add_item(item_of(troop), troop.points, held.contains(item_of(troop)));
        }
        if (troop_places_.emplace(anchor.name, keys_.size()).second)
            add_item("", anchor.points, false);
    }
    model_.anchor = composition_of(anchor);
    values_ = current_;
}

void PricedItems::add_item(const std::string& key, int points, bool held) {
    keys_.push_back(key);
    current_.push_back(points);
    model_.held.push_back(held);
}

Composition PricedItems::composition_of(const UnitType& unit) const {
    const Catalogue& catalogue = *inputs_->catalogue;
    if (kind_ == Kind::parts) {
        const int surcharges =
            catalogue.surcharges.empty() ? 0 : catalogue.surcharges_on(catalogue.items_of(unit));
        return {unit.parts, 1.0 * unit.adjustment + surcharges};
    }
    if (const auto found = troop_places_.find(unit.name); found != troop_places_.end())
        return {{found->second}};
    // A leader, or a troop with an option that its faction requires.
    return {{*unit.base}, 1.0 * unit.points - priced_.catalogue->troops[*unit.base].points};
}

std::vector<Setting> PricedItems::settings_for(const Vector& values) const {
    std::vector<Setting> settings;
    Vector prices;
    for (int item = 0; item < std::ssize(keys_); ++item) {
        const int least = kind_ == Kind::parts ? inputs_->catalogue->parts[item].least_points : 1;
        const int price = nearest_price(values[item], least);
        prices.push_back(price);
        if (price != current_[item]) settings.push_back(price_setting(keys_[item], price));
    }
    // A named troop whose parts come to nothing must still cost a point.
    for (const UnitType& troop : inputs_->catalogue->troops) {
        const double cost = composition_of(troop).cost(prices);
        if (cost >= 1) continue;
        const double own =
            inputs_->catalogue->is_own_part(troop) ? prices[troop.parts.front()] - cost : 0;
        settings.push_back(price_setting(item_of(troop), static_cast<int>(own) + 1));
    }
    return settings;
}

void PricedItems::set_values(const Vector& values) {
    values_ = values;
    priced_ = inputs_->without_lists().with(settings_for(values));
}

RandomMatchups PricedItems::matchups(Generator generator) const {
    constexpr int invented = 512; // for each batch of match-ups
    return RandomMatchups{priced_, kind_ == Kind::parts ? invented : 0, generator,
                          [&](const UnitType& unit) { return composition_of(unit).cost(values_); }};
}

std::vector<UnitCount> PricedItems::enter(const Army& army) {
    return transformed(army.lines, [&](const Line& line) {
        const auto [entry, fresh] =
            compositions_.try_emplace(line.unit.hash, model_.compositions.size());
        if (fresh) model_.compositions.push_back(composition_of(line.unit));
        return UnitCount{entry->second, line.count};
    });
}

} // namespace muster
