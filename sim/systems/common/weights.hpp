#pragma once

#include "core/rows.hpp"
#include "sim/systems/training.hpp"

namespace muster {

/// One weight of a system's heuristic player. The shipped commander files hold the numbers.
struct WeightRow {
    struct Training {
        /// Among the trained weights, from 1. It is 0 for one that training leaves alone.
        int number = 0;
        float step = 0;
        TrainedWeight::Scope scope = TrainedWeight::Scope::side;
    };

    const char* key;
    const char* meaning;
    bool is_share; ///< it is at most 1, and any other at most 100
    Training training;
};

/// The words in which a table of weights is written.
namespace weight_words {

constexpr auto per_unit = TrainedWeight::Scope::unit;
constexpr auto per_matchup = TrainedWeight::Scope::matchup;

constexpr WeightRow amount(const char* key, const char* meaning,
                           WeightRow::Training training = {}) {
    return {key, meaning, false, training};
}
constexpr WeightRow share(const char* key, const char* meaning, WeightRow::Training training = {}) {
    return {key, meaning, true, training};
}

} // namespace weight_words

/// A value for each row of a table of weights. Code names one by its key: `weights["caution"]`.
template <const auto& Rows> struct BasicWeights {
    static constexpr const auto& rows = Rows;
    /// The row of each trained weight. It does not compile if their numbers repeat or leave a gap.
    static constexpr auto trained_rows = [] {
        constexpr auto number_of = [](const WeightRow& row) { return row.training.number; };
        std::array<int, std::ranges::count_if(Rows, number_of)> found{};
        for (int number = 0; int& row : found) {
            row = static_cast<int>(std::ranges::find(Rows, ++number, number_of) - Rows.begin());
            if (row == std::ssize(Rows)) throw std::invalid_argument("no weight has this number");
        }
        return found;
    }();
    static_assert(trained_rows.size() <= max_trained_weights);

    float operator[](RowKey<Rows> row) const { return values[row]; }

    std::array<float, Rows.size()> values{};
};

} // namespace muster
