#include "sim/interface/system.hpp"

namespace muster {

std::uint64_t Matchup::hash() const {
    std::uint64_t result = subkey(catalogue->hash, scenario->hash);
    for (const Side side : both_sides) {
        result = subkey(subkey(result, armies[side]->hash), commanders[side]->hash);
    }
    return result;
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
