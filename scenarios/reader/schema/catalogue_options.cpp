// What a list may give a troop: parts, and swaps.

#include "scenarios/reader/schema/catalogue.hpp"

namespace muster {

void Catalogue::allow_swaps_in(std::initializer_list<std::string_view> tables) {
    for (int at = 0; at < std::ssize(parts); ++at) {
        const PricedPart& part = parts[at];
        if (is_among(part.table(), tables))
            swap_table.add({part.item, name_in_print(part.name(), part.labels), at});
    }
}

int Catalogue::offer(const Swap& swap) {
    auto found = std::ranges::find(offered_swaps_, swap);
    if (found == offered_swaps_.end()) found = offered_swaps_.insert(found, swap);
    return static_cast<int>(std::ssize(parts) + (found - offered_swaps_.begin()));
}

std::string Catalogue::word_for(int option) const {
    if (const Swap* swap = swap_of(option)) return swap->name;
    const std::string word = parts[option].name();
    return parts_named(word).size() > 1 ? parts[option].item : word;
}

Names Catalogue::names_of(const std::vector<int>& options) const {
    return transformed(options, [&](int option) {
        return swap_of(option) != nullptr ? swap_of(option)->name : parts[option].name();
    });
}

bool Catalogue::has_option(const UnitType& unit, int option) const {
    const Swap* swap = swap_of(option);
    return swap != nullptr ? std::ranges::count(unit.swaps, *swap) > 0
                           : std::ranges::count(unit.parts, option) > 0;
}

std::vector<int> Catalogue::usual_options() const {
    std::vector<int> options;
    for (int part = 0; part < std::ssize(parts); ++part) {
        if (is_reputation(part)) options.push_back(part);
    }
    return options;
}

std::vector<int> Catalogue::all_options_of(const Faction& faction) const {
    std::vector<int> all = faction.options;
    for (const int troop : faction.troops) {
        if (!troop_rules[troop].options) continue;
        for (const int option : *troop_rules[troop].options) {
            if (std::ranges::count(all, option) == 0) all.push_back(option);
        }
    }
    return all;
}

bool Catalogue::is_for_leaders(int option) const {
    const std::optional<int> part = part_of_option(option);
    if (!part) return false;
    const int special = *part - part_of_special(0);
    return special >= 0 ? specials.is_only_for_leaders(special) : is_reputation(*part);
}

} // namespace muster
