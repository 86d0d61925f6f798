#pragma once

#include "scenarios/reader/schema/fields.hpp"
#include "sim/interface/training.hpp"

#include <span>

// The keys `features` and `trained` of a commander file, which hold what training found.
namespace muster {

/// Empty if the file has none. Features and weights that it leaves out have coefficients of 0.
WeightSets read_trained_sets(Fields& commander, const TrainingTerms& terms);

/// Adds both keys to a commander's document.
void add_trained_sets(Node& commander, std::span<const WeightSet> sets, const TrainingTerms& terms);

std::uint64_t hash_of(const WeightSets& sets, std::uint64_t hash);

/// The set with each coefficient rounded to the digits that a file keeps.
WeightSet as_stored(WeightSet set);

} // namespace muster
