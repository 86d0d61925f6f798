#pragma once

#include "core/geometry.hpp"
#include "core/index_set.hpp"
#include "core/simd.hpp"

// Parts of kernels that search a set, whose members' values are stored by column. They take the
// members in groups of eight, each of which is named by its first index.
namespace muster::simd {

/// Visits every group that has a member of `among`, which must not be empty. Beyond the first,
/// groups go in pairs, because an idle one costs less than a loop whose length the processor cannot
/// foresee.
template <typename Visit> void for_each_group(IndexSet among, Visit visit) {
    std::uint64_t left = among.bits();
    if (left < 1U << lane_count) return visit(0);
    do {
        const int first = std::countr_zero(left) & (-2 * lane_count);
        left &= ~std::uint64_t{0xFFFF} << first;
        visit(first);
        visit(first + lane_count);
    } while (left != 0);
}

/// The members of `among` for which `test` holds. It gives the mask of one group.
template <typename Test> IndexSet members_where(IndexSet among, Test test) {
    std::uint64_t found = 0;
    for_each_group(among, [&](int first) { found |= test(first).bits() << first; });
    return IndexSet{found} & among;
}

struct Least {
    IndexSet members; ///< more than one in a tie
    float value;
};

/// The members of `among` with the least value, which is under `far_away`. `values_of` gives those
/// of one group.
template <typename Floats> Least least_of(IndexSet among, auto values_of) {
    std::array<float, 64> values;
    Floats least = far_away;
    for_each_group(among, [&](int first) {
        const Floats group =
            select(Floats::mask_without(among.bits() >> first), far_away, values_of(first));
        group.store(&values[first]);
        least = min(least, group);
    });
    const float value = least.least();
    return {members_where(among, [&](int first) { return Floats{&values[first]} <= value; }),
            value};
}

} // namespace muster::simd
