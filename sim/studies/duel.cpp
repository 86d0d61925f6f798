#include "sim/studies/duel.hpp"

#include "scenarios/reader/schema/scenario_goals.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/training/practice.hpp"

namespace muster {
namespace {

/// The most battles for each series that is played only to be compared with the duel's own.
constexpr Count most_comparison_battles = 2400;
constexpr int comparisons = 3;

/// A share that moves as the score does, with the allowance for practice that the score has.
Estimate with_practice(const Estimate& share, const Tally& tally,
                       SetFigure figure = SetFigure::score) {
    return share.widened(practice_variance({&tally, 1}, figure), z_for()).within(0, 1);
}

std::vector<Estimate> means_of(const Tally& tally, Amount amount, Side side, std::size_t count) {
    std::vector<Estimate> means(count);
    for (int at = 0; Estimate & mean : means) mean = mean_of(tally.sums(amount, side, at++));
    return means;
}

void add_losses(SideResult& result, const Tally& tally, const Army& army, Side side) {
    Counts all(army.size + 1);
    Counts in_wins(army.size + 1);
    for (const Tally::Finish& finish : tally.finishes()) {
        all[finish.casualties[side]] += finish.battles;
        if (finish.result == win_for(side)) in_wins[finish.casualties[side]] += finish.battles;
    }
    result.casualties = distribution_of(all, tally.sums(Amount::casualties, side), army.size);
    result.casualties_in_wins = distribution_of(in_wins, army.size);
    result.points_lost = distribution_of(tally.spread(Spread::points_lost, side),
                                         tally.sums(Amount::points_lost, side), army.points);
    result.points_lost_in_wins =
        distribution_of(tally.spread(Spread::points_lost_in_wins, side), army.points);
    result.leader_lost = rate_of(tally.sums(Amount::leader_lost, side));
}

/// Whether the special can work without being counted. Nothing happens when a hidden unit is not
/// shot at, or when an immunity keeps a bonus or a penalty out of a roll.
bool works_unseen(const SpecialRule& rule, const Matchup& matchup) {
    const SpecialRules& rules = matchup.catalogue->specials;
    const auto is_warded_off = [&](int other) {
        return rule.immune.has(other) && rules[other].special.effects.any();
    };
    return rule.special.fieldcraft.hides() ||
           std::ranges::any_of(matchup.armies, [&](const auto& army) {
               return std::ranges::any_of(rules.with_states(army->specials), is_warded_off);
           });
}

/// Of the list of that side, or else of either.
GoalsResult goals_result(const Tally& tally, const Scenario& scenario, int seat,
                         std::optional<Side> side) {
    // A list that swaps seats has each of them in only one battle of a pair.
    const Count weight = side && scenario.swap_seats ? 2 : 1;
    const auto sums = [&](int goal) {
        const Sums own = tally.of_goal(seat, goal, side);
        return Sums{own.pairs, own.sum * weight, own.squares * weight * weight};
    };
    GoalsResult result;
    for (int goal = 0; goal < std::ssize(scenario.seats[seat].goals); ++goal)
        result.met.push_back(rate_of(sums(goal)));
    if (scenario.has_points()) result.victory_points = mean_of(sums(victory_points_at));
    return result;
}

void add_goals(SideResult& result, const Matchup& matchup, const Tally& tally, Side side) {
    const Scenario& scenario = *matchup.scenario;
    for (int seat = 0; seat < 2; ++seat) {
        if (seat != side && !scenario.swap_seats) continue;
        result.goals[seat] = goals_result(tally, scenario, seat, side);
        if (scenario.seats[seat].goals.empty()) continue;
        const Matchup seated = matchup.seated(side == 0 ? seat : 1 - seat);
        for (const SeatGoal& own : scenario.seats[seat].goals) {
            const Army& army = *seated.armies[subject_seat(own.goal, side)];
            const auto counts = [&](const Line& line) {
                return own.who.empty() || seated.catalogue->is_called(line.unit, fold(own.who));
            };
            const int units = units_where(army, 0, counts).size();
            if (units < units_needed(own.goal) && !is_among(own.text, result.impossible_goals))
                result.impossible_goals.push_back(own.text);
        }
    }
}

SideResult side_result(const Matchup& matchup, const Tally& tally, Side side) {
    const Army& army = *matchup.armies[side];
    const Vocabulary& words = matchup.system->vocabulary();
    SideResult result;
    const Sums wins = tally.sums([&](Result own, int) { return own == win_for(side) ? 1 : 0; });
    result.wins = wins.sum;
    result.win_rate = with_practice(rate_of(wins), tally);
    const Estimate score = mean_score({&tally, 1});
    result.score = side == 0 ? score : score.complement();
    add_losses(result, tally, army, side);
    add_goals(result, matchup, tally, side);
    if (takes_sets_in_turn(matchup.commanders)) {
        if (const auto range = range_of({&tally, 1}, SetFigure::score))
            result.score_range = side == 0 ? *range : range->complement();
        result.casualties_range = range_of({&tally, 1}, casualties_of(side));
    }
    result.losses_by_cause = means_of(tally, Amount::cause, side, words.causes.size());
    result.ability_uses = means_of(tally, Amount::ability, side, words.abilities.size());
    result.measures = means_of(tally, Amount::measure, side, words.measures.size());
    for (int line = 0; line < std::ssize(army.lines); ++line) {
        const auto mean = [&](Amount amount) { return mean_of(tally.sums(amount, side, line)); };
        result.lines.push_back({mean(Amount::line_dealt), mean(Amount::line_kills),
                                mean(Amount::line_suffered), mean(Amount::line_lost)});
    }
    for (const int ability : matchup.system->paid_abilities(army)) {
        if (tally.pairs() > 0 && result.ability_uses[ability].value == 0) {
            result.unused_abilities.push_back(ability);
        }
    }
    result.special_uses = means_of(tally, Amount::special, side, army.specials.size());
    for (std::size_t at = 0; const int special : army.specials) {
        const SpecialRule& rule = matchup.catalogue->specials[special];
        if (result.special_uses[at++].value == 0 && tally.pairs() > 0 && !rule.only_includes() &&
            !works_unseen(rule, matchup))
            result.unused_specials.push_back(rule.name);
    }
    return result;
}

SeatResult seat_result(const Tally& tally, const Scenario& scenario, int seat) {
    const auto first_sits_here = [&](int battle) {
        return (scenario.swap_seats ? battle : 0) == seat;
    };
    const auto half_points = [&](Result result, int battle) {
        return first_sits_here(battle) ? static_cast<int>(result) : 2 - static_cast<int>(result);
    };
    const Sums wins =
        tally.sums([&](Result result, int battle) { return half_points(result, battle) / 2; });
    const SetFigure figure = scenario.swap_seats ? SetFigure::seat_score : SetFigure::score;
    SeatResult result{wins.sum,
                      with_practice(rate_of(wins), tally, figure),
                      with_practice(share_of(tally.sums(half_points), 4), tally, figure),
                      {},
                      goals_result(tally, scenario, seat, {})};
    if (const int sittings = int{first_sits_here(0)} + int{first_sits_here(1)}; sittings > 0) {
        const Sums own = tally.sums([&](Result of, int battle) {
            return first_sits_here(battle) ? static_cast<int>(of) : 0;
        });
        result.first_list_score =
            with_practice(share_of(own, 2 * sittings), tally,
                          tally.practice && tally.practice->even ? figure : SetFigure::score);
    }
    return result;
}

void add_course(Character& character, const Tally& tally, const Scenario& scenario) {
    if (tally.sums(Amount::over_by_turn, 0, scenario.turns).sum == 0) return;
    for (int turn = 1; turn <= scenario.turns; ++turn) {
        const Sums over = tally.sums(Amount::over_by_turn, 0, turn);
        character.by_turn.push_back({turn,
                                     {mean_of(tally.sums(Amount::lost_by_turn, 0, turn)),
                                      mean_of(tally.sums(Amount::lost_by_turn, 1, turn))},
                                     rate_of(over)});
        if (over.sum == tally.battles()) break;
    }
    for (const Side side : both_sides) {
        for (int seat = 0; seat < 2; ++seat)
            character.places[side][seat] = {tally.by_square(Amount::falls, side, seat),
                                            tally.by_square(Amount::shots, side, seat)};
    }
}

Examples examples_of(const Duel& duel, const Tally& tally) {
    const std::vector<Tally::Finish> finishes = tally.finishes();
    const auto best = [&](std::optional<Result> wanted, auto merit) {
        const Tally::Finish* found = nullptr;
        for (const Tally::Finish& finish : finishes) {
            if (wanted && finish.result != wanted) continue;
            if (found == nullptr || merit(finish) > merit(*found)) found = &finish;
        }
        return found == nullptr ? std::nullopt : std::optional{found->first_battle};
    };
    const auto margin = [&](const Tally::Finish& finish) {
        const int lead = finish.casualties[1] * duel.matchup.armies[0]->size -
                         finish.casualties[0] * duel.matchup.armies[1]->size;
        return finish.result == Result::win ? lead : -lead;
    };
    const Result commonest = std::ranges::max(
        all_results, {}, [&](Result result) { return tally.battles_with(result); });
    const auto usualness = [&](const Tally::Finish& finish) {
        const auto off = [&](Side side) {
            return std::abs(finish.casualties[side] - duel.sides[side].casualties.median());
        };
        return std::pair{-off(0) - off(1), finish.battles};
    };
    const Side favourite = duel.sides[0].wins >= duel.sides[1].wins ? 0 : 1;
    return {best(commonest, usualness), best(win_for(favourite), margin),
            best(win_for(other(favourite)), margin)};
}

/// Plays the match-up with neither side practised, and with each in turn the only one that is not.
void add_lessons(Duel& duel, const Tally& tally, const Matchup& unpractised, Sampling sampling,
                 Runner& runner) {
    const Matchup& practised = duel.matchup;
    if (practised.commanders == unpractised.commanders) {
        if (runner.complete()) duel.unpractised_score = score_of(tally);
        return;
    }
    sampling.battles = std::min(duel.battles, most_comparison_battles);
    const Tally before = play_each(runner, std::vector{unpractised}, sampling, Detail::score)[0];
    if (runner.complete()) duel.unpractised_score = score_of(before);

    for (const Side side : both_sides) {
        if (practised.commanders[side] == unpractised.commanders[side]) continue;
        Matchup without = practised;
        without.commanders[side] = unpractised.commanders[side];
        const Tally own = play_each(runner, std::vector{without}, sampling, Detail::habits)[0];
        if (runner.complete())
            duel.sides[side].lesson = lesson_from(own, tally, side, practised.system->vocabulary());
    }
}

} // namespace

std::optional<int> Character::deciding_turn() const {
    const auto found =
        std::ranges::find_if(by_turn, [](const TurnResult& each) { return each.over.value > 0.5; });
    return found == by_turn.end() ? std::nullopt : std::optional{found->turn};
}

Character character_of(const Tally& tally, const Scenario& scenario, const Vocabulary& vocabulary) {
    Character result;
    const Sums draws = tally.sums([](Result own, int) { return own == Result::draw ? 1 : 0; });
    result.draws = draws.sum;
    result.draw_rate = rate_of(draws);
    result.seats = {seat_result(tally, scenario, 0), seat_result(tally, scenario, 1)};
    for (int ending = 0; ending < std::ssize(vocabulary.endings); ++ending) {
        const Sums sums = tally.sums(Amount::ending, 0, ending);
        result.ending_counts.push_back(sums.sum);
        result.endings.push_back(rate_of(sums));
    }
    result.turns =
        distribution_of(tally.spread(Spread::turns), tally.sums(Amount::turns), scenario.turns);
    result.without_attack = rate_of(tally.sums(Amount::no_attack));
    result.first_initiative_score = share_of(tally.sums(Amount::first_initiative_score), 4);
    result.comebacks = rate_of(tally.sums(Amount::comeback));
    result.walkovers = rate_of(tally.sums(Amount::walkover));
    add_course(result, tally, scenario);
    return result;
}

Duel duel_from(const Matchup& matchup, const Tally& tally, Band band) {
    Duel duel;
    duel.matchup = matchup;
    duel.battles = tally.battles();
    duel.sides = {side_result(matchup, tally, 0), side_result(matchup, tally, 1)};
    duel.verdict = verdict_of(duel.sides[0].score, band);
    duel.character = character_of(tally, *matchup.scenario, matchup.system->vocabulary());
    for (TurnResult& turn : duel.character.by_turn) {
        for (const Side side : both_sides)
            turn.casualties[side] = mean_of(tally.sums(Amount::lost_by_turn, side, turn.turn),
                                            matchup.armies[side]->size);
    }
    duel.examples = examples_of(duel, tally);
    duel.mostly_draws = mostly_draws({&tally, 1});
    duel.lopsided_table = matchup.scenario->swap_seats &&
                          favours_a_side(verdict_of(duel.character.seats[0].score, band));
    return duel;
}

DuelStudy study_duel(const Inputs& inputs, const Sampling& sampling, Runner& runner) {
    const std::vector<Matchup> matchups = inputs.matchups();
    const Practice practice{*inputs.sources.system, sampling, runner};
    const Count to_practise = practice.battles_for(matchups);
    const Count each = battles_for_one(sampling);
    if (to_practise > 0) {
        const Count compared = comparisons * std::min(each, most_comparison_battles);
        runner.expect_at_least(to_practise + std::ssize(matchups) * (each + compared));
    }
    const std::vector<Matchup> practised = practice.practised(matchups);
    const std::vector<Tally> tallies =
        play_each(runner, practised, sampling, to_practise > 0 ? Detail::habits : Detail::course);
    DuelStudy study;
    for (std::size_t at = 0; at < matchups.size(); ++at) {
        study.duels.push_back(duel_from(practised[at], tallies[at], sampling.band));
        runner.play_aside(
            [&] { add_lessons(study.duels.back(), tallies[at], matchups[at], sampling, runner); });
    }
    study.basis = basis_of(inputs, sampling, runner, practice.gives_ranges(inputs.commanders));
    return study;
}

} // namespace muster
