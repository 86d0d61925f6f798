#pragma once

#include "sim/inputs/variants.hpp"
#include "sim/statistics/standings.hpp"
#include "sim/studies/duel.hpp"

namespace muster {

struct MatrixOptions {
    /// Changes to play the whole matrix under, beside the inputs as they are.
    std::vector<Variant> variants;
    /// Keep a `ScenarioDuel` for every match-up in every scenario.
    bool keep_duels = false;
};

/// Everything about one match-up in one scenario.
struct ScenarioDuel {
    PerSide<int> lists{};
    int scenario = 0;
    Tally tally; ///< with the course
    Duel duel;   ///< its verdict is not corrected for the number of match-ups
};

/// What a variant does to one match-up, for its first list.
struct Shift {
    PerSide<int> lists{};
    Estimate before;
    Estimate after;
    Estimate change;
    Estimate corrected_change; ///< for the number of match-ups

    bool sure() const { return !corrected_change.holds(0); }
};

struct MatrixVariant {
    std::string set;
    std::vector<int> points; ///< of each list
    Standings standings;
    std::vector<Shift> shifts; ///< largest first
};

struct MatrixStudy {
    Basis basis;
    Standings overall;                  ///< of the scores averaged over the scenarios
    std::vector<Standings> by_scenario; ///< empty if there is only one
    std::vector<MatrixVariant> variants;
    std::vector<ScenarioDuel> duels; ///< in the order of `pairings`, and within that by scenario
};

using Cells = std::vector<std::span<const Tally>>;

/// Each pairing's tallies in all its scenarios, or in only one.
Cells cells_of(std::span<const Tally> tallies, std::size_t scenarios,
               std::optional<std::size_t> only = std::nullopt);

/// The largest first. The tallies are in the order of the pairs of lists, and within that by
/// scenario.
std::vector<Shift> shifts_of(const std::vector<PerSide<int>>& pairs, std::span<const Tally> earlier,
                             std::span<const Tally> later);

/// Every list of the inputs against every other.
MatrixStudy study_matrix(const Inputs& given, const MatrixOptions& options, Sampling sampling,
                         Runner& runner);

} // namespace muster
