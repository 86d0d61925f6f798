#include "scenarios/reader/schema/rule_clashes.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

bool may_apply_together(const Special& a, const Special& b, const SpecialTerms& terms) {
    Conditions opposed = (a.when & b.unless) | (a.unless & b.when);
    // An aura asks it of the bearer, who may be another unit.
    if (a.aura > 0 || b.aura > 0) opposed.remove(terms.leader_condition);
    return opposed.empty() && a.on_enemies == b.on_enemies &&
           std::max(a.first_turn, b.first_turn) <= std::min(a.last_turn, b.last_turn);
}

bool share_weapons(const Mentioned& a, const Mentioned& b) {
    return !a || !b || std::ranges::any_of(a.places, [&](int weapon) { return b.has(weapon); });
}

/// "set aimed_fire_bonus: fine-sights to 30, and plain-sights to 25"
std::optional<std::string> clash_between(const SpecialRules& rules, int first, int second,
                                         bool share_an_attack) {
    const SpecialRule& a = rules[first];
    const SpecialRule& b = rules[second];
    if (a.rules.empty() || a.shares_group_with(b) || !share_weapons(a.with, b.with) ||
        !share_weapons(a.against_weapon, b.against_weapon) ||
        !may_apply_together(a.special, b.special, rules.terms()))
        return std::nullopt;
    for (const KeyInfo& key : a.rules) {
        const auto other = std::ranges::find(b.rules, key.key, &KeyInfo::key);
        if (other == b.rules.end() || other->change == key.change) continue;
        if (key.change.of_attack && !share_an_attack) continue;
        return fmt::format("set {}: {} to {}, and {} to {}", key.key, a.name, key.value, b.name,
                           other->value);
    }
    return std::nullopt;
}

constexpr const char* clash_advice = "Keep one, or give them conditions that never hold together";

} // namespace

std::optional<std::string> clash_in_unit(const SpecialRules& rules,
                                         const std::vector<int>& specials,
                                         const std::vector<WeaponSpecial>& of_weapons) {
    for (std::size_t second = 1; second < specials.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const WeaponSpecial* a = find_weapon_special(of_weapons, specials[first]);
            const WeaponSpecial* b = find_weapon_special(of_weapons, specials[second]);
            const bool shared = a == nullptr || b == nullptr || (a->slots & b->slots).any();
            if (const auto clash = clash_between(rules, specials[first], specials[second], shared))
                return fmt::format("has two specials that {}. {}", *clash, clash_advice);
        }
    }
    return std::nullopt;
}

std::optional<AuraClash> clash_in_list(const SpecialRules& rules,
                                       const std::vector<int>& specials) {
    for (const int aura : specials) {
        if (rules[aura].special.aura == 0) continue;
        for (const int other : specials) {
            if (const auto clash = clash_between(rules, aura, other, true))
                return AuraClash{aura, fmt::format("the aura of {} lets two of the list's specials "
                                                   "reach one {}, and both {}. {}",
                                                   rules[aura].name, rules.terms().unit, *clash,
                                                   clash_advice)};
        }
    }
    return std::nullopt;
}

} // namespace muster
