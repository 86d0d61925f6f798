#include "sim/lists/troop.hpp"

namespace muster {
namespace {

bool marks_a_leader(const Catalogue& catalogue, const std::string& word) {
    const std::string id = fold(word);
    return id == Catalogue::plain_leader ||
           std::ranges::any_of(catalogue.parts, [&](const PricedPart& part) {
               const std::string suffix = fold(part.leader_suffix);
               return !suffix.empty() && (suffix == id || suffix.ends_with("." + id));
           });
}

/// So many of the dearer troop, and the count of the cheaper that costs the same.
struct Budget {
    int dear;
    double cheap;
};

std::vector<Budget> budgets_within(SizeLimits sizes, Troop& dear, Troop& cheap) {
    std::vector<Budget> budgets;
    for (int count = sizes.fewest; count <= sizes.most; ++count) {
        const double spare = dear.army(count)->points - cheap.army(1)->points;
        const double others = 1 + spare / std::max(cheap.unit().points, 1);
        if (others >= sizes.fewest && others <= sizes.most) budgets.push_back({count, others});
    }
    return budgets;
}

} // namespace

Troop::Troop(const Inputs& inputs, std::string text)
    : catalogue_(inputs.catalogue.get()), text_(std::move(text)), named_(inputs.unit_named(text_)) {
    Names words = split(text_, '+');
    const auto dropped =
        std::ranges::remove_if(words.begin() + 1, words.end(), [&](const std::string& word) {
            return marks_a_leader(*inputs.catalogue, word);
        });
    follower_ =
        dropped.empty() ? named_ : inputs.unit_named(joined({words.begin(), dropped.begin()}, "+"));
}

const std::shared_ptr<const Army>& Troop::army(int count) {
    std::shared_ptr<const Army>& army = armies_[count];
    if (army) return army;
    army = leads() && count > 1 ? catalogue_->make_army({{named_, 1}, {follower_, count - 1}})
                                : catalogue_->make_army({{named_, count}});
    if (!army)
        throw InputError("a list has one leader, so it cannot be all of " + in_quotes(text_));
    return army;
}

std::vector<Troop> troops_named(const Inputs& inputs, const Names& names) {
    std::vector<Troop> troops;
    ErrorCollector errors;
    for (const std::string& name : names) {
        errors.attempt([&] { troops.emplace_back(inputs, name); });
    }
    errors.throw_if_any();
    if (!names.empty()) return troops;
    for (const UnitType& unit : inputs.catalogue->troops) troops.emplace_back(inputs, unit.troop);
    return troops;
}

double usual_size(SizeLimits legal) {
    constexpr double section = 11;
    const double range = std::max(legal.most - legal.fewest, 0);
    return std::clamp(section, legal.fewest + range / 4, legal.fewest + range / 2);
}

MatchupMix at_equal_points(const Inputs& inputs, Troop& first, Troop& second) {
    constexpr std::size_t most_budgets = 3;
    const bool first_is_dear = first.unit().points >= second.unit().points;
    Troop& dear = first_is_dear ? first : second;
    Troop& cheap = first_is_dear ? second : first;
    const SizeLimits legal = inputs.legal_sizes(0);
    std::vector<Budget> budgets = budgets_within(legal, dear, cheap);
    if (budgets.empty()) budgets = budgets_within({1, max_side_size}, dear, cheap);
    std::ranges::stable_sort(budgets, {}, [&](const Budget& budget) {
        return std::abs(std::sqrt(budget.dear * budget.cheap) - usual_size(legal));
    });
    if (budgets.size() > most_budgets) budgets.erase(budgets.begin() + most_budgets, budgets.end());

    MatchupMix mix;
    for (const Budget& budget : budgets) {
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
