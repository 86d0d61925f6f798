#include "scenarios/reader/schema/printed_names.hpp"

namespace muster {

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

std::string printed_line(const Catalogue& catalogue, const UnitType& unit) {
    return unit.has_own_name ? unit.name : printed_unit(catalogue, unit);
}

} // namespace muster
