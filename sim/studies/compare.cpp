#include "sim/studies/compare.hpp"

#include "sim/lists/troop.hpp"
#include "sim/stats/crossing.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr std::size_t most_troops = 256;
constexpr int ten = 10;

/// The search for one parity. It bisects the counts, with a few battles for each. It then measures
/// the last two on fresh seeds, and moves outward until their scores surely lie around 50%.
struct ParitySearch {
    std::size_t troop = 0;
    int against = 0;
    int low = 1;
    int high = max_side_size;
    std::vector<CurvePoint> curve;

    std::vector<int> counts_to_measure() const {
        if (curve.empty()) return {low, high};
        std::vector<int> counts;
        const int least = static_cast<int>(curve.front().at);
        const int most = static_cast<int>(curve.back().at);
        if (curve.front().score.high >= 0.5 && least > 1) counts.push_back(least - 1 - least / ten);
        if (curve.back().score.low <= 0.5 && most < max_side_size) {
            counts.push_back(std::min(most + 1 + most / ten, max_side_size));
        }
        return counts;
    }

    Parity parity(bool complete) const {
        if (curve.empty() || !complete) return {against};
        const std::vector<Estimate> found = even_crossings(curve);
        if (found.empty()) {
            return {against, curve.back().score.value > 0.5 ? Parity::Finding::fewer_than_one
                                                            : Parity::Finding::more_than_the_limit};
        }
        const Estimate count{found.front().value, found.front().low, found.back().high};
        return {against, Parity::Finding::found, count, count.scaled(1.0 * ten / against)};
    }
};

class Comparison {
public:
    Comparison(const Inputs& inputs, std::vector<Troop>& troops, const Sampling& sampling,
               Runner& runner)
        : inputs_(inputs), troops_(troops), sampling_(sampling), runner_(runner) {}

    template <typename Match> Standings all_against_all(Match match) {
        const int count = static_cast<int>(troops_.size());
        std::vector<MatchupMix> mixes;
        for (const auto& [first, second] : pairings(count)) {
            mixes.push_back(match(troops_[first], troops_[second]));
        }
        const std::vector<Tally> tallies = play_each(runner_, mixes, sampling_, Detail::grouped);
        const auto cells = transformed(tallies, [](auto& tally) { return std::span{&tally, 1}; });
        return standings_of(count, cells, sampling_.band);
    }

    std::vector<ParitySearch> searches() {
        std::vector<ParitySearch> searches;
        for (std::size_t troop = 1; troop < troops_.size(); ++troop) {
            for (const int against : reference_sizes) searches.push_back({troop, against});
        }
        while (runner_.complete() && narrow(searches)) {
        }
        while (runner_.complete() && measure(searches)) {
        }
        return searches;
    }

private:
    using Probe = std::pair<ParitySearch*, int>;

    std::vector<Tally> play(const std::vector<Probe>& probes, const Sampling& sampling) {
        const auto mixes = transformed(probes, [&](const Probe& probe) {
            const auto [search, count] = probe;
            return in_every_scenario(inputs_, troops_[search->troop].army(count),
                                     troops_[0].army(search->against));
        });
        return play_each(runner_, mixes, sampling, Detail::score);
    }

    bool narrow(std::vector<ParitySearch>& searches) {
        constexpr Count quick_look = 128;
        std::vector<Probe> probes;
        for (ParitySearch& search : searches) {
            if (search.high > search.low + 1)
                probes.emplace_back(&search, (search.low + search.high) / 2);
        }
        const std::vector<Tally> tallies =
            play(probes, {subkey(sampling_.seed, 1),
                          std::min(quick_look, sampling_.battles.value_or(quick_look))});
        for (std::size_t at = 0; const auto& [search, count] : probes) {
            (score_of(tallies[at++]).value > 0.5 ? search->high : search->low) = count;
        }
        return !probes.empty();
    }

    bool measure(std::vector<ParitySearch>& searches) {
        std::vector<Probe> probes;
        for (ParitySearch& search : searches) {
            for (const int count : search.counts_to_measure()) probes.emplace_back(&search, count);
        }
        // One unit more is worth many points of score, so rougher scores still give a fine count.
        Sampling rougher = sampling_;
        rougher.precision *= 2;
        const std::vector<Tally> tallies = play(probes, rougher);
        for (std::size_t at = 0; const auto& [search, count] : probes) {
            search->curve.push_back({1.0 * count, score_of(tallies[at++])});
            std::ranges::sort(search->curve, {}, &CurvePoint::at);
        }
        return !probes.empty();
    }

    const Inputs& inputs_;
    std::vector<Troop>& troops_;
    const Sampling& sampling_;
    Runner& runner_;
};

void sum_up(Equivalent& equivalent, int first_points) {
    constexpr double tolerance = 1.1;
    std::vector<Estimate> found;
    for (const Parity& parity : equivalent.sizes) {
        if (parity.per_ten) found.push_back(*parity.per_ten);
    }
    if (found.size() > 1) {
        equivalent.holds = std::ranges::max(found, {}, &Estimate::low).low <=
                           tolerance * std::ranges::min(found, {}, &Estimate::high).high;
    }
    if (const std::optional<Estimate>& count = equivalent.at_ten().count) {
        equivalent.worth =
            Estimate{1 / count->value, 1 / count->high, 1 / count->low}.scaled(ten * first_points);
    }
}

} // namespace

CompareStudy study_compare(const Inputs& given, const Names& names, const Sampling& sampling,
                           Runner& runner) {
    const Inputs inputs = with_seats_swapped(given);
    std::vector<Troop> troops = troops_named(inputs, names);
    if (troops.size() < 2 || troops.size() > most_troops) {
        throw InputError(fmt::format("compare takes 2 to {} troops, and {} {}", most_troops,
                                     names.empty() ? "the catalogue names" : "was given",
                                     troops.size()));
    }
    CompareStudy study;
    for (const Troop& troop : troops) {
        study.names.push_back(clean(troop.text()));
        study.points.push_back(troop.unit().points);
    }
    const SizeLimits legal = inputs.legal_sizes(0);
    study.number = std::min(std::max(ten, legal.fewest), legal.most);

    Comparison comparison{inputs, troops, sampling, runner};
    study.equal_points = comparison.all_against_all(
        [&](Troop& first, Troop& second) { return at_equal_points(inputs, first, second); });
    study.equal_numbers = comparison.all_against_all([&](Troop& first, Troop& second) {
        return in_every_scenario(inputs, first.army(study.number), second.army(study.number));
    });

    const std::vector<ParitySearch> searches = comparison.searches();
    study.equivalents.resize(troops.size());
    for (std::size_t size = 0; size < reference_sizes.size(); ++size) {
        const Estimate same = Estimate{1, 1, 1}.scaled(reference_sizes[size]);
        study.equivalents[0].sizes[size] = {reference_sizes[size], Parity::Finding::found, same,
                                            Estimate{ten, ten, ten}};
    }
    for (std::size_t at = 0; at < searches.size(); ++at) {
        study.equivalents[searches[at].troop].sizes[at % reference_sizes.size()] =
            searches[at].parity(runner.complete());
    }
    for (Equivalent& equivalent : study.equivalents) sum_up(equivalent, study.points[0]);
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
