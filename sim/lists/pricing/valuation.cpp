#include "sim/lists/pricing/valuation.hpp"
#include "sim/platform/platform.hpp"

#include <deque>
#include <numeric>

namespace muster {
namespace {

constexpr Count first_round = 1000; // pairs
/// A fit learns most from one pair for each match-up. To bound memory, a round with more pairs
/// than twice this number plays several of each.
constexpr Count most_matchups = 16'000;
constexpr Count pairs_to_judge = 8;
/// How far each list's value may lie from the match-up's budget. The first round's lists differ
/// more, so that even a short run learns how much value tells.
constexpr double first_tilt = 0.15;
constexpr double usual_tilt = 0.05;
/// A fit of more items is slow, so a run that is stopped gives it up and keeps the one before.
constexpr std::size_t quick_fit_items = 200;

struct FitAbandoned : std::exception {};

/// For each set of weights, both sides' commanders with that set alone.
using CommandersBySet = std::vector<PerSide<std::shared_ptr<const Commander>>>;

/// Empty unless they take sets in turn.
CommandersBySet commanders_by_set(const PerSide<std::shared_ptr<const Commander>>& commanders) {
    CommandersBySet all(takes_sets_in_turn(commanders) ? set_count : 0, commanders);
    for (std::size_t set = 0; set < all.size(); ++set) {
        for (auto& commander : all[set]) {
            if (commander->sets->size() == set_count)
                commander =
                    commander->with_sets({(*commander->sets)[set]}, subkey(commander->hash, set));
        }
    }
    return all;
}

/// Each match-up has a generator of its own, so that the threads can draw them in any order. If
/// `by_set` has commanders, the match-ups take them in turn, and each keeps one set for all its
/// pairs.
std::vector<Observation> play_random_lists(PricedItems& priced, BattleBudget budget,
                                           Count pairs_each, double tilt, Runner& runner,
                                           const CommandersBySet& by_set = {}) {
    const auto set_of = [&](Count first) -> std::optional<int> {
        if (by_set.empty()) return std::nullopt;
        return first / pairs_each % set_count;
    };
    std::vector<Observation> observations;
    std::optional<RandomMatchups> random;
    const Count pairs_at_once = pairs_each * Count{jobs_at_once};
    for (Count start = 0; start < budget.pairs && runner.complete(); start += pairs_at_once) {
        const Count end = std::min(start + pairs_at_once, budget.pairs);
        if (!random || priced.kind() == PricedItems::Kind::parts)
            random = priced.matchups(Generator{subkey(budget.seed, start)});
        std::vector<Job> jobs((end - start + pairs_each - 1) / pairs_each);
        platform::for_each_index(jobs.size(), runner.threads(), [&](std::size_t at) {
            const Count first = start + pairs_each * static_cast<Count>(at);
            Generator generator{budget.seed, static_cast<std::uint64_t>(first), Stream::study};
            std::optional<Matchup> matchup = random->draw(generator, tilt);
            if (!matchup) return;
            if (const std::optional<int> set = set_of(first)) matchup->commanders = by_set[*set];
            jobs[at] = {
                std::move(*matchup), budget.seed, {first, std::min(first + pairs_each, end)}};
        });
        std::erase_if(jobs, [](const Job& job) { return job.pairs.size() == 0; });
        if (jobs.empty()) break;
        const std::vector<Tally> tallies = runner.play(jobs);
        for (std::size_t at = 0; at < jobs.size(); ++at) {
            if (tallies[at].pairs() == 0) continue;
            const auto& armies = jobs[at].matchup.armies;
            observations.push_back({{priced.enter(*armies[0]), priced.enter(*armies[1])},
                                    tallies[at].score(),
                                    set_of(jobs[at].pairs.first)});
        }
    }
    return observations;
}

/// Rough values are still better to draw lists at than the starting ones, if they keep the scale.
Vector values_from(const ValueFit& fit, const PricedItems& priced, Vector values) {
    const Vector before = values;
    for (int item = 0; item < std::ssize(values); ++item) {
        if (const auto fair = fit.value_of({{item}}).fair) values[item] = fair->value;
    }
    const Composition& anchor = priced.model().anchor;
    if (std::abs(anchor.cost(values) - anchor.cost(before)) > 1e-6) {
        for (const int item : anchor.items) values[item] = before[item];
    }
    return values;
}

} // namespace

Valuation value_items(PricedItems& priced, const Vector& start, BattleBudget budget,
                      Runner& runner) {
    Valuation valuation{{}, ValueFit{priced.model(), {}, start}, start};
    std::vector<Observation>& observations = valuation.observations;
    std::deque<std::pair<Count, std::size_t>>
        kept; // the pairs up to a round's end, and its observations
    const auto poll = [&] {
        if (start.size() > quick_fit_items && runner.check_for_stop()) throw FitAbandoned{};
    };
    const CommandersBySet by_set = commanders_by_set(priced.inputs().commanders);
    Count played = 0;
    for (int round = 0; played < budget.pairs && runner.complete(); ++round) {
        const Count full = first_round << round;
        const BattleBudget share{subkey(budget.seed, round), std::min(full, budget.pairs - played)};
        priced.set_values(valuation.values);
        std::vector<Observation> more =
            play_random_lists(priced, share, std::max<Count>(full / most_matchups, 1),
                              round == 0 ? first_tilt : usual_tilt, runner, by_set);
        played += share.pairs;
        kept.emplace_back(played, more.size());
        std::ranges::move(more, std::back_inserter(observations));
        // The earliest rounds were drawn at the worst prices, so each is dropped once it and those
        // before it are under 10% of all the pairs.
        for (; 10 * kept.front().first <= played; kept.pop_front()) {
            observations.erase(observations.begin(),
                               observations.begin() + std::ptrdiff_t(kept.front().second));
        }
        try {
            valuation.fit = ValueFit{priced.model(), observations, valuation.values, poll};
        } catch (const FitAbandoned&) {
            observations.clear(); // the fit before knows nothing of the latest
            break;
        }
        valuation.values = values_from(valuation.fit, priced, valuation.values);
    }
    return valuation;
}

std::optional<Estimate> imbalance_at(PricedItems& priced, const Vector& prices, BattleBudget budget,
                                     Runner& runner) {
    if (!runner.complete()) return std::nullopt;
    priced.set_values(prices);
    Vector squares;
    for (const Observation& observation :
         play_random_lists(priced, budget, pairs_to_judge, 0, runner)) {
        const auto pairs = static_cast<double>(observation.result.pairs);
        if (pairs < 2) continue;
        const double mean = observation.score();
        const double noise =
            (static_cast<double>(observation.result.squares) / 16 / pairs - mean * mean) /
            (pairs - 1);
        squares.push_back(std::pow(mean - 0.5, 2) - noise);
    }
    if (squares.size() < 2) return std::nullopt;
    const auto count = static_cast<double>(squares.size());
    const double mean = std::reduce(squares.begin(), squares.end()) / count;
    // One imaginary match-up at the extreme gives width where every one went alike.
    const double squared_deviations = dot(squares, squares) - count * mean * mean + 0.25 * 0.25;
    const double half_width =
        t_for(std::ssize(squares)) * std::sqrt(squared_deviations / (count - 1) / count);
    const Estimate square = Estimate{mean, mean - half_width, mean + half_width}.within(0, 0.25);
    return Estimate{std::sqrt(square.value), std::sqrt(square.low), std::sqrt(square.high)};
}

std::vector<std::array<int, 2>> likely_counters(const PricedItems& priced,
                                                const Valuation& valuation) {
    const ValueFit& fit = valuation.fit;
    const auto shares_in = [&](const std::vector<UnitCount>& list) {
        std::map<int, double> shares;
        for (const UnitCount& units : list) {
            for (const int item : priced.model().compositions[units.composition].items) {
                shares[item] += units.count * fit.worth(units.composition) / fit.worth(list);
            }
        }
        return shares;
    };
    std::map<std::array<int, 2>, std::pair<double, double>> sums; // of residuals, and of squares
    for (const Observation& observation : valuation.observations) {
        const double residual = observation.score() - fit.predicted(observation);
        const std::map<int, double> enemies = shares_in(observation.lists[1]);
        for (const auto& [own, share] : shares_in(observation.lists[0])) {
            for (const auto& [enemy, enemy_share] : enemies) {
                if (own == enemy) continue;
                const double weight = (own < enemy ? 1 : -1) * share * enemy_share;
                auto& [sum, squares] = sums[{std::min(own, enemy), std::max(own, enemy)}];
                sum += weight * residual;
                squares += weight * weight;
            }
        }
    }
    std::multimap<double, std::array<int, 2>, std::greater<>> ranked;
    for (const auto& [items, sum] : sums) {
        ranked.emplace(std::abs(sum.first) / std::sqrt(sum.second),
                       sum.first > 0 ? items : std::array{items[1], items[0]});
    }
    return transformed(ranked, [](const auto& entry) { return entry.second; });
}

} // namespace muster
