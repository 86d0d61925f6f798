#include "reports/print/printed_units.hpp"

#include "scenarios/reader/schema/special_wording.hpp"

namespace muster::report {

std::string printed_swap(const Swap& swap) {
    return swap.taken.title + " in place of " + swap.dropped.title;
}

std::string printed_troop(const Catalogue& catalogue, const UnitType& unit) {
    const std::string name =
        unit.base ? catalogue.troops[*unit.base].name : split(unit.troop, '+').front();
    return name_in_print(name, unit.labels);
}

std::string printed_part(const Catalogue& catalogue, int part) {
    return name_in_print(catalogue.parts[part].name(), catalogue.parts[part].labels);
}

std::string printed_option(const Catalogue& catalogue, int option) {
    const Swap* swap = catalogue.swap_of(option);
    return swap != nullptr ? printed_swap(*swap) : printed_part(catalogue, option);
}

std::string printed_item(const Catalogue& catalogue, const std::string& item) {
    const std::string name = is_troop_item(item) ? item.substr(item.find('.') + 1) : item;
    if (const std::optional<int> troop = catalogue.find_troop(name))
        return printed_troop(catalogue, catalogue.troops[*troop]);
    const auto part = std::ranges::find(catalogue.parts, item, &PricedPart::item);
    if (part == catalogue.parts.end()) return item;
    std::string kind = part->table();
    if (kind.ends_with('s')) kind.pop_back();
    std::ranges::replace(kind, '_', ' ');
    return name_in_print(part->name(), part->labels) + " (" + kind + ")";
}

std::string printed_unit(const Catalogue& catalogue, const UnitType& unit) {
    Names names{printed_troop(catalogue, unit)};
    for (const Swap& swap : unit.swaps) names.push_back(printed_swap(swap));
    for (const int part : unit.additions) names.push_back(printed_part(catalogue, part));
    return joined(names, ", ");
}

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
