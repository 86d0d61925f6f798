#pragma once

#include "scenarios/reader/schema/fields.hpp"
#include "sim/systems/training.hpp"

#include <span>

// The keys `features`, `trained` and `tactics` of a commander file, which hold what training found.
namespace muster {

/// Empty if the file has none. Features and weights that it leaves out have coefficients of 0.
WeightSets read_trained_sets(Fields& commander, const TrainingTerms& terms);

/// Null if the file has none.
std::shared_ptr<const Tactics> read_tactics(Fields& commander, const TrainingTerms& terms);

/// These add their keys to a commander's document.
void add_trained_sets(Node& commander, std::span<const WeightSet> sets, const TrainingTerms& terms);
void add_tactics(Node& commander, const Tactics& tactics, const TrainingTerms& terms);

std::uint64_t hash_of(const WeightSets& sets, std::uint64_t hash);

/// The set with each coefficient rounded to the digits that a file keeps.
WeightSet as_stored(WeightSet set);
float as_stored(float coefficient);

} // namespace muster
