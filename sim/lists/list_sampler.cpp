#include "sim/lists/list_sampler.hpp"
#include <cmath>
#include <numeric>

namespace muster {
namespace {

constexpr int most_tries = 30;
/// Budgets vary, so that how well a price divides one is not mistaken for value.
constexpr double budget_spread = 0.28;

double between(Generator& generator, double low, double high) {
    return low + (high - low) * generator.fraction();
}

} // namespace

ListSampler::ListSampler(const Inputs& inputs, Items items, const Troop& anchor,
                         const HeldPrices& held)
    : inputs_(&inputs), items_(items), legal_(inputs.legal_sizes(0)), priced_(inputs) {
    if (items == Items::parts) {
        for (const PricedPart& part : inputs.catalogue->parts) {
            if (inputs.catalogue->is_for_leaders(static_cast<int>(keys_.size())))
                leader_parts_.push_back(static_cast<int>(keys_.size()));
            add_item(part.item, part.points, part.baseline || held.contains(part.item));
        }
    } else {
        for (const UnitType& troop : inputs.catalogue->troops) {
            troop_places_.emplace(troop.name, keys_.size());
            add_item(item_of(troop), troop.points, held.contains(item_of(troop)));
        }
        if (troop_places_.emplace(anchor.unit().name, keys_.size()).second)
            add_item("", anchor.unit().points, false);
    }
    model_.anchor = composition_of(anchor.unit());
    set_values(current_);
}

void ListSampler::add_item(const std::string& key, int points, bool held) {
    keys_.push_back(key);
    current_.push_back(points);
    model_.held.push_back(held);
}

Composition ListSampler::composition_of(const UnitType& unit) const {
    const Catalogue& catalogue = *inputs_->catalogue;
    if (items_ == Items::parts) {
        const int surcharges =
            catalogue.surcharges.empty() ? 0 : catalogue.surcharges_on(catalogue.items_of(unit));
        return {unit.parts, 1.0 * unit.adjustment + surcharges};
    }
    if (const auto found = troop_places_.find(unit.name); found != troop_places_.end())
        return {{found->second}};
    // A troop with an option that its faction requires.
    return {{*unit.base}, 1.0 * unit.points - priced_.catalogue->troops[*unit.base].points};
}

std::vector<Setting> ListSampler::settings_for(const Vector& values) const {
    std::vector<Setting> settings;
    Vector prices;
    for (int item = 0; item < std::ssize(keys_); ++item) {
        const int least = items_ == Items::parts ? inputs_->catalogue->parts[item].least_points : 1;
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

void ListSampler::set_values(const Vector& values) {
    values_ = values;
    Sources sources = inputs_->sources;
    sources.lists.clear(); // they are not played, and need not be legal at these prices
    for (const Setting& setting : settings_for(values)) change(sources, setting);
    priced_ = Inputs{std::move(sources)};
    factions_ = legal_lists_of(priced_);
    Vector costs{model_.anchor.cost(values)};
    for (const UnitType& troop : inputs_->catalogue->troops)
        costs.push_back(composition_of(troop).cost(values));
    std::ranges::sort(costs);
    usual_budget_ = usual_size(legal_) * std::max(costs[costs.size() / 2], 1.0);
}

double ListSampler::cost_of(const UnitType& unit) const {
    return std::max(composition_of(unit).cost(values_), 1.0);
}

/// One of those that the unit's troop may join, or null.
const LegalLists* ListSampler::draw_faction(const UnitType& unit, Generator& generator) const {
    std::vector<const LegalLists*> open;
    for (const LegalLists& faction : factions_) {
        if (faction.rules().has_troop(unit)) open.push_back(&faction);
    }
    if (open.size() < 2) return open.empty() ? nullptr : open.front();
    return generator.pick(open);
}

bool ListSampler::has_aura(const UnitType& unit) const {
    return std::ranges::any_of(unit.specials, [&](int special) {
        return priced_.catalogue->specials[special].special.aura > 0;
    });
}

std::optional<ListSampler::Proportions> ListSampler::draw_proportions(Generator& generator) const {
    const Catalogue& catalogue = *priced_.catalogue;
    const int wanted = generator.one_in(2) ? 1 : generator.between(2, 4);
    Proportions list{std::vector<Share>(1)};
    std::vector<Share>& shares = list.shares;
    shares.reserve(1 + wanted);
    double total = 0;
    const auto most_draws = most_tries * std::ssize(factions_);
    for (int tries = 0; tries < most_draws && (std::ssize(shares) <= wanted || total == 0);
         ++tries) {
        std::optional<UnitType> unit = items_ == Items::troops ? generator.pick(catalogue.troops)
                                                               : catalogue.draw_unit(generator);
        if (unit && list.faction == nullptr) list.faction = draw_faction(*unit, generator);
        if (!unit || list.faction == nullptr || !list.faction->rules().has_troop(*unit)) continue;
        const double cost = cost_of(*unit);
        const bool wants_others = unit->crewed || has_aura(*unit);
        const bool single = wants_others && std::ssize(shares) <= wanted;
        // Only where nearly every unit is of that sort is a list made of nothing else.
        if (wants_others && !single && tries < most_draws / 2) continue;
        total += shares
                     .emplace_back(
                         Share{std::move(*unit), cost, single ? 0 : between(generator, 0.2, 1)})
                     .share;
    }
    if (total == 0) return std::nullopt;
    for (Share& each : shares) each.share /= total;
    draw_leader(list, generator);
    if (!list.faction->rules().has_limits()) return list;
    list.kinds = transformed(
        shares, [&](const Share& each) { return list.faction->rules().kind_of(each.unit); });
    list.kinds.front().most = 1;
    return list;
}

void ListSampler::draw_leader(Proportions& list, Generator& generator) const {
    const auto dearness = [](const Share& each) { return each.share > 0 ? each.cost : 0; };
    const UnitType& dearest = std::ranges::max_element(list.shares, {}, dearness)->unit;
    std::optional<UnitType> leader;
    // Some leaders have no such part, unless one of the parts stands for that.
    const bool has_plain = std::ranges::any_of(
        leader_parts_, [&](int part) { return priced_.catalogue->parts[part].baseline; });
    const int parts = static_cast<int>(leader_parts_.size());
    if (const int drawn = parts > 0 ? generator.below(has_plain ? parts : parts + 1) : 0;
        drawn < parts)
        leader = priced_.catalogue->with_leader_part(dearest, leader_parts_[drawn]);
    list.shares[0].unit = std::move(leader).value_or(dearest);
    list.shares[0].cost = cost_of(list.shares[0].unit);
    // A lone unit that was appointed would be credited with all that a better leader is worth.
    list.shares[0].unit.leads |= std::ranges::count(list.shares, 0.0, &Share::share) > 1;
}

/// The least and the most that a list of these proportions can cost at a legal size.
std::pair<double, double> ListSampler::budgets_for(const Proportions& list) const {
    double units_a_point = 0;
    double fixed = 0;
    int singles = 0;
    for (const Share& each : list.shares) {
        units_a_point += each.share / each.cost;
        fixed += each.share == 0 ? each.cost : 0;
        singles += each.share == 0 ? 1 : 0;
    }
    return {fixed + std::max(legal_.fewest - singles, 0) / units_a_point,
            fixed + (legal_.most - singles) / units_a_point};
}

/// The count of each kind of unit. The next unit is always of the kind that is owed most points.
std::vector<int> ListSampler::fill(const Proportions& list, double budget) const {
    const std::vector<Share>& shares = list.shares;
    std::vector<int> counts =
        transformed(shares, [](const Share& each) { return each.share == 0 ? 1 : 0; });
    double left = budget - cost_of(list, counts);
    Vector owed = transformed(shares, [&](const Share& each) {
        return each.share == 0 ? -HUGE_VAL : each.share * left - each.cost / 2;
    });
    for (int size = std::reduce(counts.begin(), counts.end()); size < legal_.most; ++size) {
        const auto next = std::ranges::max_element(owed) - owed.begin();
        if (size >= legal_.fewest && shares[next].cost > 2 * left) break;
        ++counts[next];
        owed[next] -= shares[next].cost;
        left -= shares[next].cost;
    }
    return counts;
}

double ListSampler::cost_of(const Proportions& list, const std::vector<int>& counts) const {
    double cost = 0;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] > 0)
            cost += counts[at] *
                    (at < list.shares.size() ? list.shares[at].cost : cost_of(list.unit(at)));
    }
    return cost;
}

/// The counts, or those of the legal list like it whose cost is nearest to the budget.
std::optional<std::vector<int>> ListSampler::made_legal(const Proportions& list,
                                                        const std::vector<int>& counts,
                                                        double budget) const {
    std::vector<UnitKind> kinds = list.kinds;
    for (std::size_t at = 0; at < kinds.size(); ++at) kinds[at].count = counts[at];
    if (kinds.empty() || list.faction->rules().excess(kinds) == 0) return counts;
    std::optional<std::vector<int>> best;
    for (int size = legal_.fewest; size <= legal_.most; ++size) {
        std::optional<std::vector<int>> legal = list.faction->nearest(kinds, size);
        if (!legal) continue;
        const double over = cost_of(list, *legal) - budget;
        if (!best || std::abs(over) < std::abs(cost_of(list, *best) - budget))
            best = std::move(legal);
        if (over >= 0) break;
    }
    return best;
}

std::optional<PerSide<std::vector<int>>> ListSampler::draw_counts(const PerSide<Proportions>& lists,
                                                                  Generator& generator,
                                                                  double most_tilt) const {
    const double least = std::max(budgets_for(lists[0]).first, budgets_for(lists[1]).first);
    const double most = std::min(budgets_for(lists[0]).second, budgets_for(lists[1]).second);
    if (least > most) return std::nullopt;
    // Very dear or cheap troops fight at the nearest budgets that make legal lists.
    const double low =
        std::clamp(usual_budget_ * (1 - budget_spread), least, std::max(0.8 * most, least));
    const double high =
        std::clamp(usual_budget_ * (1 + budget_spread), std::min(1.25 * low, most), most);

    std::optional<PerSide<std::vector<int>>> best;
    double closest = 0;
    const bool level = most_tilt == 0;
    for (int tries = 0; tries < (level ? most_tries : 1) && (!best || closest > 0.01); ++tries) {
        const double budget = between(generator, low, high);
        const double tilt = level ? 0 : between(generator, -most_tilt, most_tilt);
        PerSide<std::vector<int>> counts;
        PerSide<double> costs{};
        for (const Side side : both_sides) {
            const double own = budget * (side == 0 ? 1 + tilt : 1 - tilt);
            std::optional<std::vector<int>> legal =
                made_legal(lists[side], fill(lists[side], own), own);
            if (!legal) return std::nullopt;
            counts[side] = std::move(*legal);
            costs[side] = cost_of(lists[side], counts[side]);
        }
        const double gap = std::abs(costs[0] - costs[1]) / budget;
        if (best && gap >= closest) continue;
        best = std::move(counts);
        closest = gap;
    }
    // Limits may keep a list far from its budget.
    const bool limited = !lists[0].kinds.empty() || !lists[1].kinds.empty();
    return limited && closest > 2 * most_tilt + 0.1 ? std::nullopt : best;
}

std::optional<Matchup> ListSampler::draw(Generator& generator, double most_tilt) const {
    const int scenario = generator.below(static_cast<int>(priced_.scenarios.size()));
    for (int tries = 0; tries < most_tries; ++tries) {
        std::optional<Proportions> first = draw_proportions(generator);
        std::optional<Proportions> second = draw_proportions(generator);
        if (!first || !second) continue;
        PerSide<Proportions> lists{std::move(*first), std::move(*second)};
        const auto counts = draw_counts(lists, generator, most_tilt);
        if (!counts) continue;
        PerSide<std::shared_ptr<const Army>> armies;
        for (const Side side : both_sides) {
            std::vector<Line> lines;
            for (std::size_t at = 0; at < (*counts)[side].size(); ++at) {
                if (const int count = (*counts)[side][at]; count > 0)
                    lines.push_back({lists[side].unit(at), count});
            }
            armies[side] = priced_.catalogue->make_army(std::move(lines));
        }
        if (armies[0] && armies[1]) return priced_.matchup(armies[0], armies[1], scenario);
    }
    return std::nullopt;
}

std::vector<UnitCount> ListSampler::enter(const Army& army) {
    return transformed(army.lines, [&](const Line& line) {
        const auto [entry, fresh] =
            compositions_.try_emplace(line.unit.hash, model_.compositions.size());
        if (fresh) model_.compositions.push_back(composition_of(line.unit));
        return UnitCount{entry->second, line.count};
    });
}

} // namespace muster
