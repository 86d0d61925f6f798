#include "reports/print/printed_units.hpp"

#include "scenarios/reader/schema/special_wording.hpp"

namespace muster::report {

Names equipment_of(const Catalogue& catalogue, const UnitType& unit,
                   const PrintedProfile& profile) {
    Names names = profile.weapons;
    for (const int special : unit.specials) {
        const WeaponSpecial* own = find_weapon_special(unit.weapon_specials, special);
        names.push_back(printed_part(catalogue, catalogue.part_of_special(special)) +
                        (own != nullptr ? " (with the " + listed(own->weapons, "or") + ")" : ""));
    }
    return names;
}

std::string stats_text(const PrintTerms& terms, const Names& values) {
    Names stats;
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (!values[at].empty()) stats.push_back(terms.stats[at] + " " + values[at]);
    }
    return joined(stats, ", ");
}

PrintedRule printed_special(const Catalogue& catalogue, int special) {
    const SpecialRule& rule = catalogue.specials[special];
    return {rule.printed_name(),
            rule.text.empty() ? wording_of(catalogue.specials, special) : rule.text};
}

void add_rules(std::vector<PrintedRule>& rules, const std::vector<PrintedRule>& more) {
    for (const PrintedRule& rule : more) {
        if (std::ranges::count(rules, rule) == 0) rules.push_back(rule);
    }
}

} // namespace muster::report
