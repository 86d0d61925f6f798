#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster {

/// A value that two catalogues state differently, or an entry that only one has.
struct CatalogueChange {
    Names keys;
    PerSide<Data> values;       ///< the old and the new; null where there is none
    PerSide<std::string> texts; ///< the same in words; empty where there is none

    std::string key() const { return joined(keys, "."); }
};

/// In the old catalogue's order. How a value is written makes no difference, nor do names and
/// notes.
std::vector<CatalogueChange> changes_between(const Inputs& old, const Inputs& revised);

/// The inputs with the other catalogue's value under these keys. Nothing, if that is not valid.
std::optional<Inputs> with_value_from(const Inputs& inputs, const Inputs& other, const Names& keys);

} // namespace muster
