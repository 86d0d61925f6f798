#pragma once

#include "core/sides.hpp"
#include <optional>

namespace muster {

/// By our ruling, a side concedes with under `percent` of its units left. If both are so low, the
/// one with the larger share left wins, or neither. Gives the winner, or nothing if they play on.
inline std::optional<Side> winner_by_concession(PerSide<int> lost, PerSide<int> sizes,
                                                int percent) {
    const PerSide<int> left{sizes[0] - lost[0], sizes[1] - lost[1]};
    if (100 * left[0] >= percent * sizes[0] && 100 * left[1] >= percent * sizes[1])
        return std::nullopt;
    return side_with_more(left[0] * sizes[1], left[1] * sizes[0]);
}

} // namespace muster
