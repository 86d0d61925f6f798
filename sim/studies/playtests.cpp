#include "sim/studies/playtests.hpp"

#include "sim/statistics/jackknife.hpp"
#include "sim/training/practice.hpp"

namespace muster {
namespace {

using Measure = MeasureCheck::Measure;
using View = GamesInView::Kind;

/// The chance of a false alarm that each measure is allowed. Together they make 2.6%.
constexpr std::array false_alarms{0.02, 0.003, 0.003};

/// A game, turned to have its lists in its match-up's order.
struct MatchedGame {
    PlayedGame game;
    std::size_t matchup = 0;
    Side written_first = 0;
};

std::vector<MatchedGame> match_games(const PlaytestLog& log, std::vector<PlayedMatchup>& matchups) {
    std::map<std::array<int, 3>, std::size_t> places;
    return transformed(log.games, [&](PlayedGame game) {
        const bool turned = log.inputs.scenarios[game.scenario]->swap_seats &&
                            game.lists[0] != game.lists[1] &&
                            places.contains({game.lists[1], game.lists[0], game.scenario});
        if (turned) {
            std::swap(game.lists[0], game.lists[1]);
            std::swap(game.lost[0], game.lost[1]);
            if (game.winner != neither_side) game.winner = other(game.winner);
        }
        const auto [place, fresh] =
            places.try_emplace({game.lists[0], game.lists[1], game.scenario}, matchups.size());
        if (fresh) matchups.push_back({game.lists, game.scenario});
        return MatchedGame{game, place->second, turned ? 1 : 0};
    });
}

int half_points(const PlayedGame& game) {
    if (game.winner == neither_side) return 1;
    return game.winner == 0 ? 2 : 0;
}

/// The game's values, and 1 for each side that has one.
std::pair<SideValues, SideValues> values_of(const PlayedGame& game, Measure measure) {
    if (measure == Measure::winners)
        return {{half_points(game) / 2.0, 1 - half_points(game) / 2.0}, {1, 1}};
    if (measure == Measure::turns)
        return {{1.0 * game.turns.value_or(0), 0}, {game.turns ? 1.0 : 0.0, 0}};
    return {{1.0 * game.lost[0].value_or(0), 1.0 * game.lost[1].value_or(0)},
            {game.lost[0] ? 1.0 : 0.0, game.lost[1] ? 1.0 : 0.0}};
}

Frequencies frequencies_of(const Tally& tally, Measure measure) {
    Frequencies found;
    if (measure == Measure::winners) {
        // One imaginary win and loss keep any result possible.
        for (const Result result : all_results) {
            const double score = static_cast<int>(result) / 2.0;
            found.push_back({{score, 1 - score},
                             tally.battles_with(result) + (result == Result::draw ? 0 : 1)});
        }
    } else if (measure == Measure::turns) {
        for (double turns = 0; const Count battles : tally.spread(Spread::turns))
            found.push_back({{turns++, 0}, battles});
    } else {
        for (const Tally::Finish& finish : tally.finishes())
            found.push_back(
                {{1.0 * finish.casualties[0], 1.0 * finish.casualties[1]}, finish.battles});
    }
    return found;
}

/// The groups that a measure is judged in. The overall one sorts first.
struct GroupsOfGames {
    std::vector<ObservedGame> games;
    std::map<std::pair<View, int>, GameGroup> groups;

    void add(const MatchedGame& matched, Measure measure, Side favourite) {
        const auto [values, given] = values_of(matched.game, measure);
        if (given == SideValues{}) return;
        const auto join = [&, has = given](View view, int subject, Side side) {
            if (has[side] != 0)
                groups[{view, subject}].push_back(
                    {games.size(), {side == 0 ? 1.0 : 0.0, side == 0 ? 0.0 : 1.0}});
        };
        if (measure == Measure::winners) {
            join(View::favourites, 0, favourite);
            join(View::firsts, 0, matched.written_first);
        } else {
            groups[{View::all, 0}].emplace_back(games.size(), given);
        }
        if (measure != Measure::casualties)
            join(View::matchup, static_cast<int>(matched.matchup), 0);
        const PerSide<int>& lists = matched.game.lists;
        for (const Side side : both_sides) {
            if (measure != Measure::turns && lists[0] != lists[1])
                join(View::list, lists[side], side);
        }
        games.push_back({matched.matchup, values});
    }
};

/// Muster's score in a group's games, without the imaginary battles that the test adds.
double predicted_score(const PlaytestStudy& study, const std::vector<ObservedGame>& games,
                       const GameGroup& group) {
    double sum = 0;
    for (const auto& [game, weights] : group) {
        const double score = study.matchups[games[game].kind].predicted.value;
        sum += weights[0] * score + weights[1] * (1 - score);
    }
    return sum / static_cast<double>(group.size());
}

std::optional<MeasureCheck> check_measure(PlaytestStudy& study, Measure measure,
                                          const std::vector<MatchedGame>& games,
                                          const std::vector<Tally>& tallies, std::uint64_t seed) {
    GroupsOfGames found;
    for (const MatchedGame& game : games)
        found.add(game, measure, study.matchups[game.matchup].predicted.value >= 0.5 ? 0 : 1);
    if (found.games.empty()) return std::nullopt;
    const auto index = static_cast<std::size_t>(measure);
    const Agreement agreement = test_agreement(
        transformed(tallies, [&](const Tally& tally) { return frequencies_of(tally, measure); }),
        found.games, transformed(found.groups, [](const auto& entry) { return entry.second; }),
        {seed, index, Stream::study});
    std::vector<GamesInView> views;
    views.reserve(found.groups.size());
    for (const auto& [key, group] : found.groups) {
        views.push_back({key.first, key.second, static_cast<int>(group.size()),
                         agreement.groups[views.size()]});
        if (measure == Measure::winners)
            views.back().gap.predicted = predicted_score(study, found.games, group);
    }
    if (measure == Measure::winners)
        study.possible_gap = std::min(
            std::max(views[0].gap.gap().reach_from(0), views[1].gap.gap().reach_from(0)), 1.0);
    // Of groups that hold the same games, the last says most about them.
    const auto worst =
        std::ranges::find_if(views.rbegin(), views.rend(), [&](const GamesInView& view) {
            return view.gap.surprise > views[agreement.worst].gap.surprise - 1e-9;
        });
    return MeasureCheck{measure, views.front(), *worst, agreement.p_value,
                        agreement.p_value <= false_alarms[index]};
}

} // namespace

PlaytestStudy study_playtests(const PlaytestLog& log, const Sampling& sampling, Runner& runner) {
    PlaytestStudy study{.games = static_cast<int>(log.games.size())};
    const std::vector<MatchedGame> games = match_games(log, study.matchups);
    // The games were played, so their lists are taken as they are, whether or not they are legal.
    const auto matchups = transformed(study.matchups, [&](const PlayedMatchup& each) {
        return log.inputs.matchup(log.inputs.armies[each.lists[0]],
                                  log.inputs.armies[each.lists[1]], each.scenario);
    });
    const std::vector<Tally> tallies = practise_and_play(
        {*log.inputs.sources.system, sampling, runner}, matchups, sampling, Detail::full);
    std::vector<Sums> scores(matchups.size());
    for (const MatchedGame& matched : games) {
        Sums& sums = scores[matched.matchup];
        const Count points = half_points(matched.game);
        sums = {sums.pairs + 1, sums.sum + points, sums.squares + points * points};
    }
    for (std::size_t at = 0; PlayedMatchup & matchup : study.matchups) {
        matchup.games = static_cast<int>(scores[at].pairs);
        matchup.observed = share_of(scores[at], 2);
        matchup.predicted = mean_score({&tallies[at++], 1});
    }
    study.basis = basis_of(log.inputs, sampling, runner);
    if (!runner.complete()) return study;
    for (const Measure measure : {Measure::winners, Measure::casualties, Measure::turns}) {
        if (const auto check = check_measure(study, measure, games, tallies, sampling.seed))
            study.checks.push_back(*check);
    }
    if (study.possible_gap < largest_agreeing_gap) study.verdict = PlaytestStudy::Verdict::agrees;
    if (std::ranges::any_of(study.checks, &MeasureCheck::differs))
        study.verdict = PlaytestStudy::Verdict::disagrees;
    return study;
}

} // namespace muster
