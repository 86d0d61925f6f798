#pragma once

#include "core/rows.hpp"
#include "sim/interface/system.hpp"

namespace muster {

/// A roll's modifiers under their keys, for replays and odds.
template <const auto& Rows> Modifiers named(const ModifierSet<Rows>& set) {
    Modifiers modifiers{};
    for (int at = 0; const Row& row : Rows) modifiers.add(std::string(row.key), set.amounts[at++]);
    return modifiers;
}

/// A system's counters, for its `Vocabulary`.
template <std::size_t Count> std::vector<Term> terms_of(const std::array<Row, Count>& counters) {
    static_assert(Count <= max_abilities);
    std::vector<Term> terms(Count);
    for (int at = 0; const Row& row : counters)
        terms[at++] = {std::string(row.key), std::string(row.label)};
    return terms;
}

} // namespace muster
