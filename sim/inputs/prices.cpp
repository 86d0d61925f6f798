#include "sim/inputs/prices.hpp"

namespace muster {
namespace {

/// The table and the entry, or only the table of an item that is alone in it. A table's name has no
/// dot, but an entry's may have.
Names keys_of(const std::string& item) {
    const std::size_t dot = item.find('.');
    if (dot == std::string::npos) return {item};
    return {item.substr(0, dot), item.substr(dot + 1)};
}

const Node* entry_of(const Inputs& inputs, const std::string& item) {
    return inputs.sources.catalogue.find_path(keys_of(item));
}

Names all_items(const Catalogue& catalogue) {
    Names items = transformed(catalogue.troops, item_of);
    for (const PricedPart& part : catalogue.parts) {
        if (!is_troop_item(part.item)) items.push_back(part.item);
    }
    std::ranges::transform(catalogue.surcharges, std::back_inserter(items), &Surcharge::item);
    return items;
}

/// A price that the catalogue states again is its own, though the entry is its parent's.
bool is_inherited(const Inputs& inputs, const std::string& item) {
    const Node* entry = entry_of(inputs, item);
    const Node* points = entry != nullptr ? entry->find("points") : nullptr;
    return entry != nullptr && (points != nullptr ? points : entry)->inherited;
}

Names items_of(const Catalogue& catalogue, const Faction& faction) {
    Names items;
    for (const int troop : faction.troops) {
        items.push_back(item_of(catalogue.troops[troop]));
        std::ranges::copy(catalogue.items_of(catalogue.troops[troop]), std::back_inserter(items));
    }
    for (const int option : catalogue.all_options_of(faction)) {
        if (const std::optional<int> part = catalogue.part_of_option(option))
            items.push_back(catalogue.parts[*part].item);
    }
    for (const Surcharge& surcharge : catalogue.surcharges) {
        if (surcharge.is_paid_by(items)) items.push_back(surcharge.item());
    }
    return items;
}

/// All that has the name. `factions.NAME` and `races.NAME` tell namesakes apart.
Names items_named(const Inputs& inputs, const std::string& name) {
    const Catalogue& catalogue = *inputs.catalogue;
    const std::string id = fold(name);
    Names items = all_items(catalogue);
    std::erase_if(items, [&](const std::string& item) {
        if (id == "inherited") return !is_inherited(inputs, item);
        return fold(item) != id && fold(keys_of(item).back()) != id;
    });
    if (const Faction* faction =
            catalogue.find_faction(id.starts_with("factions.") ? keys_of(name).back() : name))
        std::ranges::copy(items_of(catalogue, *faction), std::back_inserter(items));
    return items;
}

} // namespace

int nearest_price(double value, int least) {
    return static_cast<int>(std::lround(std::clamp<double>(value, least, dearest_price)));
}

Setting price_setting(const std::string& item, int points) {
    Names keys = keys_of(item);
    if (!is_surcharge_item(item)) keys.emplace_back("points");
    return Setting::of(keys, Node::of_number(points));
}

double mean_price(const Catalogue& catalogue) {
    double total = 0;
    for (const UnitType& troop : catalogue.troops) total += troop.points;
    return catalogue.troops.empty() ? 1 : total / static_cast<double>(catalogue.troops.size());
}

bool follows_its_parts(const Inputs& inputs, const UnitType& troop) {
    const Node* entry = entry_of(inputs, item_of(troop));
    const Node* points = entry != nullptr ? entry->find("points") : nullptr;
    return inputs.catalogue->is_own_part(troop) || points == nullptr || points->is_none();
}

CataloguePrices::CataloguePrices(const Catalogue& catalogue)
    : troops(transformed(catalogue.troops, &UnitType::points)),
      parts(transformed(catalogue.parts, &PricedPart::points)), surcharges(catalogue.surcharges) {}

int CataloguePrices::following(const Inputs& inputs, int troop) const {
    const Catalogue& catalogue = *inputs.catalogue;
    const UnitType& unit = catalogue.troops[troop];
    if (!follows_its_parts(inputs, unit)) return unit.points;
    const Names items = catalogue.items_of(unit);
    int points = unit.points - catalogue.surcharges_on(items);
    for (const int part : unit.parts) {
        if (!is_troop_item(catalogue.parts[part].item))
            points += parts[part] - catalogue.parts[part].points;
    }
    for (const Surcharge& surcharge : surcharges)
        points += surcharge.is_paid_by(items) ? surcharge.points : 0;
    return points;
}

std::vector<Setting> CataloguePrices::settings(const Inputs& inputs) const {
    const Catalogue& catalogue = *inputs.catalogue;
    std::vector<Setting> all;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const PricedPart& part = catalogue.parts[at];
        if (parts[at] != part.points && !is_troop_item(part.item))
            all.push_back(price_setting(part.item, parts[at]));
    }
    for (std::size_t at = 0; at < surcharges.size(); ++at) {
        const int now = at < catalogue.surcharges.size() ? catalogue.surcharges[at].points : 0;
        if (surcharges[at].points != now)
            all.push_back(price_setting(surcharges[at].item(), surcharges[at].points));
    }
    for (int at = 0; at < std::ssize(troops); ++at) {
        const UnitType& troop = catalogue.troops[at];
        const int more = troops[at] - following(inputs, at);
        if (more == 0) continue;
        all.push_back(
            price_setting(item_of(troop), catalogue.is_own_part(troop)
                                              ? std::max(catalogue.stated_price(troop) + more, 1)
                                              : troops[at]));
    }
    return all;
}

HeldPrices held_prices(const Inputs& inputs, const Names& names) {
    const Catalogue& catalogue = *inputs.catalogue;
    HeldPrices held;
    for (const std::string& name : names) {
        const Names items = items_named(inputs, name);
        held.insert(items.begin(), items.end());
        if (!items.empty()) continue;
        if (fold(name) == "inherited") {
            throw InputError("the catalogue " + in_quotes(catalogue.name) +
                                 " takes no price from another. Name the prices to keep",
                             {"hold"});
        }
        Names valid = transformed(all_items(catalogue),
                                  [](const std::string& item) { return keys_of(item).back(); });
        std::ranges::transform(catalogue.factions, std::back_inserter(valid), &Faction::name);
        valid.emplace_back("inherited");
        throw InputError(Place{}, unknown("troop, part or faction", name, valid),
                         Problem::Kind::unknown_name);
    }
    // Where a troop is a part, its specials are paid on top of it, so they must stay too.
    for (const UnitType& troop : catalogue.troops) {
        if (!catalogue.is_own_part(troop) || !held.contains(item_of(troop))) continue;
        for (const std::string& item : catalogue.items_of(troop)) held.insert(item);
    }
    return held;
}

bool may_surcharge(const Catalogue& catalogue, std::array<int, 2> parts, const HeldPrices& held) {
    const auto is_held = [&](int part) { return held.contains(catalogue.parts[part].item); };
    const auto is_baseline = [&](int part) { return catalogue.parts[part].baseline; };
    return std::ranges::count(catalogue.surcharges, parts, &Surcharge::parts) == 0 &&
           std::ranges::none_of(parts, is_baseline) && !std::ranges::all_of(parts, is_held);
}

} // namespace muster
