#include "sim/lists/list_draw.hpp"

#include "core/fixed_vector.hpp"

namespace muster {
namespace {

/// The chance that a list has each of its kinds.
constexpr std::array<float, Recipe::most_kinds> kind_chances{1, 0.6F, 0.45F, 0.3F, 0.15F};
constexpr float chance_of_second_support = 0.25F;

constexpr int most_budgets_tried = 30;
// Gaps between the costs of two lists, as shares of their budget.
constexpr double level_gap = 0.01;
constexpr double widest_gap = 0.1; ///< beyond the tilt that was asked for

auto& chosen(auto& items, float choice) {
    const auto count = static_cast<int>(items.size());
    return items[std::min(static_cast<int>(choice * static_cast<float>(count)), count - 1)];
}

/// The form without whatever only a leader has. It is its own if its troop always leads.
int follower_of(const ListSpace& space, int form) {
    UnitForms& forms = space.forms();
    std::vector<int> options = space[form].options;
    std::erase_if(options, [&](int option) { return forms.is_for_leaders(option); });
    return forms.with_options(space[form].troop, options).value_or(form);
}

} // namespace

Recipe Recipe::random(Generator& generator) {
    Recipe recipe;
    for (float& choice : recipe.choices) choice = generator.fraction();
    return recipe;
}

ListDraw::ListDraw(const ListSpace& space, std::vector<double> costs)
    : space_(&space), costs_(std::move(costs)) {
    for (const ListSpace::Choices& faction : space.factions()) {
        const auto place = static_cast<int>(menus_.size());
        Menu& menu = menus_.emplace_back();
        const auto is_support = [&](int form) { return space.forms().is_support(form); };
        // Only where every unit is of that sort is a list made of nothing else.
        const bool has_others = std::ranges::any_of(faction.forms, [&](int form) {
            return !is_support(form) && !space[form].unit.leads && !space.is_ally(place, form);
        });
        for (const int form : faction.forms) {
            if (menu.empty() || space[menu.back().front().form].troop != space[form].troop) {
                if (!space.is_ally(place, form)) firsts_.emplace_back(place, menu.size());
                menu.emplace_back();
            }
            const int follower = follower_of(space, form);
            auto variant = std::ranges::find(menu.back(), follower, &Variant::form);
            if (variant == menu.back().end())
                variant = menu.back().insert(variant, {form, has_others && is_support(form)});
            if (space[form].unit.leads) variant->leaders.push_back(form);
        }
    }
}

struct ListDraw::Kind {
    const Variant* variant;
    float share; ///< of the units
    int most;
    int count = 1;
};

struct ListDraw::Kinds {
    int faction = 0;
    FixedVector<Kind, Recipe::most_kinds> all;
    std::optional<int> leading; ///< the one that is a leader already
};

ListDraw::Kinds ListDraw::kinds_in(const Recipe& recipe) const {
    const auto [faction, first] = chosen(firsts_, recipe.choices[Recipe::troop]);
    const Menu& menu = menus_[faction];
    Kinds kinds{faction};
    for (int at = 0; at < Recipe::most_kinds; ++at) {
        if (recipe.of_kind(at, Recipe::presence) >= kind_chances[at]) continue;
        const auto& variants =
            at == 0 ? menu[first] : chosen(menu, recipe.of_kind(at, Recipe::troop));
        // Half of the kinds are plain, and the rest have any of their forms.
        const Variant& variant =
            chosen(variants, std::max(2 * recipe.of_kind(at, Recipe::form) - 1, 0.0F));
        const float share = recipe.of_kind(at, Recipe::share);
        Kind kind{&variant, at == 0 ? 0.2F + share : share * share, max_side_size};
        if (variant.is_support) kind.most = share < chance_of_second_support ? 2 : 1;
        if ((*space_)[variant.form].unit.leads) {
            if (kinds.leading) continue;
            kinds.leading = kinds.all.size();
            kind.most = 1;
        }
        kinds.all.push_back(kind);
    }
    return kinds;
}

std::optional<List> ListDraw::list(const Recipe& recipe, double points) const {
    if (firsts_.empty()) return std::nullopt;
    auto [faction, kinds, leading] = kinds_in(recipe);
    Kind& led_by = leading ? kinds[*leading] : chosen(kinds, recipe.choices[Recipe::leading_kind]);
    const std::vector<int>& leaders = led_by.variant->leaders;
    const int leader = leaders.empty() ? led_by.variant->form
                                       : chosen(leaders, recipe.choices[Recipe::reputation]);
    double left = points - costs_[leader] + costs_[led_by.variant->form];
    for (const Kind& kind : kinds) left -= costs_[kind.variant->form];

    // Units are shared out as seats are by Sainte-Lague's method.
    const auto claim = [](const Kind& kind) {
        return kind.count < kind.most ? kind.share / static_cast<float>(2 * kind.count + 1) : -1;
    };
    for (int size = kinds.size(); size < space_->sizes().most; ++size) {
        Kind& next = *std::ranges::max_element(kinds, {}, claim);
        const double price = costs_[next.variant->form];
        if (price > 2 * left && size >= space_->sizes().fewest) break;
        if (claim(next) < 0) return std::nullopt;
        ++next.count;
        left -= price;
    }
    List list{faction};
    list.lines.reserve(kinds.size() + 1);
    --led_by.count;
    list.add(leader, 1);
    for (const Kind& kind : kinds) list.add(kind.variant->form, kind.count);
    return space_->faults(list, {.costs = costs_}) == 0 ? list
                                                        : within_limits(std::move(list), points);
}

/// Units that may not keep their options do without them. Another size may then suit the points
/// better.
std::optional<List> ListDraw::within_limits(List list, double points) const {
    for (const List::Units& line : std::vector{list.lines}) {
        const int troop = (*space_)[line.form].troop;
        if (std::ranges::count(list.lines, troop, &List::Units::form) == 0)
            list.lines.push_back({troop, 0});
    }
    const auto of_size = [&](int size) { return space_->nearest(list, size, {}, costs_); };
    std::optional<List> legal = of_size(list.size());
    if (!legal) legal = of_size(static_cast<int>(usual_size(space_->sizes())));
    if (!legal) return std::nullopt;
    const auto size =
        static_cast<int>(std::clamp<double>(std::round(legal->size() * points / cost(*legal)),
                                            space_->sizes().fewest, space_->sizes().most));
    if (size != legal->size()) {
        if (std::optional<List> better = of_size(size)) legal = std::move(better);
    }
    return space_->faults(*legal, {.costs = costs_}) == 0 ? legal : std::nullopt;
}

std::optional<PerSide<List>> ListDraw::pair(const PerSide<Recipe>& recipes, const PairTerms& terms,
                                            Generator& generator) const {
    std::optional<PerSide<List>> best;
    double closest = widest_gap;
    const double tilt = terms.most_tilt * generator.between(-1.0F, 1.0F);
    const PerSide<double> shares{1 + tilt, 1 - tilt};
    const double close_enough = terms.most_tilt == 0 ? level_gap : widest_gap / 2;
    for (int tries = 0; tries < most_budgets_tried && closest > close_enough; ++tries) {
        // Very dear or cheap troops fight at the nearest budget that makes legal lists.
        double points = terms.points * (1 + terms.spread * generator.between(-1.0F, 1.0F));
        PerSide<List> lists;
        for (const Side side : {0, 1, 0}) {
            std::optional<List> made = list(recipes[side], points * shares[side]);
            if (!made) return best;
            lists[side] = std::move(*made);
            points = cost(lists[side]) / shares[side];
        }
        const double gap = std::abs(cost(lists[1]) / shares[1] / points - 1);
        if (gap >= closest) continue;
        best = std::move(lists);
        closest = gap;
    }
    return best;
}

} // namespace muster
