#pragma once

#include <optional>

namespace muster {

/// These apply to the training of a whole catalogue.
struct TrainOptions {
    /// Train on random variations of the catalogue's stats, and not on the catalogue itself.
    bool random_stats = false;
    /// How many sets of weights to train apart: 1, or `set_count` by default.
    std::optional<int> sets;
    /// Learn a new library of tactics, and one change for all the sets.
    bool tactics = false;
};

} // namespace muster
