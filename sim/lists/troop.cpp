#include "sim/lists/troop.hpp"
#include "sim/lists/unit_choices.hpp"

namespace muster {
namespace {

/// So many of the dearer troop, and the count of the cheaper that costs the same.
struct Budget {
    int dear;
    double cheap;
};

std::vector<Budget> budgets_within(SizeLimits sizes, Troop& dear, Troop& cheap) {
    std::vector<Budget> budgets;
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

Troop::Troop(const Inputs& inputs, std::string text)
    : catalogue_(inputs.catalogue.get()), text_(std::move(text)), named_(inputs.unit_named(text_)),
      legal_(inputs.legal_sizes(0)) {
    const std::string plain = without_leader_marks(*catalogue_, text_);
    follower_ = split(plain, '+') == split(text_, '+') ? named_ : inputs.unit_named(plain);
}

std::vector<Line> Troop::alone(int count) const {
    if (leads() && count > 1) return {{named_, 1}, {follower_, count - 1}};
    return {{named_, count}};
}

std::vector<UnitKind> Troop::kinds_alone(const ListRules& rules, int count) const {
    std::vector<UnitKind> kinds = transformed(
        alone(count), [&](const Line& line) { return rules.kind_of(line.unit, line.count); });
    kinds.front().fewest = 1;
    return kinds;
}

bool Troop::choose_faction(std::span<const LegalLists> factions) {
    const LegalLists* admitting = nullptr;
    for (const LegalLists& each : factions) {
        if (!each.rules().admits(named_)) continue;
        bool stands_alone = true;
        bool has_a_list = false;
        for (int count = legal_.fewest; count <= legal_.most && each.rules().has_limits();
             ++count) {
            const std::vector<UnitKind> kinds = kinds_alone(each.rules(), count);
            stands_alone &= each.rules().excess(kinds) == 0;
            has_a_list = has_a_list || each.nearest(kinds, count);
        }
        if (stands_alone) return true;
        if (admitting == nullptr && has_a_list) admitting = &each;
    }
    lists_ = admitting;
    return admitting != nullptr;
}

const std::shared_ptr<const Army>& Troop::army(int count) {
    const auto [entry, fresh] = armies_.try_emplace(count);
    std::shared_ptr<const Army>& army = entry->second;
    if (!fresh) return army;
    std::vector<Line> lines = alone(count);
    if (lists_ != nullptr && legal_.allows(count)) {
        const std::optional<std::vector<int>> counts =
            lists_->nearest(kinds_alone(lists_->rules(), count), count);
        if (!counts) return army;
        for (const UnitType& filler : lists_->fillers()) lines.push_back({filler});
        for (std::size_t at = 0; Line & line : lines) line.count = (*counts)[at++];
        std::erase_if(lines, [](const Line& line) { return line.count == 0; });
    }
    army = catalogue_->make_army(std::move(lines));
    if (!army && count > 1 && follower_.leads)
        throw InputError("a list has one leader, so it cannot be all of " + in_quotes(text_));
    return army;
}

std::vector<Troop> troops_named(const Inputs& inputs, const Names& names,
                                std::span<const LegalLists> factions) {
    std::vector<Troop> troops;
    ErrorCollector errors;
    for (const std::string& name : names) {
        errors.attempt([&] {
            if (!troops.emplace_back(inputs, name).choose_faction(factions) &&
                inputs.factions_are_chosen())
                throw InputError("no legal list of these factions has " + in_quotes(name) +
                                     ". Choose others",
                                 {"faction"});
        });
    }
    errors.throw_if_any();
    if (!names.empty()) return troops;
    for (const UnitType& unit : inputs.catalogue->troops) {
        if (!troops.emplace_back(inputs, unit.troop).choose_faction(factions)) troops.pop_back();
    }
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
    if (budgets.empty() && !first.needs_others() && !second.needs_others())
        budgets = budgets_within({1, max_side_size}, dear, cheap);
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
