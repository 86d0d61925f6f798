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

Setting price_setting(const std::string& item, int points) {
    return {item + ".points", std::to_string(points), Place::in("the fitted price of " + item)};
}

ListSampler::ListSampler(const Inputs& inputs, Items items, const Troop& anchor)
    : inputs_(&inputs), items_(items), priced_(inputs) {
    const auto add = [&](const std::string& item, int points, bool held) {
        items_.push_back(item);
        current_.push_back(points);
        model_.held.push_back(held);
    };
    if (items == Items::parts) {
        for (const PricedPart& part : inputs.catalogue->parts) {
            add(part.item, part.points, part.baseline);
            if (!part.leader_suffix.empty()) leader_suffixes_.push_back(part.leader_suffix);
        }
        model_.anchor = composition_of(anchor.unit());
    } else {
        for (const UnitType& troop : inputs.catalogue->troops) {
            add(item_of(troop), troop.points, false);
            troops_.push_back(troop.troop);
            model_.compositions.push_back(composition_of(troop));
        }
        if (std::ranges::count(items_, item_of(anchor.unit())) == 0) {
            add("", anchor.unit().points, false);
        }
        model_.anchor = composition_of(anchor.unit());
    }
    set_values(current_);
}

Composition ListSampler::composition_of(const UnitType& unit) const {
    const auto place_of = [&](const std::string& item) {
        const auto found = std::ranges::find(items_, item) - items_.begin();
        return static_cast<int>(std::min(found, std::ssize(items_) - 1));
    };
    if (items_ == Items::troops) return {{place_of(item_of(unit))}};
    Composition composition{{}, 1.0 * unit.surcharge};
    for (const std::string& item : unit.parts) composition.items.push_back(place_of(item));
    return composition;
}

bool ListSampler::accepts(int item, int price) const {
    std::vector<Setting> settings;
    for (const UnitType& troop : inputs_->catalogue->troops) {
        settings.push_back(price_setting(item_of(troop), troop.points));
    }
    settings.push_back(price_setting(items_[item], price));
    try {
        inputs_->with(settings);
    } catch (const InputError&) {
        return false;
    }
    return true;
}

int ListSampler::price_for(int item, double value) {
    const auto price =
        static_cast<int>(std::lround(std::clamp<double>(value, -dearest_price, dearest_price)));
    if (price >= 1 || price >= current_[item]) return price;
    if (items_ == Items::troops) return 1;
    if (!lowest_.contains(item)) {
        lowest_[item] = accepts(item, 0) ? 0 : 1;
        if (accepts(item, -1)) lowest_[item] = -dearest_price;
    }
    return std::max(price, lowest_[item]);
}

std::vector<Setting> ListSampler::settings_for(const Vector& values) {
    std::vector<Setting> settings;
    Vector prices;
    for (int item = 0; item < std::ssize(items_); ++item) {
        const int price = price_for(item, values[item]);
        prices.push_back(price);
        if (price != current_[item]) settings.push_back(price_setting(items_[item], price));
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
    priced_ = inputs_->with(settings_for(values));
    std::erase_if(recipes_, [](const auto& entry) { return entry.second < 0; });
    Vector costs{model_.anchor.cost(values)};
    for (const UnitType& troop : inputs_->catalogue->troops) {
        costs.push_back(composition_of(troop).cost(values));
    }
    std::ranges::sort(costs);
    usual_budget_ = usual_size(inputs_->legal_sizes(0)) * std::max(costs[costs.size() / 2], 1.0);
}

std::optional<int> ListSampler::recipe_for(const std::string& troop) {
    const auto [entry, fresh] = recipes_.try_emplace(troop, -1);
    if (const auto army = fresh ? army_if_legal(priced_, list_of({{1, troop}})) : nullptr) {
        entry->second = static_cast<int>(troops_.size());
        troops_.push_back(troop);
        model_.compositions.push_back(composition_of(army->lines.front().unit));
    }
    return entry->second < 0 ? std::nullopt : std::optional{entry->second};
}

std::optional<ListSampler::Plan> ListSampler::draw_plan(Generator& generator) {
    const int named = static_cast<int>(inputs_->catalogue->troops.size());
    Plan plan;
    const int wanted = generator.one_in(2) ? 1 : generator.between(2, 4);
    double total = 0;
    for (int tries = 0; tries < most_tries && std::ssize(plan.shares) < wanted; ++tries) {
        const std::optional<int> composition =
            items_ == Items::troops ? generator.below(named)
                                    : recipe_for(inputs_->catalogue->draw_troop(generator));
        if (composition)
            total += plan.shares.emplace_back(*composition, between(generator, 0.2, 1)).second;
    }
    for (auto& share : plan.shares) share.second /= total;
    if (plan.shares.empty()) return std::nullopt;
    plan.leader = std::ranges::max(plan.shares, {}, [&](const auto& share) {
                      return cost(share.first);
                  }).first;
    if (!leader_suffixes_.empty()) {
        const std::string famous = troops_[plan.leader] + "+" + generator.pick(leader_suffixes_);
        plan.leader = recipe_for(famous).value_or(plan.leader);
    }
    return plan;
}

double ListSampler::cost(int composition) const {
    return std::max(model_.compositions[composition].cost(values_), 1.0);
}

double ListSampler::cost(const std::vector<UnitCount>& list) const {
    double total = 0;
    for (const UnitCount& units : list) total += units.count * cost(units.composition);
    return total;
}

std::pair<double, double> ListSampler::budgets_for(const Plan& plan) const {
    double units_a_point = 0;
    for (const auto& [composition, share] : plan.shares) units_a_point += share / cost(composition);
    const SizeLimits legal = inputs_->legal_sizes(0);
    return {cost(plan.leader) + (legal.fewest - 1) / units_a_point,
            cost(plan.leader) + (legal.most - 1) / units_a_point};
}

std::vector<UnitCount> ListSampler::fill(const Plan& plan, double budget) const {
    const SizeLimits legal = inputs_->legal_sizes(0);
    std::vector<UnitCount> list{{plan.leader, 1}};
    double left = budget - cost(plan.leader);
    Vector owed;
    for (const auto& [composition, share] : plan.shares) {
        list.push_back({composition, 0});
        owed.push_back(share * left - cost(composition) / 2);
    }
    for (int size = 1; size < legal.most; ++size) {
        const auto next = std::ranges::max_element(owed);
        UnitCount& units = list[1 + (next - owed.begin())];
        if (size >= legal.fewest && cost(units.composition) > 2 * left) break;
        ++units.count;
        *next -= cost(units.composition);
        left -= cost(units.composition);
    }
    std::erase_if(list, [](const UnitCount& units) { return units.count == 0; });
    return list;
}

std::optional<Observation> ListSampler::draw_trial(Generator& generator, bool level) {
    const std::optional<Plan> first = draw_plan(generator);
    const std::optional<Plan> second = draw_plan(generator);
    if (!first || !second) return std::nullopt;
    const double least = std::max(budgets_for(*first).first, budgets_for(*second).first);
    const double most = std::min(budgets_for(*first).second, budgets_for(*second).second);
    if (least > most) return std::nullopt;
    // Very dear or cheap troops fight at the nearest budgets that make legal lists.
    const double low =
        std::clamp(usual_budget_ * (1 - budget_spread), least, std::max(0.8 * most, least));
    const double high =
        std::clamp(usual_budget_ * (1 + budget_spread), std::min(1.25 * low, most), most);

    std::optional<Observation> best;
    double closest = 0;
    for (int tries = 0; tries < (level ? most_tries : 1) && (!best || closest > 0.01); ++tries) {
        const double budget = between(generator, low, high);
        const double tilt = level ? 0 : between(generator, -0.05, 0.05);
        const Observation observation{
            {fill(*first, budget * (1 + tilt)), fill(*second, budget * (1 - tilt))}};
        const double gap =
            std::abs(cost(observation.lists[0]) - cost(observation.lists[1])) / budget;
        if (best && gap >= closest) continue;
        best = observation;
        closest = gap;
    }
    return best;
}

std::optional<ListSampler::SampledMatchup> ListSampler::deal(Generator& generator, bool level) {
    for (int tries = 0; tries < most_tries; ++tries) {
        std::optional<Observation> observation = draw_trial(generator, level);
        if (!observation) continue;
        SampledMatchup deal{{}, std::move(*observation)};
        for (const Side side : both_sides) {
            Squads squads;
            for (const UnitCount& units : deal.observation.lists[side]) {
                squads.push_back({units.count, troops_[units.composition]});
            }
            deal.armies[side] = army_if_legal(priced_, list_of(squads));
        }
        if (deal.armies[0] && deal.armies[1]) return deal;
    }
    return std::nullopt;
}

} // namespace muster
