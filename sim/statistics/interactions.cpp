#include "sim/statistics/interactions.hpp"

#include "core/transformed.hpp"

#include <map>
#include <set>
#include <utility>

namespace muster {
namespace {

/// As shares of a typical unit's cost: the extra worth that is far off, and the least to print.
constexpr double far_share = 0.12;
constexpr double least_share = 0.06;
/// The score tests that a pair must pass. By chance, about one in 4,000 passes both.
constexpr double least_z_seen = 2.58;
constexpr double least_z_unseen = 1.65;
/// A pair may be turned down, so the search tries so many for each that it may keep.
constexpr int tries_for_each = 2;
/// Each try fits the model again, which is too slow with more items than this.
constexpr std::size_t most_searched_items = 300;

/// The slope of the log-likelihood in a pair's extra worth, and its variance, up to one factor.
struct ScoreTest {
    double slope = 0;
    double variance = 0;

    double z() const { return variance > 0 ? slope / std::sqrt(variance) : 0; }
};

/// For each composition, the places of its pairs among `pairs`.
struct Candidates {
    std::vector<PartPair> pairs;
    std::vector<std::vector<int>> of_composition;
};

Candidates candidates_of(const InteractionSearch& search) {
    Candidates found;
    std::map<PartPair, std::optional<int>> places;
    for (const std::vector<int>& parts : search.parts) {
        std::vector<int>& own = found.of_composition.emplace_back();
        const std::set<int> distinct{parts.begin(), parts.end()};
        for (auto first = distinct.begin(); first != distinct.end(); ++first) {
            for (auto second = std::next(first); second != distinct.end(); ++second) {
                const auto [entry, fresh] = places.try_emplace({*first, *second});
                if (fresh && search.allows(entry->first)) {
                    entry->second = static_cast<int>(found.pairs.size());
                    found.pairs.push_back(entry->first);
                }
                if (entry->second) own.push_back(*entry->second);
            }
        }
    }
    return found;
}

std::vector<ScoreTest> score_tests(const ValueFit& fit, const Candidates& candidates,
                                   const std::vector<Observation>& observations) {
    std::vector<ScoreTest> tests(candidates.pairs.size());
    Vector gradient(tests.size());
    std::vector<int> touched;
    for (const Observation& observation : observations) {
        for (const Side side : both_sides) {
            const double rate = (side == 0 ? 1 : -1) / fit.worth(observation.lists[side]);
            for (const UnitCount& units : observation.lists[side]) {
                for (const int pair : candidates.of_composition[units.composition]) {
                    gradient[pair] += rate * units.count;
                    touched.push_back(pair);
                }
            }
        }
        const double residual = static_cast<double>(observation.result.pairs) *
                                (observation.score() - fit.predicted(observation));
        for (const int pair : touched) {
            const double term = residual * std::exchange(gradient[pair], 0);
            tests[pair].slope += term;
            tests[pair].variance += term * term;
        }
        touched.clear();
    }
    return tests;
}

double squared_error(const ValueFit& fit, const std::vector<Observation>& observations) {
    double total = 0;
    for (const Observation& each : observations)
        total += static_cast<double>(each.result.pairs) *
                 std::pow(each.score() - fit.predicted(each), 2);
    return total;
}

/// One extreme part could take all the few pairs, and leave the rest of the catalogue with none.
bool has_room(PartPair pair, const std::vector<PartPair>& kept) {
    constexpr int most_for_a_part = 4;
    return std::ranges::all_of(pair, [&](int part) {
        return std::ranges::count_if(kept, [&](PartPair other) {
                   return other[0] == part || other[1] == part;
               }) < most_for_a_part;
    });
}

/// The same model with one more item, which the compositions that have the pair contain.
ValueModel with_pair(ValueModel model, const Candidates& candidates, int pair) {
    for (std::size_t at = 0; at < model.compositions.size(); ++at) {
        if (std::ranges::count(candidates.of_composition[at], pair) > 0)
            model.compositions[at].items.push_back(static_cast<int>(model.held.size()));
    }
    model.held.push_back(false);
    return model;
}

/// Adds an item to the model and the values for each pair that it keeps.
std::vector<PartPair> select_pairs(ValueModel& model, const std::vector<Observation>& observations,
                                   Vector& values, const InteractionSearch& search) {
    const Candidates candidates = candidates_of(search);
    if (candidates.pairs.empty() || values.size() > most_searched_items) return {};
    std::vector<Observation> seen;
    std::vector<Observation> unseen;
    for (std::size_t at = 0; at < observations.size(); ++at)
        (at % 3 == 2 ? unseen : seen).push_back(observations[at]);

    std::vector<PartPair> kept;
    std::vector<bool> tried(candidates.pairs.size());
    for (int tries = 0; tries < tries_for_each * search.most && std::ssize(kept) < search.most;
         ++tries) {
        const ValueFit fit{model, seen, values};
        values = fit.values();
        const std::vector<ScoreTest> tests = score_tests(fit, candidates, seen);
        Vector ranks(tests.size());
        for (std::size_t at = 0; at < ranks.size(); ++at) {
            const PartPair pair = candidates.pairs[at];
            if (!tried[at] && tests[at].z() >= least_z_seen && has_room(pair, kept))
                ranks[at] = tests[at].z();
        }
        const auto best = static_cast<int>(std::ranges::max_element(ranks) - ranks.begin());
        if (ranks[best] == 0) break;
        tried[best] = true;
        if (score_tests(fit, candidates, unseen)[best].z() < least_z_unseen) continue;

        ValueModel larger = with_pair(model, candidates, best);
        Vector start = values;
        start.push_back(0);
        const ValueFit trial{larger, seen, start};
        const std::optional<Estimate> extra =
            trial.value_of({{static_cast<int>(values.size())}}).fair;
        if (!extra || extra->value < least_share * search.unit_cost ||
            squared_error(trial, unseen) >= squared_error(fit, unseen))
            continue;
        values = trial.values();
        model = std::move(larger);
        kept.push_back(candidates.pairs[best]);
    }
    return kept;
}

} // namespace

std::vector<FittedPair> find_interactions(const ValueModel& additive,
                                          const std::vector<Observation>& observations,
                                          const Vector& start, const InteractionSearch& search) {
    ValueModel model = additive;
    Vector values = start;
    const auto first_item = static_cast<int>(values.size());
    const std::vector<PartPair> kept = select_pairs(model, observations, values, search);
    if (kept.empty()) return {};

    const ValueFit fit{model, observations, values};
    std::vector<FittedPair> found;
    for (int item = first_item; const PartPair& pair : kept) {
        if (const auto extra = fit.value_of({{item++}}).fair; extra && extra->low > 0)
            found.push_back({pair, *extra});
    }
    const bool far_off = std::ranges::any_of(found, [&](const FittedPair& pair) {
        return pair.extra.low > std::max(far_share * search.unit_cost, 1.0);
    });
    return far_off ? found : std::vector<FittedPair>{};
}

} // namespace muster
