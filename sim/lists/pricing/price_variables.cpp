#include "sim/lists/pricing/price_variables.hpp"

namespace muster {

/// The parts come first, so that a special takes the blame before the one troop that pays for it.
PriceVariables::PriceVariables(const Inputs& inputs, const ListSpace& space, const HeldPrices& held)
    : inputs_(inputs), space_(space), held_(held) {
    const Catalogue& catalogue = space.catalogue();
    std::set<int> troops;
    std::set<int> options;
    for (const ListSpace::Choices& faction : space.factions()) {
        troops.insert(faction.troops.begin(), faction.troops.end());
        for (const int form : faction.forms)
            options.insert(space[form].options.begin(), space[form].options.end());
    }
    for (int part = 0; part < std::ssize(catalogue.parts); ++part) {
        const auto pays = [&](int troop) {
            const UnitType& unit = space[troop].unit;
            return follows(troop) && !catalogue.is_own_part(unit) &&
                   std::ranges::count(unit.parts, part) > 0;
        };
        const bool is_special = part >= catalogue.part_of_special(0);
        if (options.contains(part) || (is_special && std::ranges::any_of(troops, pays)))
            add_part(part, options.contains(part));
    }
    for (const int troop : troops) {
        if (is_held(troop)) continue;
        const UnitType& unit = space[troop].unit;
        troops_[items_.size()] = troop;
        Item& item = items_.emplace_back(Item{item_of(unit), catalogue.stated_price(unit)});
        item.paid = transformed(space.forms().all(),
                                [&](const UnitForm& form) { return form.troop == troop ? 1 : 0; });
    }
}

/// A benefit never becomes a refund, nor a drawback a cost.
void PriceVariables::add_part(int part, bool is_option) {
    const PricedPart& priced = space_.catalogue().parts[part];
    if (priced.baseline || held_.contains(priced.item)) return;
    Item item{priced.item, priced.points, std::min(priced.points, is_option ? 0 : 1)};
    if (priced.points < 0) item = {priced.item, priced.points, priced.least_points, 0};
    item.paid = paid_by_forms([&](const UnitType& unit) {
        return static_cast<int>(std::ranges::count(unit.parts, part));
    });
    items_.push_back(std::move(item));
}

void PriceVariables::add_surcharge(const Surcharge& surcharge) {
    Item item{.key = surcharge.item(), .least = 0, .fixed = true};
    item.paid = paid_by_forms([&](const UnitType& unit) {
        return surcharge.is_paid_by(space_.catalogue().items_of(unit)) ? 1 : 0;
    });
    items_.push_back(std::move(item));
}

/// A held troop is given its own price, if a part of it moves.
bool PriceVariables::follows(int troop) const {
    const UnitType& unit = space_[troop].unit;
    return follows_its_parts(inputs_, unit) &&
           (!is_held(troop) || space_.catalogue().is_own_part(unit));
}

std::vector<int>
PriceVariables::paid_by_forms(const std::function<int(const UnitType&)>& count) const {
    return transformed(space_.forms().all(), [&](const UnitForm& form) {
        return count(form.unit) - (follows(form.troop) ? 0 : count(space_[form.troop].unit));
    });
}

bool PriceVariables::are_small(const PriceMoves& moves) const {
    return std::ranges::equal(moves, items_, [](int move, const Item& item) {
        return std::abs(move) <= item.small_move();
    });
}

std::vector<int> PriceVariables::costs(const PriceMoves& moves) const {
    std::vector<int> all = costs_of(space_);
    for (std::size_t item = 0; item < moves.size(); ++item) {
        for (std::size_t form = 0; moves[item] != 0 && form < all.size(); ++form)
            all[form] += moves[item] * items_[item].paid[form];
    }
    return all;
}

PriceChange PriceVariables::change_of(std::size_t item, const PriceMoves& moves) const {
    const Item& own = items_[item];
    const auto troop = troops_.find(item);
    if (troop == troops_.end() || space_.catalogue().is_own_part(space_[troop->second].unit))
        return {own.key, own.current, own.current + moves[item]};
    return {own.key, own.current, costs(moves)[troop->second]};
}

std::vector<Setting> PriceVariables::settings(const PriceMoves& moves) const {
    std::vector<Setting> all;
    for (std::size_t item = 0; item < moves.size(); ++item) {
        if (moves[item] != 0)
            all.push_back(price_setting(items_[item].key, change_of(item, moves).suggested));
    }
    if (!holds_troops()) return all;
    const Inputs moved = inputs_.without_lists().with(all);
    for (int troop = 0; troop < std::ssize(moved.catalogue->troops); ++troop) {
        const UnitType& unit = space_[troop].unit;
        if (!follows(troop) && is_held(troop) &&
            moved.catalogue->troops[troop].points != unit.points)
            all.push_back(price_setting(item_of(unit), unit.points));
    }
    return all;
}

} // namespace muster
