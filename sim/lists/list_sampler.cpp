#include "sim/lists/list_sampler.hpp"

namespace muster {
namespace {

constexpr int most_tries = 30;
/// Budgets vary, so that how well a price divides one is not mistaken for value.
constexpr double budget_spread = 0.28;

double between(Generator& generator, double low, double high) {
    return low + (high - low) * generator.fraction();
}

} // namespace

int nearest_price(double value, int least) {
    return static_cast<int>(std::lround(std::clamp<double>(value, least, dearest_price)));
}

Setting price_setting(const std::string& item, int points) {
    // A table's name has no dot, but an entry's may have.
    const std::size_t dot = item.find('.');
    Names keys{item.substr(0, dot), "points"};
    if (dot != std::string::npos) keys.insert(keys.begin() + 1, item.substr(dot + 1));
    return {item + ".points", std::to_string(points), Place::in("the fitted price of " + item),
            keys};
}

ListSampler::ListSampler(const Inputs& inputs, Items items, const Troop& anchor)
    : inputs_(&inputs), items_(items), legal_(inputs.legal_sizes(0)), priced_(inputs) {
    const auto add = [&](const std::string& key, int points, bool held) {
        keys_.push_back(key);
        current_.push_back(points);
        model_.held.push_back(held);
    };
    if (items == Items::parts) {
        for (const PricedPart& part : inputs.catalogue->parts) {
            if (!part.leader_suffix.empty())
                leader_parts_.push_back(static_cast<int>(keys_.size()));
            add(part.item, part.points, part.baseline);
        }
    } else {
        for (const UnitType& troop : inputs.catalogue->troops) {
            troop_places_.emplace(troop.name, keys_.size());
            add(item_of(troop), troop.points, false);
        }
        if (troop_places_.emplace(anchor.unit().name, keys_.size()).second)
            add("", anchor.unit().points, false);
    }
    model_.anchor = composition_of(anchor.unit());
    set_values(current_);
}

Composition ListSampler::composition_of(const UnitType& unit) const {
    if (items_ == Items::troops) return {{troop_places_.at(unit.name)}};
    return {unit.parts, 1.0 * unit.surcharge};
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
        if (composition_of(troop).cost(prices) < 1)
            settings.push_back(price_setting(item_of(troop), 1));
    }
    return settings;
}

void ListSampler::set_values(const Vector& values) {
    values_ = values;
    Sources sources = inputs_->sources;
    sources.lists.clear(); // they are not played, and need not be legal at these prices
    for (const Setting& setting : settings_for(values)) change(sources, setting);
    priced_ = Inputs{std::move(sources)};
    Vector costs{model_.anchor.cost(values)};
    for (const UnitType& troop : inputs_->catalogue->troops)
        costs.push_back(composition_of(troop).cost(values));
    std::ranges::sort(costs);
    usual_budget_ = usual_size(legal_) * std::max(costs[costs.size() / 2], 1.0);
}

double ListSampler::cost_of(const UnitType& unit) const {
    return std::max(composition_of(unit).cost(values_), 1.0);
}

std::optional<ListSampler::Proportions> ListSampler::draw_proportions(Generator& generator) const {
    const Catalogue& catalogue = *priced_.catalogue;
    const int wanted = generator.one_in(2) ? 1 : generator.between(2, 4);
    Proportions list(1);
    list.reserve(1 + wanted);
    double total = 0;
    for (int tries = 0; tries < most_tries && std::ssize(list) <= wanted; ++tries) {
        std::optional<UnitType> unit = items_ == Items::troops ? generator.pick(catalogue.troops)
                                                               : catalogue.draw_unit(generator);
        if (!unit) continue;
        const double cost = cost_of(*unit);
        total += list.emplace_back(Share{std::move(*unit), cost, between(generator, 0.2, 1)}).share;
    }
    if (list.size() == 1) return std::nullopt;
    for (Share& each : list) each.share /= total;

    const UnitType& dearest = std::ranges::max_element(list, {}, &Share::cost)->unit;
    std::optional<UnitType> leader;
    if (!leader_parts_.empty())
        leader = catalogue.with_leader_part(dearest, generator.pick(leader_parts_));
    list[0].unit = std::move(leader).value_or(dearest);
    list[0].cost = cost_of(list[0].unit);
    return list;
}

/// The least and the most that a list of these proportions can cost at a legal size.
std::pair<double, double> ListSampler::budgets_for(const Proportions& list) const {
    double units_a_point = 0;
    for (const Share& each : list) units_a_point += each.share / each.cost;
    return {list[0].cost + (legal_.fewest - 1) / units_a_point,
            list[0].cost + (legal_.most - 1) / units_a_point};
}

/// The count of each kind of unit. The next unit is always of the kind that is owed most points.
std::vector<int> ListSampler::fill(const Proportions& list, double budget) const {
    std::vector<int> counts(list.size());
    counts[0] = 1;
    double left = budget - list[0].cost;
    Vector owed(list.size());
    for (std::size_t at = 1; at < list.size(); ++at)
        owed[at] = list[at].share * left - list[at].cost / 2;
    for (int size = 1; size < legal_.most; ++size) {
        const auto next = std::max_element(owed.begin() + 1, owed.end()) - owed.begin();
        if (size >= legal_.fewest && list[next].cost > 2 * left) break;
        ++counts[next];
        owed[next] -= list[next].cost;
        left -= list[next].cost;
    }
    return counts;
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
        PerSide<std::vector<int>> counts{fill(lists[0], budget * (1 + tilt)),
                                         fill(lists[1], budget * (1 - tilt))};
        PerSide<double> costs{};
        for (const Side side : both_sides) {
            for (std::size_t at = 0; const int count : counts[side])
                costs[side] += count * lists[side][at++].cost;
        }
        const double gap = std::abs(costs[0] - costs[1]) / budget;
        if (best && gap >= closest) continue;
        best = std::move(counts);
        closest = gap;
    }
    return best;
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
            lines.reserve(lists[side].size());
            for (std::size_t at = 0; Share & each : lists[side]) {
                if (const int count = (*counts)[side][at++]; count > 0)
                    lines.push_back({std::move(each.unit), count});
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
