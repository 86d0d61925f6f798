#include "sim/inputs/playtest_rows.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

using LogRole = GameHeading::Role;

struct LogColumn : GameHeading {
    std::string key; ///< as written
    Place place;
};

/// The columns that have anything in them, each with its role settled.
class LogColumns {
public:
    LogColumns(const Node& rows, Problems& problems) : problems_(&problems) {
        std::set<std::string> seen;
        for (const Node& row : rows.children) {
            for (const Node& cell : row.children) {
                if (!seen.insert(cell.id).second) continue;
                columns_.push_back({GameHeading::of(cell.key), cell.key,
                                    rows.place.at(rows.place.line, cell.place.column)});
            }
        }
        for (LogColumn& column : columns_) settle_side(column);
        for (const LogRole role : {LogRole::faction, LogRole::contestant, LogRole::points}) {
            for (LogColumn& column : columns_) {
                if (column.role == role) settle_role(column);
            }
        }
        for (const LogColumn& column : columns_) check(column);
    }

    const std::vector<LogColumn>& all() const { return columns_; }

    /// The first of its kind, or null.
    const LogColumn* find(LogRole role, std::optional<int> side = {}) const {
        for (const LogColumn& column : columns_) {
            if (column.role == role && (!side || column.side == side)) return &column;
        }
        return nullptr;
    }

    /// The other side's score of the same kind, or null.
    const LogColumn* partner_of(const LogColumn& score) const {
        for (const LogColumn& column : columns_) {
            if (column.subject == score.subject && column.side && column.side != score.side)
                return &column;
        }
        return nullptr;
    }

private:
    /// Beside `Opponent's army`, a bare `Army` is the first side's.
    void settle_side(LogColumn& column) const {
        const LogRole role = column.role;
        if (role == LogRole::other || role == LogRole::result) return;
        const bool is_shared = role == LogRole::winner || role == LogRole::scenario ||
                               role == LogRole::turns || role == LogRole::round ||
                               role == LogRole::date;
        if (is_shared && column.side) column.role = LogRole::other;
        if (is_shared || column.side) return;
        const bool names_side =
            role == LogRole::list || role == LogRole::faction || role == LogRole::player;
        const LogColumn* opponent = find(LogRole::contestant, 1);
        const bool has_opposite = find(role, 1) != nullptr || (names_side && opponent != nullptr &&
                                                               opponent->label != "second");
        if (has_opposite && find(role, 0) == nullptr) {
            column.side = 0;
        } else {
            column.role = role == LogRole::score ? LogRole::result : LogRole::other;
        }
    }

    void settle_role(LogColumn& column) const {
        if (column.role == LogRole::points) {
            if (find(LogRole::winner) == nullptr && find(LogRole::result) == nullptr &&
                find(LogRole::score) == nullptr)
                refuse(column,
                       "may hold a list's cost or its score. If it is a score, head it Score " +
                           std::to_string(*column.side + 1));
            column.role = LogRole::other;
        } else if (find(LogRole::list, column.side) == nullptr ||
                   is_among(fold(column.key), {"first", "second"})) {
            column.role = LogRole::list;
        } else {
            column.role = column.role == LogRole::faction ? LogRole::other : LogRole::player;
        }
    }

    void check(const LogColumn& column) const {
        static const Names keys{"first", "second",   "winner",     "result",
                                "turns", "scenario", "first_lost", "second_lost"};
        if (column.role == LogRole::other) {
            const auto meant = std::ranges::find_if(keys, [&](const std::string& key) {
                return is_misspelling(fold(column.key), key);
            });
            if (meant != keys.end())
                refuse(column,
                       "is unknown. Did you mean " + in_quotes(in_title_case(*meant)) + "?");
        } else if (column.role == LogRole::score) {
            if (partner_of(column) == nullptr)
                refuse(column, "has no scores of the other side beside it. Give both, under Score "
                               "1 and Score 2");
        } else if (column.role != LogRole::result && column.role != LogRole::winner) {
            if (const LogColumn* first = find(column.role, column.side); first != &column)
                refuse(column, "means the same as " + in_quotes(first->key) + ". Rename one");
        }
    }

    void refuse(const LogColumn& column, const std::string& cause) const {
        problems_->add(column.place, "the column " + in_quotes(column.key) + " " + cause);
    }

    Problems* problems_;
    std::vector<LogColumn> columns_;
};

/// Whether the numbers under a heading can be neither a count of games nor a result.
bool is_bookkeeping(const LogColumn& column) {
    static const Names of_anything{
        "id",  "elo",  "rating",       "rank",        "ranking",     "seed",        "points",
        "pts", "cost", "points_limit", "point_limit", "army_points", "list_points", "phone"};
    static const Names of_games{
        "",         "table",   "board",      "room",      "game",      "match",       "battle",
        "row",      "line",    "page",       "year",      "season",    "month",       "week",
        "day",      "time",    "start_time", "end_time",  "timestamp", "date_played", "played_on",
        "duration", "minutes", "hours",      "edition",   "version",   "event",       "tournament",
        "round",    "group",   "pod",        "game_size", "comment",   "comments"};
    if (column.key.size() > max_name_bytes) return false;
    Names words = split(column.subject, '_');
    if (words.size() > 1 && words.back() == "id") return true;
    // A bare `Number` may be a number of games.
    if (!words.empty() && (words.size() > 1 || words[0] != "number") &&
        is_among(words.back(), {"no", "nr", "num", "number"}))
        words.pop_back();
    const std::string subject = joined(words, "_");
    return is_among(subject, of_anything) || (!column.side && is_among(subject, of_games));
}

/// Such as `9`, `x9` or `9 games`.
bool may_be_count(const Node& cell) {
    std::string text = fold(cell.text);
    for (const std::string_view word : {"x", "\u00D7", "games", "game", "times", "wins", "_"}) {
        if (text.starts_with(word)) text.erase(0, word.size());
        if (text.ends_with(word)) text.erase(text.size() - word.size());
    }
    const CellNumber number = number_in(cell.text);
    return number.value || number.ambiguous || (!text.empty() && is_digits(text));
}

/// Notes that a column is not used, or refuses it if its numbers may matter.
void pass_over(GameRows& sorted, const LogColumn& column, const Node& rows, Problems& problems) {
    sorted.notes.push_back(
        Remark::skipped(column.place, column.key, "a column that Muster does not use"));
    // A faction beside its list says no more than the list does.
    const bool is_faction = column.side && GameHeading::of(column.key).role == LogRole::faction;
    if (is_faction || column.subject == "notes") return;
    const bool may_hold_numbers = is_bookkeeping(column);
    for (const Node& row : rows.children) {
        const Node* cell = row.find(column.key);
        if (cell == nullptr) continue;
        sorted.unread.push_back(cell);
        if (may_hold_numbers || !may_be_count(*cell)) continue;
        problems.add(
            cell->place,
            fmt::format("the column {} is unknown, and {} may be a count of games or a "
                        "result. Give each game a row of its own, and put scores under "
                        "Score 1 and Score 2. If the column does not matter, head it Notes",
                        in_quotes(column.key), in_quotes(cell->text)));
        return;
    }
}

/// A dash is as good as a blank.
const Node* cell_under(const Node& row, const LogColumn* column) {
    const Node* cell = column != nullptr ? row.find(column->key) : nullptr;
    return cell == nullptr || is_dash(cell->text) ? nullptr : cell;
}

GameRow game_row_of(const Node& row, const LogColumns& columns) {
    const auto cell = [&](LogRole role, std::optional<int> side = {}) {
        return cell_under(row, columns.find(role, side));
    };
    const auto cells = [&](LogRole role) {
        return PerSide<const Node*>{cell(role, 0), cell(role, 1)};
    };
    GameRow game{row.place,
                 cells(LogRole::list),
                 cells(LogRole::player),
                 cells(LogRole::lost),
                 cell(LogRole::scenario),
                 cell(LogRole::turns),
                 cell(LogRole::round),
                 cell(LogRole::date)};
    for (const LogColumn& column : columns.all()) {
        const Node* own = cell_under(row, &column);
        if (own != nullptr && (column.role == LogRole::winner || column.role == LogRole::result))
            game.results.push_back(own);
        if (column.role != LogRole::score || column.side != 0) continue;
        const Node* other = cell_under(row, columns.partner_of(column));
        if (own != nullptr || other != nullptr) game.scores.push_back({own, other});
    }
    return game;
}

bool says_unplayed(const Node* cell) {
    static const Names words{"bye",     "no_show",    "walkover", "w/o",
                             "forfeit", "not_played", "unplayed"};
    if (cell == nullptr) return false;
    std::string id = fold(cell->text);
    std::erase_if(id, [](char sign) { return sign == '(' || sign == ')' || sign == '*'; });
    id.erase(id.find_last_not_of('_') + 1);
    return is_among(id.substr(id.starts_with('_') ? 1 : 0), words);
}

/// The cell that says that no game was played, or null.
const Node* bye_in(const GameRow& game) {
    std::vector<const Node*> cells = game.results;
    for (const Side side : both_sides) {
        cells.push_back(game.lists[side]);
        cells.push_back(game.players[side]);
        for (const PerSide<const Node*>& scores : game.scores) cells.push_back(scores[side]);
    }
    const auto found = std::ranges::find_if(cells, says_unplayed);
    return found == cells.end() ? nullptr : *found;
}

/// "Round 2" alone in its row, a row of totals, or a row that was only made ready for a game.
bool holds_no_game(const Node& row, const GameRow& game) {
    const std::string id = fold(row.children[0].text);
    if (row.children.size() == 1 && id.starts_with("round_") && is_digits(id.substr(6)))
        return true;
    if (is_among(id, {"total", "totals", "total:"}) && game.lists[1] == nullptr) return true;
    constexpr PerSide<const Node*> neither{};
    return game.lists == neither && game.players == neither && game.lost == neither &&
           game.results.empty() && game.scores.empty() && game.turns == nullptr;
}

bool is_complete(const GameRow& game, Problems& problems) {
    const int before = problems.count();
    for (const Side side : both_sides) {
        if (game.lists[side] != nullptr) continue;
        const std::string word = side == 0 ? "first" : "second";
        problems.add(game.place,
                     fmt::format("this game has no {} list. Write it under {} or Army {}, or write "
                                 "bye there",
                                 word, in_title_case(word), side + 1),
                     Problem::Kind::missing_key, word);
    }
    return problems.count() == before;
}

void add_game_row(GameRows& sorted, const Node& row, const LogColumns& columns,
                  Problems& problems) {
    GameRow game = game_row_of(row, columns);
    if (const Node* bye = bye_in(game)) {
        const auto is_list = [](const Node* cell) {
            return cell != nullptr && !says_unplayed(cell);
        };
        if (std::ranges::count(game.players, bye) > 0 && std::ranges::all_of(game.lists, is_list))
            problems.add(bye->place,
                         in_quotes(bye->text) +
                             " has a list, so it may be a player. If no game was "
                             "played, clear that list. Otherwise write the name in full");
        sorted.notes.push_back(
            Remark::skipped(bye->place, bye->text, "a game that was not played"));
    } else if (holds_no_game(row, game)) {
        sorted.notes.push_back(
            Remark::skipped(row.place, row.children[0].text, "a row without a game"));
    } else if (is_complete(game, problems)) {
        sorted.games.push_back(std::move(game));
    }
}

} // namespace

GameRows sort_game_rows(const Node& rows) {
    Problems problems;
    const LogColumns columns{rows, problems};
    problems.throw_if_any();
    GameRows sorted{.notes = rows.remarks};
    for (const LogColumn& column : columns.all()) {
        if (column.role == LogRole::other) pass_over(sorted, column, rows, problems);
        if (column.role != LogRole::list && column.role != LogRole::player) continue;
        Names& labels = sorted.labels[*column.side];
        labels.push_back(fold(column.key));
        if (column.label.empty()) continue;
        for (const char* noun : {"", "p", "player_", "army_", "list_", "side_"})
            labels.push_back(noun + column.label);
    }
    for (const Node& row : rows.children) add_game_row(sorted, row, columns, problems);
    problems.throw_if_any();
    return sorted;
}

} // namespace muster
