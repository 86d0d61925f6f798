#include "sim/systems/system.hpp"

#include "scenarios/reader/schema/scenario_forces.hpp"

namespace muster {

std::uint64_t Matchup::hash() const {
    std::uint64_t result = subkey(catalogue->hash, scenario->hash);
    for (const Side side : both_sides) {
        result = subkey(subkey(result, armies[side]->hash), commanders[side]->hash);
    }
    return keeps_seats ? subkey(result, 1) : result;
}

Matchup Matchup::reversed() const {
    Matchup other = *this;
    std::swap(other.armies[0], other.armies[1]);
    std::swap(other.commanders[0], other.commanders[1]);
    return other;
}

Matchup Matchup::seated(int seat) const {
    Matchup taken = *this;
    if (!needs_seating()) return taken;
    taken.catalogue = scenario->catalogue;
    for (const Side side : both_sides) {
        const Army& army = *armies[side];
        const int own = side == 0 ? seat : 1 - seat;
        if (army.size + scenario->seats[own].free_count() > max_side_size) {
            throw over_limit(army.place, "with the free units of " + in_quotes(scenario->name) +
                                             ", the side has more than " +
                                             counted(max_side_size, "unit"));
        }
        auto whole = std::make_shared<const Army>(seated_army(army, *catalogue, *scenario, own));
        if (whole->specials.size() > max_list_specials)
            throw over_limit(army.place, *why_unseated(army.specials, *scenario, own));
        taken.armies[side] = std::move(whole);
    }
    return taken;
}

bool Matchup::plays_like(const Matchup& other) const {
    const auto alike = [](const auto& a, const auto& b) {
        const bool same_tactics =
            a->tactics == b->tactics || (a->tactics && b->tactics && *a->tactics == *b->tactics);
        return a->method == b->method && a->rollouts == b->rollouts && *a->sets == *b->sets &&
               same_tactics && a->practises == b->practises &&
               (!a->practises || a->held == b->held) &&
               std::ranges::equal(a->weights, b->weights, {}, &KeyInfo::value, &KeyInfo::value);
    };
    return scenario->swap_seats == other.scenario->swap_seats &&
           std::ranges::equal(commanders, other.commanders, alike) &&
           system->same_setup(*this, other);
}

PerUnit<int> Matchup::lines_of_units() const {
    PerUnit<int> lines{};
    for (const Side side : both_sides) {
        int* next = &lines[first_unit(side)];
        for (int at = 0; const Line& line : armies[side]->lines)
            next = std::fill_n(next, line.count, at++);
    }
    return lines;
}

} // namespace muster
