#pragma once

#include "scenarios/reader/formats/grid.hpp"

// What clubs and tournaments call the columns of a log of games.
namespace muster {

struct GameHeading {
    enum class Role : std::uint8_t {
        other,
        list,
        faction,    ///< the list, unless that has a column of its own
        contestant, ///< such as `Opponent`: the list, or the player if the list has a column
        player,
        score,
        points, ///< a score, or what the list costs
        lost,
        winner,
        result,
        scenario,
        turns,
        round,
        date,
    };

    Role role = Role::other;
    std::optional<int> side; ///< 0 or 1
    std::string label;       ///< the word that gives the side, such as `b` in `List B`
    std::string subject;     ///< the words that give the role, folded

    static GameHeading of(std::string_view heading);
};

/// The folded headings, any one of which marks a row as a log's header.
const Names& game_key_headings();

/// Readies a log for `read_rows`. A heading that both sides share is given their numbers, and a
/// column that is not played from may hold anything. Refuses a grid that has no header.
CellGrid prepared_game_log(CellGrid grid);

} // namespace muster
