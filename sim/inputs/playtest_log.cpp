#include "sim/inputs/playtest_log.hpp"

#include "scenarios/reader/formats/typed_list.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr int max_games = 5000;
constexpr std::size_t max_named_files = 256;

/// The different lists or scenarios that the rows name, each with where it is first named.
struct NamedFiles {
    FileKind kind;
    Names names;
    std::vector<Place> places;

    int add(const std::string& name, const Place& place) {
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) return static_cast<int>(found - names.begin());
        if (names.size() == max_named_files) {
            throw InputError(place,
                             fmt::format("the games may have {} different {}s at most",
                                         max_named_files, kind_name(kind)),
                             Problem::Kind::over_limit);
        }
        names.push_back(name);
        places.push_back(place);
        return static_cast<int>(names.size()) - 1;
    }

    /// A cell holds a shipped name, a typed list, a path from the sheet's folder, or the name of
    /// another sheet of its workbook.
    int add(const Node& cell) {
        const Reference reference = Reference::in(cell);
        if (const ShippedFile* file = find_shipped(reference.name, kind, ""))
            return add(std::string(file->name()), cell.place);
        const std::filesystem::path path = (reference.folder / reference.name).lexically_normal();
        std::error_code ignored;
        const bool is_path = std::filesystem::exists(path, ignored) ||
                             (path.has_extension() && !is_typed_list(reference.name));
        if (!is_path && kind == FileKind::list && cell.place.sheet &&
            !is_typed_list(reference.name))
            return add(*cell.place.file + "#" +
                           reference.name.substr(reference.name.starts_with('#') ? 1 : 0),
                       cell.place);
        return add(is_path ? path.string() : reference.name, cell.place);
    }

    /// Reports any fault of each at the row that first names it.
    void check_each(const std::function<void(std::size_t)>& check) const {
        ErrorCollector errors;
        for (std::size_t at = 0; at < names.size(); ++at) {
            errors.attempt([&] {
                try {
                    check(at);
                } catch (const InputError& error) {
                    std::vector<Problem> problems = error.problems();
                    for (Problem& problem : problems) {
                        if (problem.place.line == 0 && places[at].file) problem.place = places[at];
                    }
                    throw InputError(std::move(problems));
                }
            });
        }
        errors.throw_if_any();
    }
};

Side read_winner(const Value& cell, const Node& row, const Inputs& inputs, const PlayedGame& game) {
    const std::optional<std::string> text = cell.required().text();
    if (!text) return neither_side;
    const std::string id = fold(*text);
    const Names words{"first", "second", "draw"};
    if (id == words[2]) return neither_side;
    if (id == words[0] || id == words[1]) return id == words[0] ? 0 : 1;
    const auto is_named = [&](Side side) {
        const std::string& written = row.find(words[side])->text;
        return id == fold(written) || id == fold(std::filesystem::path(written).stem().string()) ||
               id == fold(inputs.armies[game.lists[side]]->name);
    };
    if (is_named(0) != is_named(1)) return is_named(0) ? 0 : 1;
    cell.refuse(is_named(0) ? "both lists are called " + in_quotes(*text) +
                                  ", so write first or second for the winner"
                            : "the winner " + in_quotes(*text) +
                                  " is neither list. Write first, second, draw or a list's name");
    return neither_side;
}

void read_result(PlayedGame& game, const Node& row, const Inputs& inputs, Problems& problems) {
    Fields fields{row, problems};
    for (const char* key : {"date", "first", "second", "scenario"}) fields[key];
    game.winner = read_winner(fields["winner"], row, inputs, game);
    for (const Side side : both_sides) {
        game.lost[side] = fields[side == 0 ? "first_lost" : "second_lost"].whole(
            {0, 1.0 * inputs.armies[game.lists[side]]->size});
    }
    game.turns = fields["turns"].whole({1, 1.0 * inputs.scenarios[game.scenario]->turns});
    fields.finish();
}

} // namespace

PlaytestLog read_playtests(const std::string& file, InputNames names,
                           const std::shared_ptr<Documents>& documents) {
    if (names.scenarios.size() > 1)
        throw InputError("playtests takes one scenario, for the games that name none");
    const Node rows = documents->load_games(file);
    if (rows.children.empty()) throw InputError(rows.place, "the sheet has no games");
    if (rows.children.size() > max_games)
        throw InputError(rows.place, fmt::format("the sheet may have {} games at most", max_games),
                         Problem::Kind::over_limit);

    Problems problems;
    NamedFiles lists{FileKind::list};
    for (const Node& row : rows.children) {
        Fields fields{row, problems};
        for (const char* key : {"first", "second"}) {
            if (fields[key].required()) lists.add(*row.find(key));
        }
    }
    problems.throw_if_any();
    lists.check_each([&](std::size_t at) { documents->load({lists.names[at]}, FileKind::list); });
    names.lists = lists.names;
    const Sources first_reading = gather(names, documents);
    const std::string usual =
        names.scenarios.empty() ? first_reading.system->default_scenario() : names.scenarios[0];

    NamedFiles scenarios{FileKind::scenario};
    std::vector<PlayedGame> games;
    for (const Node& row : rows.children) {
        const Node* scenario = row.find("scenario");
        games.push_back(
            {{lists.add(*row.find("first")), lists.add(*row.find("second"))},
             scenario != nullptr ? scenarios.add(*scenario) : scenarios.add(usual, {})});
    }
    scenarios.check_each([&](std::size_t at) {
        documents->load({scenarios.names[at]}, FileKind::scenario, first_reading.system->name());
    });
    names.scenarios = scenarios.names;
    Sources sources = gather(names, documents);
    const auto catalogue = sources.system->read_catalogue(sources.catalogue);
    lists.check_each([&](std::size_t at) { catalogue->read_army(sources.lists[at]); });

    sources.catalogue.add_remarks(rows.remarks); // so that they are reported with the rest
    const Inputs inputs{std::move(sources)};
    for (std::size_t at = 0; at < games.size(); ++at)
        read_result(games[at], rows.children[at], inputs, problems);
    problems.throw_if_any();
    return {inputs, std::move(games)};
}

} // namespace muster
