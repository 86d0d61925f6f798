// The random steps from one list to another.

#include "sim/lists/list_space.hpp"

namespace muster {
namespace {

int occupied_unit(const ListSpace::UnitCounts& counts, Generator& generator) {
    return std::next(counts.begin(), generator.below(static_cast<int>(counts.size())))->first;
}

/// One unit half of the time, and otherwise any number up to `most`.
int some_units(int most, Generator& generator) {
    return generator.one_in(2) ? 1 : generator.between(1, std::max(most, 1));
}

void swap_units(ListSpace::UnitCounts& counts, int from, int to, int units) {
    units = std::min(units, counts[from]);
    add_units(counts, from, -units);
    add_units(counts, to, units);
}

} // namespace

/// One that the list has, or any troop, which sometimes has an option.
int ListSpace::draw_unit(const UnitCounts& counts, std::size_t faction, Generator& generator) {
    if (!counts.empty() && generator.one_in(2)) return occupied_unit(counts, generator);
    const int root = generator.pick(choices_.factions[faction].roots);
    const std::optional<int> option =
        generator.one_in(3) ? draw_option(faction, root, false, generator) : std::nullopt;
    return option ? toggled(root, *option) : root;
}

std::optional<int> ListSpace::draw_option(std::size_t faction, int unit, bool for_leader,
                                          Generator& generator) const {
    std::vector<int> options =
        choices_.options_of(choices_.factions[faction], choices_.units[unit].root);
    std::erase_if(options,
                  [&](int option) { return choices_.units.is_for_leaders(option) != for_leader; });
    return options.empty() ? std::nullopt : std::optional{generator.pick(options)};
}

int ListSpace::toggled(int unit, int option) {
    const int root = choices_.roots[choices_.units[unit].root].kind;
    std::vector<int> options = choices_.units[unit].options;
    if (std::erase(options, option) == 0) options.push_back(option);
    if (const std::optional<int> form = choices_.units.with_options(root, options)) return *form;
    for (const int rival : choices_.units[unit].options) {
        std::vector<int> fewer = options;
        std::erase(fewer, rival);
        if (const std::optional<int> form = choices_.units.with_options(root, fewer)) return *form;
    }
    return unit;
}

/// For some units of one line, or for all the list.
void ListSpace::change_option(UnitCounts& counts, std::size_t faction, Generator& generator) {
    const int unit = occupied_unit(counts, generator);
    const std::optional<int> option = draw_option(faction, unit, false, generator);
    if (!option) return;
    if (!generator.one_in(3))
        return swap_units(counts, unit, toggled(unit, *option),
                          some_units(2 * counts[unit], generator));
    const auto has_it = [&](int each) {
        return std::ranges::count(choices_.units[each].options, *option) > 0;
    };
    for (const auto& [each, count] : UnitCounts{counts}) {
        if (has_it(each) == has_it(unit)) swap_units(counts, each, toggled(each, *option), count);
    }
}

/// Gives the leader another reputation, or the command to another unit.
void ListSpace::change_leader(UnitCounts& counts, std::size_t faction, Generator& generator) {
    const auto leader = std::ranges::find_if(
        counts, [&](const auto& entry) { return choices_.units[entry.first].unit.leads; });
    int unit = occupied_unit(counts, generator);
    std::optional<int> option = draw_option(faction, unit, true, generator);
    if (!option) return;
    if (leader != counts.end()) {
        const int old = leader->first;
        const UnitChoice& choice = choices_.units[old];
        if (choices_.units[choice.root].unit.leads || generator.one_in(2)) unit = old;
        if (unit != old) {
            std::vector<int> kept = choice.options;
            if (generator.one_in(2))
                option = *std::ranges::find_if(kept.rbegin(), kept.rend(), [&](int each) {
                    return choices_.units.is_for_leaders(each);
                });
            std::erase_if(kept, [&](int each) { return choices_.units.is_for_leaders(each); });
            swap_units(counts, old,
                       choices_.units.with_options(choice.root, kept).value_or(choice.root), 1);
        }
    }
    swap_units(counts, unit, toggled(unit, *option), 1);
}

/// Drops units, or their options, until the list fits. The leader is the last to go.
void ListSpace::trim(UnitCounts& counts, Generator& generator) {
    for (int tries = 0; tries < 4 * max_side_size && !counts.empty() && !fits(counts); ++tries) {
        const int unit = occupied_unit(counts, generator);
        const UnitChoice& choice = choices_.units[unit];
        if (choice.unit.leads && counts[unit] == 1 && !generator.one_in(8)) continue;
        if (!choice.options.empty() && generator.one_in(4)) {
            swap_units(counts, unit, toggled(unit, generator.pick(choice.options)), 1);
        } else {
            add_units(counts, unit, -1);
        }
    }
}

/// Spends spare points on more of the unit, while that breaks no limit further.
void ListSpace::top_up(UnitCounts& counts, std::size_t faction, int unit) {
    for (int before = excess(counts, faction);;) {
        add_units(counts, unit, 1);
        const int after = excess(counts, faction);
        if (!fits(counts) || after > before) return add_units(counts, unit, -1);
        before = after;
    }
}

/// Spends points that would buy no further unit.
void ListSpace::spend_on_options(UnitCounts& counts, std::size_t faction, Generator& generator) {
    for (int tries = 0; tries < 16 && points_of(counts) < *choices_.points; ++tries) {
        UnitCounts changed = counts;
        const int unit = occupied_unit(counts, generator);
        if (generator.one_in(3)) {
            change_leader(changed, faction, generator);
        } else if (const std::optional<int> option = draw_option(faction, unit, false, generator)) {
            swap_units(changed, unit, toggled(unit, *option), 1);
        }
        if (points_of(changed) > points_of(counts) && allows(changed)) counts = std::move(changed);
    }
}

ListSpace::UnitCounts ListSpace::near(UnitCounts counts, Generator& generator) {
    enum Step : std::uint8_t { drop, add, swap, swap_again, option, option_again, leader };
    const std::size_t faction = counts.empty()
                                    ? generator.below(static_cast<int>(choices_.factions.size()))
                                    : nearest_faction(counts);
    const int step =
        counts.empty() ? add : generator.below(choices_.has_options ? leader + 1 : option);
    if (step == leader) {
        change_leader(counts, faction, generator);
    } else if (step >= option) {
        change_option(counts, faction, generator);
    } else {
        const int units = some_units(size_of(counts), generator);
        const int to = draw_unit(counts, faction, generator);
        if (step != add) add_units(counts, occupied_unit(counts, generator), -units);
        if (step != drop) add_units(counts, to, units);
    }
    if (!spends_) return counts;
    trim(counts, generator);
    // Spare points are nearly always worth spending, but a weak unit can be a liability.
    for (int tries = generator.one_in(5) ? 0 : 3; tries > 0; --tries)
        top_up(counts, faction, draw_unit(counts, faction, generator));
    if (excess(counts, faction) > 0)
        counts = nearest_legal(faction, counts, std::max(size_of(counts), choices_.sizes.fewest))
                     .value_or(counts);
    if (choices_.has_options && !counts.empty() && !generator.one_in(4))
        spend_on_options(counts, faction, generator);
    return counts;
}

} // namespace muster
