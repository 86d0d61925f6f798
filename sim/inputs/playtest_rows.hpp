#pragma once

#include "core/sides.hpp"
#include "scenarios/reader/schema/fields.hpp"
#include "scenarios/reader/sheets/game_columns.hpp"

namespace muster {

/// One game's cells, by what they mean. A cell that is blank is null.
struct GameRow {
    Place place;
    PerSide<const Node*> lists{};
    PerSide<const Node*> players{};
    PerSide<const Node*> lost{};
    const Node* scenario = nullptr;
    const Node* turns = nullptr;
    const Node* round = nullptr;
    const Node* date = nullptr;
    std::vector<const Node*> results; ///< words, names, or both scores in one cell
    std::vector<PerSide<const Node*>> scores;
};

struct GameRows {
    std::vector<GameRow> games;      ///< each with both its lists
    PerSide<Names> labels;           ///< what the headings call each side, folded: `b` and `army_b`
    std::vector<Remark> notes;       ///< on the columns and rows that were passed over
    std::vector<const Node*> unread; ///< the cells of the columns whose meaning is unknown
};

/// Refuses a log whose columns could be read in two ways. `rows` must outlive the result.
GameRows sort_game_rows(const Node& rows);

/// Who won, or `neither_side` for a draw. All the cells that tell must agree, but level scores
/// leave room for a tie-break. `labels` are those of `GameRows`, and `titles` the lists' own names.
Side read_winner(const GameRow& game, const PerSide<Names>& labels,
                 const PerSide<std::string>& titles, Problems& problems);

} // namespace muster
