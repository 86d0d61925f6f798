#include "sim/lists/legal_lists.hpp"

#include "sim/lists/unit_choices.hpp"

namespace muster {

LegalLists::LegalLists(const Catalogue& catalogue, const Faction* faction)
    : rules_(catalogue, faction) {
    if (!rules_.has_limits()) return;
    UnitChoices choices{catalogue};
    std::vector<int> roots = transformed(
        faction->troops, [&](int troop) { return choices.add_root(catalogue.troops[troop]); });
    for (const UnitType& troop : catalogue.troops) {
        if (std::ranges::count(faction->troops, troop.base) == 0 && rules_.has_troop(troop))
            roots.push_back(choices.add_root(troop));
    }
    const auto options_of = [&](int /*root*/) {
        return rules_.minimums().any() ? faction->options : std::vector<int>{};
    };
    fillers_ = transformed(choices.fillers(rules_, roots, options_of, false),
                           [&](int form) { return choices[form].unit; });
    std::ranges::reverse(fillers_);
    kinds_ = transformed(fillers_, [&](const UnitType& unit) { return rules_.kind_of(unit); });
}

std::optional<std::vector<int>> LegalLists::nearest(std::span<const UnitKind> wanted,
                                                    int size) const {
    std::vector<UnitKind> kinds = kinds_;
    kinds.insert(kinds.end(), wanted.begin(), wanted.end());
    std::optional<std::vector<int>> counts = rules_.nearest(kinds, size);
    if (counts) std::rotate(counts->begin(), counts->begin() + std::ssize(kinds_), counts->end());
    return counts;
}

void LegalLists::require_feasible(SizeLimits sizes, const std::string& noun) const {
    if (!rules_.has_limits()) return;
    if (const std::optional<Problem> obstacle = rules_.obstacle(kinds_, sizes, {}, noun))
        throw InputError(std::vector{*obstacle});
}

std::vector<LegalLists> legal_lists_of(const Inputs& inputs) {
    std::vector<LegalLists> all;
    ErrorCollector errors;
    for (const Faction* faction : inputs.factions) {
        errors.attempt([&] {
            all.emplace_back(*inputs.catalogue, faction)
                .require_feasible(inputs.legal_sizes(0), inputs.vocabulary().unit);
        });
    }
    errors.throw_if_any();
    if (all.empty()) all.emplace_back(*inputs.catalogue, nullptr);
    return all;
}

} // namespace muster
