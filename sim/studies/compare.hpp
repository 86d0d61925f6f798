#pragma once

#include "sim/statistics/firmness.hpp"
#include "sim/statistics/sampling.hpp"
#include "sim/statistics/standings.hpp"
#include <map>

namespace muster {

/// The numbers of the first troop that the others are matched against.
constexpr std::array<int, 3> reference_sizes{5, 10, 20};

constexpr int most_without_panel = 30;

struct CompareOptions {
    Names troops; ///< if empty, all the catalogue's
    /// Over `most_without_panel` troops play only a panel of them, so that the work grows in step
    /// with their number. The panel is spread over the range of prices, and is listed first.
    bool allow_panel = false;
};

/// How many of a troop make an even match for so many of the first.
struct Parity {
    enum class Finding : std::uint8_t {
        found,
        more_than_the_limit, ///< the largest army that can be played still loses
        fewer_than_one,
        unfinished,
        undecided, ///< no count is shown to lose, or none to win
        limited,   ///< one of the two troops may not make a list by itself
    };
    /// What kept a count from being found, or may have bent the one that was.
    enum class Cause : std::uint8_t { no_fighting, draws, frontage, few_battles };

    int against = 0;
    Finding finding = Finding::unfinished;
    std::optional<Estimate> count;
    std::optional<Estimate> per_ten; ///< the count, scaled to ten of the first troop
    std::optional<Cause> cause;
};

struct Equivalent {
    std::array<Parity, reference_sizes.size()> sizes;
    /// Whether the ratio is the same at every size, to within 10%. Nothing, if none was found.
    std::optional<Firmness> firmness;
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
    /// The pairs that cannot meet at equal points: one of the first costs more than a whole army
    /// of the second.
    std::vector<std::array<int, 2>> unmatched;
    /// For each troop that its faction's limits do not let stand alone, its list at equal numbers.
    std::map<int, std::string> mixed_lists;
    int abreast = 0; ///< about how many units fit side by side, in the narrowest scenario
    int largest = max_side_size;         ///< the most units that a side can hold
    int number = 0;                      ///< on each side, at equal numbers
    std::vector<Equivalent> equivalents; ///< for each troop, the first included
};

void check_compare(const Inputs& given, const CompareOptions& options);
/// The troops against each other.
CompareStudy study_compare(const Inputs& given, const CompareOptions& options,
                           const Sampling& sampling, Runner& runner);

} // namespace muster
