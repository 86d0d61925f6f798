#include "sim/inputs/playtest_log.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "sim/inputs/playtest_files.hpp"
#include "sim/inputs/playtest_rows.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

constexpr int max_games = 5000;

/// The other sheets of the log's workbook, if it is in one.
Names sheets_beside(const Place& log, Documents& documents) {
    if (!log.sheet) return {};
    Names sheets = documents.sheets_of(*log.file);
    std::erase(sheets, *log.sheet);
    return sheets;
}

/// Those of them that hold scenarios.
Names scenarios_beside(const Place& log, Documents& documents) {
    if (!log.sheet) return {};
    return transformed(documents.scenarios_in(*log.file),
                       [&](const std::string& name) { return name.substr(log.file->size() + 1); });
}

void read_result(PlayedGame& game, const GameRow& row, const PerSide<Names>& labels,
                 const Inputs& inputs, Problems& problems) {
    const auto whole = [&](const Node* cell, int low, int high) -> std::optional<int> {
        if (cell == nullptr) return std::nullopt;
        return Value{cell, cell->id, cell->place, problems}.whole({1.0 * low, 1.0 * high});
    };
    const auto army = [&](Side side) { return inputs.armies[game.lists[side]]; };
    game.winner = read_winner(row, labels, {army(0)->name, army(1)->name}, problems);
    for (const Side side : both_sides) game.lost[side] = whole(row.lost[side], 0, army(side)->size);
    game.turns = whole(row.turns, 1, inputs.scenarios[game.scenario]->turns);
}

/// Tournament programs give a row to each player of a game, which would count it twice.
void refuse_mirrored_games(const std::vector<GameRow>& rows, const std::vector<PlayedGame>& games,
                           Problems& problems) {
    const auto id_of = [](const Node* cell) { return cell != nullptr ? fold(cell->text) : ""; };
    const auto seen_by = [&](Side side, std::size_t at) {
        const GameRow& row = rows[at];
        const PlayedGame& game = games[at];
        return Names{id_of(row.round), id_of(row.date), id_of(row.players[side]),
                     id_of(row.players[other(side)]),
                     fmt::format("{} {} {} {} {}", game.lists[side], game.lists[other(side)],
                                 game.scenario, game.winner == side, game.winner == other(side))};
    };
    std::map<Names, int> lines;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (rows[at].round == nullptr || rows[at].players[0] == nullptr) continue;
        if (const auto earlier = lines.find(seen_by(1, at)); earlier != lines.end()) {
            problems.add(
                rows[at].place,
                fmt::format("this looks like the game in row {} again, from the other "
                            "side. Keep one row for each game, or give this one a round of "
                            "its own",
                            earlier->second));
        }
        lines.emplace(seen_by(0, at), rows[at].place.line);
    }
}

bool is_list_of_troops(const std::string& text, const Catalogue& catalogue) {
    try {
        return is_typed_list(text) && catalogue.read_army(typed_list(text)) != nullptr;
    } catch (const InputError&) {
        return false;
    }
}

/// A column that names a scenario or a list may say what was played, whatever its heading.
void refuse_unread_names(const GameRows& rows, PlaytestFiles& lists, PlaytestFiles& scenarios,
                         const Catalogue& catalogue) {
    Problems problems;
    std::set<std::string> tried;
    std::set<std::string> refused;
    for (const Node* cell : rows.unread) {
        if (cell->text.empty() || is_digits(cell->text) || refused.contains(cell->id) ||
            !tried.insert(cell->text).second)
            continue;
        const bool is_scenario = scenarios.is_name(*cell);
        if (!is_scenario && !lists.is_name(*cell) && !is_list_of_troops(cell->text, catalogue))
            continue;
        refused.insert(cell->id);
        problems.add(
            cell->place,
            fmt::format("the column {} is unknown, but {} names a {}. If the column "
                        "does not matter, head it Notes",
                        in_quotes(cell->key), in_quotes(cell->text),
                        is_scenario
                            ? "scenario. If the game was played in it, head the column Scenario"
                            : "list. Write the lists under First and Second, and the one that won "
                              "under Winner"));
    }
    problems.throw_if_any();
}

} // namespace

PlaytestLog read_playtests(const std::string& file, InputNames names,
                           const std::shared_ptr<Documents>& documents) {
    if (names.scenarios.size() > 1)
        throw InputError("playtests takes one scenario, for the games that name none");
    const Node cells = documents->load_games(file);
    if (cells.children.size() > max_games)
        throw over_limit(cells.place,
                         fmt::format("the sheet may have {} games at most", max_games));
    const GameRows rows = sort_game_rows(cells);
    if (rows.games.empty()) throw InputError(cells.place, "the sheet has no games");

    const Names sheets = sheets_beside(cells.place, *documents);
    PlaytestFiles lists{FileKind::list, cells.place, sheets, *documents};
    std::vector<PlayedGame> games = transformed(rows.games, [&](const GameRow& row) {
        return PlayedGame{{lists.add(*row.lists[0]), lists.add(*row.lists[1])}};
    });
    const std::vector<Remark> own_lists = lists.check_shadowed();
    names.lists = lists.names();
    bool own_list_names_catalogue = false;
    lists.check_each([&](std::size_t at) {
        const Node list = documents->load({names.lists[at]}, FileKind::list);
        own_list_names_catalogue |= !is_shipped(list) && names_catalogue(list);
    });
    if (!sheets.empty() && names.catalogue.empty() && !own_list_names_catalogue &&
        documents->has_catalogue(*cells.place.file))
        names.catalogue = *cells.place.file;
    const Sources first_reading = gather(names, documents);
    const std::string usual =
        names.scenarios.empty() ? first_reading.system->default_scenario() : names.scenarios[0];

    PlaytestFiles scenarios{FileKind::scenario, cells.place,
                            scenarios_beside(cells.place, *documents), *documents};
    for (std::size_t at = 0; const GameRow& row : rows.games)
        games[at++].scenario =
            row.scenario != nullptr ? scenarios.add(*row.scenario) : scenarios.add(usual, {});
    const std::vector<Remark> own_scenarios = scenarios.check_shadowed();
    names.scenarios = scenarios.names();
    scenarios.check_each([&](std::size_t at) {
        documents->load({names.scenarios[at]}, FileKind::scenario, first_reading.system->name());
    });
    Sources sources = gather(names, documents);
    const auto catalogue = sources.system->read_catalogue(sources.catalogue);
    lists.check_each([&](std::size_t at) { catalogue->read_army(sources.lists[at]); });
    refuse_unread_names(rows, lists, scenarios, *catalogue);

    // The catalogue carries the notes, so that they are reported with the rest.
    std::erase_if(sources.catalogue.remarks, [&](const Remark& remark) {
        return remark.place.text() == cells.place.at(0).text();
    });
    for (const std::vector<Remark>& notes : {rows.notes, own_lists, own_scenarios})
        sources.catalogue.add_remarks(notes);
    const Inputs inputs{std::move(sources)};
    Problems problems;
    for (std::size_t at = 0; at < games.size(); ++at)
        read_result(games[at], rows.games[at], rows.labels, inputs, problems);
    problems.throw_if_any();
    refuse_mirrored_games(rows.games, games, problems);
    problems.throw_if_any();
    return {inputs, std::move(games)};
}

} // namespace muster
