#include "scenarios/reader/sheets/game_columns.hpp"

#include "scenarios/reader/document/node.hpp"

#include <algorithm>

namespace muster {
namespace {

using GameRole = GameHeading::Role;

std::optional<int> side_labelled(const std::string& word) {
    if (is_among(word, {"first", "1", "a", "1st", "one", "home", "my"})) return 0;
    if (is_among(word,
                 {"second", "2", "b", "2nd", "two", "away", "opponent", "opp", "enemy", "their"}))
        return 1;
    return std::nullopt;
}

GameRole game_role_of(const std::string& subject) {
    static const std::vector<std::pair<GameRole, Names>> roles{
        {GameRole::list,
         {"list", "army", "army_list", "list_name", "army_name", "force", "roster"}},
        {GameRole::faction, {"faction"}},
        {GameRole::contestant, {"", "side", "team"}},
        {GameRole::player, {"player", "player_name", "name", "p"}},
        {GameRole::score,
         {"score", "final_score", "vp", "vps", "victory_points", "tp", "tournament_points", "bp",
          "battle_points"}},
        {GameRole::points, {"points", "pts"}},
        {GameRole::lost, {"lost", "losses", "casualties"}},
        {GameRole::winner,
         {"winner", "winners", "victor", "won_by", "winning_army", "winning_list", "winning_player",
          "winning_side"}},
        {GameRole::result,
         {"result", "results", "outcome", "w_l", "w_l_d", "w_d_l", "w_l_t", "wld", "wdl"}},
        {GameRole::scenario, {"scenario", "mission"}},
        {GameRole::turns, {"turns", "turns_played"}},
        {GameRole::round, {"round", "rd", "rnd"}},
        {GameRole::date, {"date"}}};
    for (const auto& [role, subjects] : roles) {
        if (is_among(subject, subjects)) return role;
    }
    return GameRole::other;
}

/// "p", "1" and "army" for `P1's army`.
Names game_heading_words(std::string_view heading) {
    std::string spaced;
    for (const char sign : replaced(fold(heading), "'s", " ")) {
        if ((sign == '1' || sign == '2') && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
        spaced += sign;
    }
    return pieces_between(spaced, " _()[]#./:?");
}

bool may_head_list(const GridCell& cell) {
    const GameRole role = GameHeading::of(cell.text).role;
    return !cell.text.empty() &&
           (role == GameRole::list || role == GameRole::faction || role == GameRole::contestant);
}

/// In `Player 1, Army, Player 2, Army`, each army is that of the side to its left.
void number_shared_headings(GridRow& header) {
    const Names ids =
        transformed(header.cells, [](const GridCell& cell) { return fold(cell.text); });
    std::optional<int> side;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        std::string& text = header.cells[at].text;
        const GameHeading heading = GameHeading::of(text);
        if (heading.side) side = heading.side;
        if (text.empty() || heading.side || ids[at] == "notes" ||
            std::ranges::count(ids, ids[at]) != 2)
            continue;
        const bool is_first = &*std::ranges::find(ids, ids[at]) == &ids[at];
        const bool follows = side && heading.role != GameRole::other;
        text += (follows ? side == 0 : is_first) ? " 1" : " 2";
    }
}

} // namespace

GameHeading GameHeading::of(std::string_view heading) {
    if (heading.size() > max_name_bytes) return {};
    GameHeading found;
    Names words;
    for (const std::string& word : game_heading_words(heading)) {
        if (found.side || !side_labelled(word)) {
            words.push_back(word);
        } else {
            found.side = side_labelled(word);
            found.label = word;
        }
    }
    // `Player 1 army` is about the army.
    if (words.size() > 1 && is_among(words[0], {"player", "p", "side", "team"}))
        words.erase(words.begin());
    if (words.size() > 1 && is_among(words.back(), {"player", "p"}) && found.side) words.pop_back();
    found.subject = joined(words, "_");
    found.role = game_role_of(found.subject);
    if (found.subject.empty() && !found.side) found.role = Role::other;
    return found;
}

const Names& game_key_headings() {
    static const Names headings = [] {
        Names all{"winner", "first", "second", "result", "opponent", "army", "list", "faction"};
        for (const std::string noun :
             {"army", "list", "faction", "force", "roster", "side", "player"}) {
            for (const std::string side :
                 {"1", "a", "#1", "(1)", "(a)", "one", "p1", "player_1", "player_a", "player1",
                  "first", "home", "opponent", "opponent's", "my"}) {
                all.push_back(joined({noun, side}, "_"));
                all.push_back(joined({side, noun}, "_"));
                all.push_back(noun + side);
            }
        }
        return all;
    }();
    return headings;
}

CellGrid prepared_game_log(CellGrid grid) {
    grid.throw_if_faulty();
    const auto has_key = [](const GridRow& row) { return row.count(game_key_headings()) > 0; };
    if (!grid.rows.empty() && std::ranges::none_of(grid.rows, has_key))
        throw malformed(grid.place_of(grid.rows[0].first_filled()),
                        "no header row names the lists. Head their columns First and Second, or "
                        "Army 1 and Army 2");
    const auto header = std::ranges::find_if(grid.rows, [&](const GridRow& row) {
        return std::ranges::count_if(row.cells, may_head_list) > 1 && has_key(row);
    });
    if (header == grid.rows.end()) return grid;
    const std::string written = header->text();
    // To `read_rows`, the point of `Opp. army` would part two keys.
    for (GridCell& cell : header->cells) {
        if (const std::string plain = clean(joined(split(cell.text, '.'), " ")); !plain.empty())
            cell.text = plain;
    }
    number_shared_headings(*header);
    const auto roles = transformed(
        header->cells, [](const GridCell& cell) { return GameHeading::of(cell.text).role; });
    const auto repeats = std::remove_if(header + 1, grid.rows.end(),
                                        [&](const GridRow& row) { return row.text() == written; });
    for (auto row = header + 1; row != repeats; ++row) {
        for (std::size_t at = 0; at < std::min(roles.size(), row->cells.size()); ++at) {
            if (roles[at] == GameRole::other || roles[at] == GameRole::date)
                row->cells[at].fault = GridCell::Fault::none;
        }
    }
    grid.rows.erase(repeats, grid.rows.end());
    return grid;
}

} // namespace muster
