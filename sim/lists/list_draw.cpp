#include "sim/lists/list_draw.hpp"

namespace muster {
namespace {

constexpr int most_tries = 30;
/// Budgets vary, so that how well a price divides one is not mistaken for value.
constexpr double budget_spread = 0.28;
/// Where only some budgets make legal lists, the highest is still this many times the lowest.
constexpr double least_budget_ratio = 1.25;
// Gaps between the costs of two lists, as shares of their budget.
constexpr double level_gap = 0.01;
constexpr double widest_limited_gap = 0.1; ///< beyond the tilt that was asked for

double between(Generator& generator, double low, double high) {
    return low + (high - low) * generator.fraction();
}

} // namespace

std::optional<int> ListDraw::draw_faction(int form, Generator& generator) const {
    std::vector<int> open;
    for (int faction = 0; faction < std::ssize(space_->factions()); ++faction) {
        if (space_->admits(faction, form)) open.push_back(faction);
    }
    return open.empty() ? std::nullopt : std::optional{generator.pick(open)};
}

ListDraw::Recipe ListDraw::draw_recipe(std::optional<int> faction, Generator& generator) const {
    Recipe recipe;
    int wanted = generator.one_in(2) ? 1 : generator.between(2, 4);
    double total = 0;
    const auto most_draws = most_tries * std::ssize(space_->factions());
    for (int tries = 0; tries < most_draws && (wanted > 0 || total == 0); ++tries) {
        const int form = generator.pick(pool_);
        if (!faction) faction = draw_faction(form, generator);
        if (!faction || !space_->admits(*faction, form)) continue;
        const bool leads = (*space_)[form].unit.leads;
        const bool single = leads || space_->forms().is_support(form);
        if (leads && (wanted <= 0 || space_->leader_of(recipe.singles))) continue;
        if (single && wanted > 0) {
            recipe.singles.add(form, 1);
        } else if (!single || tries >= most_draws / 2) {
            // Only where nearly every unit is of that sort is a list made of nothing else.
            recipe.shares.push_back({form, between(generator, 0.2, 1)});
            total += recipe.shares.back().share;
        }
        --wanted;
    }
    for (Recipe::Share& each : recipe.shares) each.share /= total;
    recipe.singles.faction = faction.value_or(0);
    if (total > 0 && !space_->leader_of(recipe.singles)) draw_leader(recipe, generator);
    return recipe;
}

void ListDraw::draw_leader(Recipe& recipe, Generator& generator) const {
    const int form = std::ranges::max(recipe.shares, {}, [&](const Recipe::Share& each) {
                         return cost(each.form);
                     }).form;
    const std::vector<int>& options = space_->options(recipe.singles.faction, form, true);
    int leader = options.empty() ? form : space_->forms().toggled(form, generator.pick(options));
    if (leader == form) leader = space_->forms().toggled(form, UnitForms::plain_leader);
    recipe.singles.add(leader, 1);
}

/// The least and the most that a list of this recipe can cost at a legal size.
std::pair<double, double> ListDraw::budgets_for(const Recipe& recipe) const {
    double units_a_point = 0;
    for (const auto& [form, share] : recipe.shares) units_a_point += share / cost(form);
    const double fixed = cost(recipe.singles);
    const int singles = recipe.singles.size();
    return {fixed + std::max(space_->sizes().fewest - singles, 0) / units_a_point,
            fixed + (space_->sizes().most - singles) / units_a_point};
}

/// The next unit is always of the kind that is owed most points.
List ListDraw::filled(const Recipe& recipe, double points) const {
    List list = recipe.singles;
    double left = points - cost(list);
    std::vector<double> owed = transformed(recipe.shares, [&](const Recipe::Share& each) {
        return each.share * left - cost(each.form) / 2;
    });
    for (int size = list.size(); size < space_->sizes().most && !owed.empty(); ++size) {
        const auto next = std::ranges::max_element(owed) - owed.begin();
        const int form = recipe.shares[next].form;
        if (size >= space_->sizes().fewest && cost(form) > 2 * left) break;
        list.add(form, 1);
        owed[next] -= cost(form);
        left -= cost(form);
    }
    return within_limits(list, points);
}

/// The list or, if it breaks a limit, the one like it whose cost is nearest to the points.
List ListDraw::within_limits(const List& list, double points) const {
    if (!space_->factions()[list.faction].rules.has_limits() || space_->faults(list) == 0)
        return list;
    std::optional<List> best;
    for (int size = space_->sizes().fewest; size <= space_->sizes().most; ++size) {
        std::optional<List> legal = space_->nearest(list, size);
        if (!legal) continue;
        const double over = cost(*legal) - points;
        if (!best || std::abs(over) < std::abs(cost(*best) - points)) best = std::move(legal);
        if (over >= 0) break;
    }
    return best.value_or(list);
}

List ListDraw::list(int faction, double points, Generator& generator) const {
    return filled(draw_recipe(faction, generator), points);
}

std::optional<PerSide<List>> ListDraw::matched(const PerSide<Recipe>& recipes, double usual_points,
                                               double most_tilt, Generator& generator) const {
    const double least = std::max(budgets_for(recipes[0]).first, budgets_for(recipes[1]).first);
    const double most = std::min(budgets_for(recipes[0]).second, budgets_for(recipes[1]).second);
    if (least > most) return std::nullopt;
    // Very dear or cheap troops fight at the nearest budgets that make legal lists.
    const double low = std::clamp(usual_points * (1 - budget_spread), least,
                                  std::max(1 / least_budget_ratio * most, least));
    const double high = std::clamp(usual_points * (1 + budget_spread),
                                   std::min(least_budget_ratio * low, most), most);

    std::optional<PerSide<List>> best;
    double closest = HUGE_VAL;
    const bool level = most_tilt == 0;
    for (int tries = 0; tries < (level ? most_tries : 1) && closest > level_gap; ++tries) {
        const double points = between(generator, low, high);
        const double tilt = level ? 0 : between(generator, -most_tilt, most_tilt);
        const PerSide<List> lists{filled(recipes[0], points * (1 + tilt)),
                                  filled(recipes[1], points * (1 - tilt))};
        if (space_->faults(lists[0]) + space_->faults(lists[1]) > 0) return std::nullopt;
        const double gap = std::abs(cost(lists[0]) - cost(lists[1])) / points;
        if (gap >= closest) continue;
        best = lists;
        closest = gap;
    }
    // Limits may keep a list far from its budget.
    const bool limited = std::ranges::any_of(*best, [&](const List& list) {
        return space_->factions()[list.faction].rules.has_limits();
    });
    return limited && closest > 2 * most_tilt + widest_limited_gap ? std::nullopt : best;
}

std::optional<PerSide<List>> ListDraw::pair(double usual_points, double most_tilt,
                                            Generator& generator) const {
    for (int tries = 0; tries < most_tries && !pool_.empty(); ++tries) {
        const PerSide<Recipe> recipes{draw_recipe({}, generator), draw_recipe({}, generator)};
        if (recipes[0].shares.empty() || recipes[1].shares.empty()) continue;
        if (auto lists = matched(recipes, usual_points, most_tilt, generator)) return lists;
    }
    return std::nullopt;
}

} // namespace muster
