#pragma once

#include "sim/sampling/sampling.hpp"
#include "sim/stats/standings.hpp"

namespace muster {

/// The numbers of the first troop that the others are matched against.
constexpr std::array<int, 3> reference_sizes{5, 10, 20};

/// How many of a troop make an even match for so many of the first.
struct Parity {
    enum class Finding : std::uint8_t {
        found,
        more_than_the_limit, ///< the largest army that can be played still loses
        fewer_than_one,
        unfinished,
    };

    int against = 0;
    Finding finding = Finding::unfinished;
    std::optional<Estimate> count;
    std::optional<Estimate> per_ten; ///< the count, scaled to ten of the first troop
};

struct Equivalent {
    std::array<Parity, reference_sizes.size()> sizes;
    /// False if two sizes surely differ by over 10%. Nothing, if fewer than two were found.
    std::optional<bool> holds;
    /// The price at which that many would cost as much as ten of the first troop.
    std::optional<Estimate> worth;

    const Parity& at_ten() const { return sizes[1]; }
};

struct CompareStudy {
    Basis basis;
    Names names;
    std::vector<int> points;
    Standings equal_points;
    Standings equal_numbers;
    int number = 0;                      ///< on each side, at equal numbers
    std::vector<Equivalent> equivalents; ///< for each troop, the first included
};

/// The troops against each other; all the catalogue's, if none is named.
CompareStudy study_compare(const Inputs& given, const Names& names, const Sampling& sampling,
                           Runner& runner);

} // namespace muster
