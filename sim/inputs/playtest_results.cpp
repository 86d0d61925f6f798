#include "sim/inputs/playtest_rows.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// What one cell, or one pair of scores, says of a game.
struct StatedResult {
    Side winner = neither_side;
    bool from_scores = false;
    std::string text;
    Place place;
};

Side higher_score(double first, double second) {
    if (first == second) return neither_side;
    return first > second ? 0 : 1;
}

/// `grouped` reads the mark of `1.300` or `1,300` as one between thousands.
std::optional<double> game_score_in(const std::string& text, bool grouped) {
    if (text == "\u00BD" || text == "1/2") return 0.5;
    std::string digits = without_points_word(text);
    if (number_in(digits, true).ambiguous) {
        std::ranges::replace(digits, ',', '.');
        if (grouped) std::erase(digits, '.');
    }
    return number_in(digits).value;
}

/// Empty unless both are numbers, and give one winner however their marks are read.
std::optional<Side> winner_by_scores(const std::string& first, const std::string& second) {
    if (!game_score_in(first, true) || !game_score_in(second, true)) return std::nullopt;
    const auto winner = [&](bool grouped) {
        return higher_score(*game_score_in(first, grouped), *game_score_in(second, grouped));
    };
    return winner(true) == winner(false) ? std::optional{winner(true)} : std::nullopt;
}

/// From `17-3`, `17:3` or `17 to 3`.
std::optional<Side> winner_by_both_scores(const std::string& text) {
    for (const std::string_view between : {"-", "\u2013", "\u2014", "\u2212", ":", " to ", "/"}) {
        const std::size_t at = text.find(between, 1);
        if (at == std::string::npos || text == "1/2") continue;
        if (const std::optional<Side> winner = winner_by_scores(
                clean(text.substr(0, at)), clean(text.substr(at + between.size()))))
            return winner;
    }
    return std::nullopt;
}

class WinnerReader {
public:
    WinnerReader(const GameRow& game, const PerSide<Names>& labels,
                 const PerSide<std::string>& titles, Problems& problems)
        : game_(&game), names_(labels), problems_(&problems) {
        for (const Side side : both_sides) {
            const std::string& list = game.lists[side]->text;
            for (const std::string& name :
                 {list, std::filesystem::path(list).stem().string(), titles[side]})
                names_[side].push_back(fold(name));
            if (game.players[side] != nullptr)
                names_[side].push_back(fold(game.players[side]->text));
        }
    }

    Side read() {
        const int before = problems_->count();
        for (const Node* cell : game_->results) read_cell(*cell);
        for (const PerSide<const Node*>& scores : game_->scores) read_scores(scores);
        if (problems_->count() > before) return neither_side;
        if (stated_.empty()) {
            problems_->add(game_->place,
                           "this game has no winner. Give it under Winner or Result, or give the "
                           "scores under Score 1 and Score 2",
                           Problem::Kind::missing_key, "winner");
            return neither_side;
        }
        std::erase_if(stated_, [](const StatedResult& result) {
            return result.from_scores && result.winner == neither_side;
        });
        for (const StatedResult& result : stated_) {
            if (result.winner == stated_[0].winner) continue;
            refuse(result.place, fmt::format("{}, but {}. Mend one, or clear it",
                                             meaning_of(stated_[0]), meaning_of(result)));
        }
        return stated_.empty() ? neither_side : stated_[0].winner;
    }

private:
    static std::string outcome_text(Side winner) {
        if (winner == neither_side) return "a draw";
        return fmt::format("a win for the {} side", winner == 0 ? "first" : "second");
    }

    static std::string meaning_of(const StatedResult& result) {
        return in_quotes(result.text) + " is " + outcome_text(result.winner);
    }

    /// Each outcome that a folded word may stand for. A win or a loss is that of the side `own`.
    std::set<Side> readings_of(const std::string& id, Side own) const {
        static const Names draws{"d",    "t",         "drawn", "drew",        "tie",
                                 "tied", "stalemate", "=",     fold("\u00BD")};
        if (id == "draw") return {neither_side};
        if (id == "first" || id == "second") return {id == "first" ? 0 : 1};
        std::set<Side> found;
        if (is_among(id, draws)) found.insert(neither_side);
        if (is_among(id, {"w", "win", "won", "victory"})) found.insert(own);
        if (is_among(id, {"l", "loss", "lost", "lose", "defeat"})) found.insert(other(own));
        for (const Side side : both_sides) {
            if (is_among(id, names_[side])) found.insert(side);
        }
        return found;
    }

    /// As `readings_of`, but also of "Ann wins" and "Minor victory".
    std::set<Side> readings_of_phrase(const std::string& id, Side own) const {
        if (std::set<Side> found = readings_of(id, own); !found.empty()) return found;
        const std::size_t first = id.find('_');
        const std::size_t last = id.rfind('_');
        if (first == std::string::npos) return {};
        if (is_among(id.substr(0, first), {"major", "minor"}))
            return readings_of(id.substr(first + 1), own);
        if (is_among(id.substr(last + 1), {"win", "wins", "won", "victory"}))
            return readings_of(id.substr(0, last), own);
        return {};
    }

    void read_cell(const Node& cell) {
        const GameHeading heading = GameHeading::of(cell.key);
        const Side own = heading.side.value_or(0);
        // Under Result, a bare 1 or 2 may as well be the points for a draw or a win.
        const bool may_be_points =
            heading.role != GameHeading::Role::winner && number_in(cell.text).value;
        const std::set<Side> found =
            may_be_points ? std::set<Side>{} : readings_of_phrase(fold(cell.text), own);
        const std::string advice = "Write first, second or draw";
        if (found.size() == 1) {
            stated_.push_back({*found.begin(), false, cell.text, cell.place});
        } else if (!found.empty()) {
            refuse(cell.place,
                   fmt::format("{} {}. {}", in_quotes(cell.text),
                               found.contains(neither_side) ? "may be a name or a draw"
                                                            : "fits both lists or their players",
                               advice));
        } else if (const std::optional<Side> winner = winner_by_both_scores(cell.text)) {
            const bool turned = own == 1 && winner != neither_side;
            stated_.push_back({turned ? other(*winner) : *winner, true, cell.text, cell.place});
        } else {
            refuse(cell.place, fmt::format("the winner {} is neither list nor player. {}, a list's "
                                           "or a player's name, or both scores, as in 17-3",
                                           in_quotes(cell.text), advice));
        }
    }

    void read_scores(const PerSide<const Node*>& cells) {
        for (const Side side : both_sides) {
            if (cells[side] == nullptr)
                return refuse(cells[other(side)]->place,
                              "this game has only one score. Write both");
            if (!game_score_in(cells[side]->text, true))
                return refuse(cells[side]->place, "the score " + in_quotes(cells[side]->text) +
                                                      " must be a number, in plain digits");
        }
        const std::string text = cells[0]->text + " to " + cells[1]->text;
        const std::optional<Side> winner = winner_by_scores(cells[0]->text, cells[1]->text);
        if (!winner)
            return refuse(cells[0]->place,
                          in_quotes(text) + " may have thousands or decimals. Write 1300, or 1.3");
        stated_.push_back({*winner, true, text, cells[0]->place});
    }

    void refuse(const Place& place, const std::string& cause) const {
        problems_->add(place, cause, Problem::Kind::invalid_value, "winner");
    }

    const GameRow* game_;
    PerSide<Names> names_; ///< all that each side may be called, folded
    Problems* problems_;
    std::vector<StatedResult> stated_;
};

} // namespace

Side read_winner(const GameRow& game, const PerSide<Names>& labels,
                 const PerSide<std::string>& titles, Problems& problems) {
    return WinnerReader{game, labels, titles, problems}.read();
}

} // namespace muster
