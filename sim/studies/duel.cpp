#include "sim/studies/duel.hpp"

#include "sim/stats/jackknife.hpp"
namespace muster {
namespace {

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

SideResult side_result(const Matchup& matchup, const Tally& tally, Side side) {
    const Army& army = *matchup.armies[side];
    const Vocabulary& words = matchup.system->vocabulary();
    SideResult result;
    const Sums wins = tally.sums([&](Result own, int) { return own == win_for(side) ? 1 : 0; });
    result.wins = wins.sum;
    result.win_rate = rate_of(wins);
    result.score = side == 0 ? score_of(tally) : score_of(tally).complement();
    add_losses(result, tally, army, side);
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
        if (result.special_uses[at++].value == 0 && tally.pairs() > 0 && !rule.only_includes())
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
    SeatResult result{wins.sum, rate_of(wins), share_of(tally.sums(half_points), 4), {}};
    if (const int sittings = int{first_sits_here(0)} + int{first_sits_here(1)}; sittings > 0) {
        const Sums own = tally.sums([&](Result of, int battle) {
            return first_sits_here(battle) ? static_cast<int>(of) : 0;
        });
        result.first_list_score = share_of(own, 2 * sittings);
    }
    return result;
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

} // namespace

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
    result.routs = rate_of(tally.sums(Amount::walkover));
    return result;
}

Duel duel_from(const Matchup& matchup, const Tally& tally, Band band) {
    Duel duel;
    duel.matchup = matchup;
    duel.battles = tally.battles();
    duel.sides = {side_result(matchup, tally, 0), side_result(matchup, tally, 1)};
    duel.verdict = verdict_of(duel.sides[0].score, band);
    duel.character = character_of(tally, *matchup.scenario, matchup.system->vocabulary());
    duel.examples = examples_of(duel, tally);
    duel.mostly_draws = mostly_draws({&tally, 1});
    duel.lopsided_table = matchup.scenario->swap_seats &&
                          favours_a_side(verdict_of(duel.character.seats[0].score, band));
    return duel;
}

DuelStudy study_duel(const Inputs& inputs, const Sampling& sampling, Runner& runner) {
    std::vector<Matchup> matchups;
    inputs.add_in_each_scenario(matchups, 0, 1);
    const std::vector<Tally> tallies = play_each(runner, matchups, sampling, Detail::full);
    DuelStudy study{basis_with_ranges(inputs, sampling, runner), {}};
    for (std::size_t at = 0; at < matchups.size(); ++at) {
        study.duels.push_back(duel_from(matchups[at], tallies[at], sampling.band));
    }
    return study;
}

} // namespace muster
