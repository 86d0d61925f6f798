#include "scenarios/reader/schema/swap.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// A unit may have several of these. Anything else gives way only to another of its table.
bool is_carried(const Gear& gear) { return is_among(gear.table(), {"weapons", "specials"}); }

bool may_replace(const Gear& taken, const Gear& dropped) {
    return taken.item != dropped.item &&
           (taken.table() == dropped.table() || (is_carried(taken) && is_carried(dropped)));
}

} // namespace

std::vector<std::pair<std::string, std::string>> sides_of_swap(const std::string& id) {
    constexpr std::string_view link = "_for_";
    constexpr std::size_t most_links = 4;
    std::vector<std::pair<std::string, std::string>> sides;
    for (std::size_t at = id.find(link); at != std::string::npos && sides.size() < most_links;
         at = id.find(link, at + 1))
        sides.emplace_back(id.substr(0, at), id.substr(at + link.size()));
    return sides;
}

void SwapTable::add(Gear gear) {
    places_.emplace(fold(gear.name()), gear_.size());
    places_.emplace(fold(gear.item), gear_.size());
    gear_.push_back(std::move(gear));
}

const Gear* SwapTable::gear_named(const std::string& id) const {
    return places_.count(id) == 1 ? &gear_[places_.find(id)->second] : nullptr;
}

std::string SwapTable::word_for(const Gear& gear) const {
    return gear_named(fold(gear.name())) != nullptr ? gear.name() : gear.item;
}

std::optional<Swap> SwapTable::find(const std::string& words) const {
    for (const auto& [first, second] : sides_of_swap(fold(words))) {
        const Gear* taken = gear_named(first);
        const Gear* dropped = gear_named(second);
        if (taken != nullptr && dropped != nullptr && may_replace(*taken, *dropped))
            return Swap{*taken, *dropped, word_for(*taken) + "-for-" + word_for(*dropped)};
    }
    return std::nullopt;
}

std::optional<std::string> SwapTable::fault_of(const std::string& words) const {
    const auto sides = sides_of_swap(fold(words));
    if (sides.empty()) return std::nullopt;
    const std::string start = "in the swap " + in_quotes(words) + ", ";
    for (const std::string& id : {sides[0].first, sides[0].second}) {
        const std::string word = replaced(id, "_", "-");
        if (places_.count(id) > 1)
            return fmt::format("{}{} is in several tables. Say which, as in {}", start,
                               in_quotes(word), gear_[places_.find(id)->second].item);
        if (!places_.contains(id))
            return fmt::format("{}{} is nothing that can be swapped. {}", start, in_quotes(word),
                               suggestion(word, transformed(gear_, &Gear::name)));
    }
    const Gear& taken = *gear_named(sides[0].first);
    const Gear& dropped = *gear_named(sides[0].second);
    return fmt::format("{}{} cannot take the place of {}. A swap names two different weapons or "
                       "specials, or two parts of one table",
                       start, taken.item, dropped.item);
}

std::optional<Swap> SwapTable::named_by(const Value& word) const {
    const std::string text = word.text().value_or("");
    std::optional<Swap> swap = find(text);
    if (!swap) word.refuse(fault_of(text).value_or(""), Problem::Kind::unknown_name);
    return swap;
}

bool has_to_give_up(const Names& items, const std::vector<Swap>& earlier, const Swap& swap) {
    const auto drops_it = [&](const Swap& each) { return each.dropped.item == swap.dropped.item; };
    return std::ranges::count(items, swap.dropped.item) > std::ranges::count_if(earlier, drops_it);
}

std::string swap_refusal(const std::string& troop, const Swap& swap) {
    if (troop.empty()) return swap.name + " is a swap, so the line must start from a troop";
    return fmt::format("{} cannot take {}: a swap needs a {} of the troop's own to give up, and "
                       "room for the {}",
                       troop, swap.name, swap.dropped.name(), swap.taken.name());
}

} // namespace muster
