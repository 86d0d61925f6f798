#include "sim/lists/troop_armies.hpp"

#include <cmath>

namespace muster {
namespace {

/// So many of the dearer troop, and the count of the cheaper that costs the same.
struct EqualCounts {
    int dear;
    double cheap;
};

std::vector<EqualCounts> budgets_within(SizeLimits sizes, TroopArmies& dear, TroopArmies& cheap) {
    std::vector<EqualCounts> budgets;
    for (int count = sizes.fewest; count <= sizes.most; ++count) {
        if (!dear.army(count)) continue;
        const int points = dear.army(count)->points;
        for (int fewer = sizes.fewest; fewer <= sizes.most; ++fewer) {
            const auto& low = cheap.army(fewer);
            if (!low || low->points > points) continue;
            if (low->points == points) {
                budgets.push_back({count, 1.0 * fewer});
                break;
            }
            const auto high = fewer < sizes.most ? cheap.army(fewer + 1) : nullptr;
            if (!high || high->points <= points) continue;
            budgets.push_back(
                {count, fewer + 1.0 * (points - low->points) / (high->points - low->points)});
            break;
        }
    }
    return budgets;
}

} // namespace

std::vector<TroopArmies> TroopArmies::of(const Inputs& inputs, const Names& names) {
    std::vector<TroopArmies> all;
    std::vector<ListTroop> units;
    const auto add = [&](const std::string& text) {
        units.push_back({.unit = inputs.unit_named(text), .fills = false});
        return static_cast<int>(units.size()) - 1;
    };
    ErrorCollector errors;
    for (const std::string& text :
         names.empty() ? transformed(inputs.catalogue->troops, &UnitType::troop) : names) {
        errors.attempt([&] {
            TroopArmies& troop = all.emplace_back();
            troop.text_ = text;
            troop.named_ = add(text);
            const std::string plain = without_leader_marks(*inputs.catalogue, text);
            troop.follower_ = split(plain, '+') == split(text, '+') ? troop.named_ : add(plain);
        });
    }
    errors.throw_if_any();
    const auto space = std::make_shared<const ListSpace>(lists_of(inputs, std::move(units)));
    std::vector<TroopArmies> kept;
    for (TroopArmies& troop : all) {
        troop.space_ = space;
        if (troop.choose_faction() || (!names.empty() && !inputs.factions_are_chosen())) {
            kept.push_back(std::move(troop));
        } else if (!names.empty()) {
            errors.attempt([&] {
                throw InputError("no legal list of these factions has " + in_quotes(troop.text_) +
                                     ". Choose others",
                                 {"faction"});
            });
        }
    }
    errors.throw_if_any();
    return kept;
}

List TroopArmies::alone(int faction, int count) const {
    List list{faction, {{named_, 1}}};
    list.add(follower_, count - 1);
    return list;
}

bool TroopArmies::choose_faction() {
    const SizeLimits legal = space_->sizes();
    std::optional<int> admitting;
    for (int faction = 0; faction < std::ssize(space_->factions()); ++faction) {
        if (!space_->admits(faction, named_) || space_->belongs_elsewhere(faction, named_))
            continue;
        const bool limited = space_->factions()[faction].rules.has_limits();
        bool stands_alone = true;
        bool has_a_list = false;
        for (int count = legal.fewest; limited && count <= legal.most; ++count) {
            stands_alone &= space_->faults(alone(faction, count)) == 0;
            has_a_list = has_a_list || space_->nearest(alone(faction, count), count, named_);
        }
        if (stands_alone) return true;
        if (!admitting && has_a_list) admitting = faction;
    }
    limiting_faction_ = admitting;
    return needs_others();
}

const std::shared_ptr<const Army>& TroopArmies::army(int count) {
    const auto [entry, fresh] = armies_.try_emplace(count);
    std::shared_ptr<const Army>& army = entry->second;
    if (!fresh) return army;
    const bool limited = limiting_faction_ && space_->sizes().allows(count);
    const std::optional<List> list =
        limited ? space_->nearest(alone(*limiting_faction_, count), count, named_)
                : alone(0, count);
    if (list) army = space_->army(*list);
    if (list && !army && count > 1 && unit().leads)
        throw InputError("a list has one leader, so it cannot be all of " + in_quotes(text_));
    return army;
}

int largest_army(const Inputs& inputs) {
    int free = 0;
    for (const auto& scenario : inputs.scenarios) {
        for (const Seat& seat : scenario->seats) free = std::max(free, seat.free_count());
    }
    return max_side_size - free;
}

MatchupMix at_equal_points(const Inputs& inputs, TroopArmies& first, TroopArmies& second) {
    constexpr std::size_t most_budgets = 3;
    const bool first_is_dear = first.unit().points >= second.unit().points;
    TroopArmies& dear = first_is_dear ? first : second;
    TroopArmies& cheap = first_is_dear ? second : first;
    const SizeLimits legal = inputs.legal_sizes(0);
    std::vector<EqualCounts> budgets = budgets_within(legal, dear, cheap);
    if (budgets.empty() && !first.needs_others() && !second.needs_others())
        budgets = budgets_within({1, largest_army(inputs)}, dear, cheap);
    std::ranges::stable_sort(budgets, {}, [&](const EqualCounts& budget) {
        return std::abs(std::sqrt(budget.dear * budget.cheap) - usual_size(legal));
    });
    if (budgets.size() > most_budgets) budgets.erase(budgets.begin() + most_budgets, budgets.end());

    MatchupMix mix;
    for (const EqualCounts& budget : budgets) {
        const int fewer = static_cast<int>(budget.cheap);
        for (const int count : {fewer, fewer + 1}) {
            const double weight = 1 - std::abs(count - budget.cheap);
            if (weight <= 0) continue;
            const MatchupMix more =
                in_every_scenario(inputs, first.army(first_is_dear ? budget.dear : count),
                                  second.army(first_is_dear ? count : budget.dear), weight);
            mix.insert(mix.end(), more.begin(), more.end());
        }
    }
    return mix;
}

} // namespace muster
