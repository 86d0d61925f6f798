#pragma once

#include "sim/inputs/playtest_rows.hpp"

namespace muster {

/// Who won, or `neither_side` for a draw. All the cells that tell must agree, but level scores
/// leave room for a tie-break. `labels` are those of `GameRows`, and `titles` the lists' own names.
Side read_winner(const GameRow& game, const PerSide<Names>& labels,
                 const PerSide<std::string>& titles, Problems& problems);

} // namespace muster
