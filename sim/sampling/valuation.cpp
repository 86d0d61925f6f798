#include "sim/sampling/valuation.hpp"

#include <deque>
#include <numeric>

namespace muster {
namespace {

constexpr Count first_round = 1000; // pairs
/// One pair for each match-up tells most. Past this many in a round, memory matters more.
constexpr Count most_matchups = 16'000;
constexpr Count pairs_to_judge = 8;

std::vector<Trial> play_deals(ListSampler& market, BattleBudget ration, Count pairs_each,
                              bool level, Runner& runner) {
    std::vector<Trial> trials;
    for (Count pair = 0; pair < ration.pairs && runner.complete();) {
        const std::size_t done = trials.size();
        std::vector<Job> jobs;
        for (std::size_t drawn = 0; drawn < jobs_at_once && pair < ration.pairs; ++drawn) {
            const PairRange pairs{pair, std::min(pair + pairs_each, ration.pairs)};
            pair = pairs.end;
            Generator generator{ration.seed, static_cast<std::uint64_t>(pairs.first),
                                Stream::study};
            const int scenario =
                generator.below(static_cast<int>(market.priced().scenarios.size()));
            std::optional<ListSampler::SampledMatchup> deal = market.deal(generator, level);
            if (!deal) continue;
            jobs.push_back({market.priced().matchup(deal->armies[0], deal->armies[1], scenario),
                            ration.seed, pairs});
            trials.push_back(std::move(deal->trial));
        }
        if (jobs.empty()) break;
        const std::vector<Tally> tallies = runner.play(jobs);
        for (std::size_t at = 0; at < jobs.size(); ++at)
            trials[done + at].result = tallies[at].score();
    }
    std::erase_if(trials, [](const Trial& trial) { return trial.result.pairs == 0; });
    return trials;
}

/// Rough values are still better to draw lists at than the starting ones, if they keep the scale.
Vector values_from(const ValueFit& fit, const ListSampler& market, Vector values) {
    const Vector before = values;
    for (int good = 0; good < std::ssize(values); ++good) {
        if (const auto fair = fit.appraise({{good}}).fair) values[good] = fair->value;
    }
    const Recipe& anchor = market.model().anchor;
    if (std::abs(anchor.cost(values) - anchor.cost(before)) > 1e-6) {
        for (const int good : anchor.goods) values[good] = before[good];
    }
    return values;
}

} // namespace

Valuation value_goods(ListSampler& market, const Vector& start, BattleBudget ration,
                      Runner& runner) {
    Valuation valuation{{}, ValueFit{market.model(), {}, start}, start};
    std::vector<Trial>& trials = valuation.trials;
    std::deque<std::pair<Count, std::size_t>> kept; // the pairs up to a round's end, and its trials
    Count played = 0;
    for (int round = 0; played < ration.pairs && runner.complete(); ++round) {
        const Count full = first_round << round;
        const BattleBudget share{subkey(ration.seed, round), std::min(full, ration.pairs - played)};
        market.set_values(valuation.values);
        std::vector<Trial> more =
            play_deals(market, share, std::max<Count>(full / most_matchups, 1), false, runner);
        played += share.pairs;
        kept.emplace_back(played, more.size());
        std::ranges::move(more, std::back_inserter(trials));
        // The earliest rounds were drawn at the worst prices, and go once they are a tenth of all.
        for (; 10 * kept.front().first <= played; kept.pop_front()) {
            trials.erase(trials.begin(), trials.begin() + std::ptrdiff_t(kept.front().second));
        }
        valuation.fit = ValueFit{market.model(), trials, valuation.values};
        valuation.values = values_from(valuation.fit, market, valuation.values);
    }
    return valuation;
}

std::optional<Estimate> imbalance_at(ListSampler& market, const Vector& prices, BattleBudget ration,
                                     Runner& runner) {
    market.set_values(prices);
    Vector squares;
    for (const Trial& trial : play_deals(market, ration, pairs_to_judge, true, runner)) {
        const auto pairs = static_cast<double>(trial.result.pairs);
        if (pairs < 2) continue;
        const double mean = trial.score();
        const double noise =
            (static_cast<double>(trial.result.squares) / 16 / pairs - mean * mean) / (pairs - 1);
        squares.push_back(std::pow(mean - 0.5, 2) - noise);
    }
    if (squares.size() < 2) return std::nullopt;
    const auto count = static_cast<double>(squares.size());
    const double mean = std::reduce(squares.begin(), squares.end()) / count;
    // One imaginary match-up at the extreme gives width where every one went alike.
    const double scatter = dot(squares, squares) - count * mean * mean + 0.25 * 0.25;
    const double reach = t_for(std::ssize(squares)) * std::sqrt(scatter / (count - 1) / count);
    const Estimate square = Estimate{mean, mean - reach, mean + reach}.within(0, 0.25);
    return Estimate{std::sqrt(square.value), std::sqrt(square.low), std::sqrt(square.high)};
}

std::vector<std::array<int, 2>> likely_counters(const ListSampler& market,
                                                const Valuation& valuation) {
    const ValueFit& fit = valuation.fit;
    const auto shares_in = [&](const std::vector<Holding>& list) {
        std::map<int, double> shares;
        for (const Holding& holding : list) {
            for (const int good : market.model().recipes[holding.recipe].goods) {
                shares[good] += holding.count * fit.worth(holding.recipe) / fit.worth(list);
            }
        }
        return shares;
    };
    std::map<std::array<int, 2>, std::pair<double, double>> sums; // of surprises, and of squares
    for (const Trial& trial : valuation.trials) {
        const double surprise = trial.score() - fit.predicted(trial);
        const std::map<int, double> enemies = shares_in(trial.lists[1]);
        for (const auto& [own, share] : shares_in(trial.lists[0])) {
            for (const auto& [enemy, enemy_share] : enemies) {
                if (own == enemy) continue;
                const double weight = (own < enemy ? 1 : -1) * share * enemy_share;
                auto& [sum, squares] = sums[{std::min(own, enemy), std::max(own, enemy)}];
                sum += weight * surprise;
                squares += weight * weight;
            }
        }
    }
    std::multimap<double, std::array<int, 2>, std::greater<>> ranked;
    for (const auto& [goods, sum] : sums) {
        ranked.emplace(std::abs(sum.first) / std::sqrt(sum.second),
                       sum.first > 0 ? goods : std::array{goods[1], goods[0]});
    }
    std::vector<std::array<int, 2>> counters;
    counters.reserve(ranked.size());
    for (const auto& entry : ranked) counters.push_back(entry.second);
    return counters;
}

} // namespace muster
