#include "sim/studies/compare.hpp"

#include "sim/lists/troop_armies.hpp"
#include "sim/statistics/crossing.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace muster {
namespace {

constexpr std::size_t most_troops = 256;
constexpr int panel_size = 12;
constexpr int ten = 10;

/// The search for one parity. It bisects the counts, with a few battles for each. It then measures
/// the last two on fresh seeds, and moves outward until their scores surely lie around 50%.
struct ParitySearch {
    std::size_t troop = 0;
    int against = 0;
    int limit = max_side_size; ///< of the troop's count
    int low = 1;
    int high = limit;
    std::vector<CurvePoint> curve;
    Tally all; ///< of the counts on the curve

    std::vector<int> counts_to_measure() const {
        if (curve.empty()) return {low, high};
        std::vector<int> counts;
        const int least = static_cast<int>(curve.front().at);
        const int most = static_cast<int>(curve.back().at);
        if (curve.front().score.high >= 0.5 && least > 1) counts.push_back(least - 1 - least / ten);
        if (curve.back().score.low <= 0.5 && most < limit) {
            counts.push_back(std::min(most + 1 + most / ten, limit));
        }
        return counts;
    }

    Parity parity(int abreast) const {
        using enum Parity::Finding;
        const std::vector<Estimate> crossings = even_crossings(curve);
        const bool some_lose = curve.front().score.high < 0.5;
        const bool some_win = curve.back().score.low > 0.5;
        Parity parity{against, undecided};
        if (some_lose && some_win) {
            parity.finding = found;
            parity.count = {crossings.front().value, crossings.front().low, crossings.back().high};
            parity.per_ten = parity.count->scaled(1.0 * ten / against);
        } else if (curve.back().score.high < 0.5) {
            parity.finding = more_than_the_limit;
        } else if (curve.front().score.low > 0.5) {
            parity.finding = fewer_than_one;
        }
        double largest = std::max<double>(against, parity.count.value_or(Estimate{}).value);
        if (some_lose && !some_win) largest = limit;
        if (parity.finding != found && mostly_draws({&all, 1})) {
            parity.cause = Parity::Cause::draws;
        } else if (largest > abreast && (some_lose || some_win)) {
            parity.cause = Parity::Cause::frontage;
        } else if (parity.finding == undecided) {
            parity.cause = Parity::Cause::few_battles;
        }
        return parity;
    }
};

class Comparison {
public:
    Comparison(const Inputs& inputs, std::vector<TroopArmies>& troops, const Sampling& sampling,
               Runner& runner)
        : inputs_(inputs), troops_(troops), sampling_(sampling), runner_(runner) {}

    template <typename Match> Standings standings(std::optional<int> panel, Match match) {
        const int count = static_cast<int>(troops_.size());
        std::vector<MatchupMix> mixes;
        for (const auto& [first, second] : pairings(count, panel))
            mixes.push_back(match(first, second));
        const std::vector<Tally> tallies = play_each(runner_, mixes, sampling_, Detail::grouped);
        std::vector<std::span<const Tally>> cells;
        cells.reserve(mixes.size());
        for (std::size_t at = 0; at < mixes.size(); ++at)
            cells.emplace_back(&tallies[at], mixes[at].empty() ? 0 : 1);
        return standings_of(count, cells, sampling_.band, false, panel);
    }

    std::vector<ParitySearch> searches() {
        std::vector<ParitySearch> searches;
        for (std::size_t troop = 1; troop < troops_.size(); ++troop) {
            if (troops_[0].needs_others() || troops_[troop].needs_others()) continue;
            for (const int against : reference_sizes)
                searches.push_back({troop, against, largest_army(inputs_)});
        }
        while (runner_.complete() && narrow(searches)) {
        }
        while (runner_.complete() && measure(searches)) {
        }
        return searches;
    }

    /// Whether most battles between so many of the troop and of the first pass without an attack.
    bool never_meets_the_first(std::size_t troop, int count) {
        constexpr Count enough = 32;
        const MatchupMix mix =
            in_every_scenario(inputs_, troops_[troop].army(count), troops_[0].army(count));
        const Tally tally = play_each(runner_, std::vector<MatchupMix>{mix},
                                      {sampling_.seed, enough}, Detail::full)[0];
        return rate_of(tally.sums(Amount::no_attack)).low > 0.5;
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
            search->all.merge(tallies[at]);
            search->curve.push_back({1.0 * count, score_of(tallies[at++])});
            std::ranges::sort(search->curve, {}, &CurvePoint::at);
        }
        return !probes.empty();
    }

    const Inputs& inputs_;
    std::vector<TroopArmies>& troops_;
    const Sampling& sampling_;
    Runner& runner_;
};

/// The ratio at two sizes, of which the first was found.
Firmness firmness_between(const Parity& found, const Parity& other, int limit,
                          std::int64_t verdicts) {
    const double allowed = std::log(1.1);
    const auto logarithm = [](const Estimate& ratio) {
        return Estimate{std::log(ratio.value), std::log(ratio.low), std::log(ratio.high)};
    };
    const Estimate own = logarithm(*found.per_ten);
    if (other.per_ten) return firmness_of(own, logarithm(*other.per_ten), allowed, verdicts);
    const bool beyond = other.finding == Parity::Finding::more_than_the_limit &&
                        std::log(1.0 * limit * ten / other.against) > own.high + allowed;
    return beyond ? Firmness::depends : Firmness::undecided;
}

void sum_up(Equivalent& equivalent, int first_points, int limit, std::int64_t troops) {
    const std::int64_t verdicts = (troops - 1) * std::ssize(reference_sizes);
    for (const Parity& found : equivalent.sizes) {
        for (const Parity& other : equivalent.sizes) {
            if (!found.per_ten || &other == &found) continue;
            equivalent.firmness = std::max(equivalent.firmness.value_or(Firmness::firm),
                                           firmness_between(found, other, limit, verdicts));
        }
    }
    if (const std::optional<Estimate>& count = equivalent.at_ten().count) {
        equivalent.worth =
            Estimate{1 / count->value, 1 / count->high, 1 / count->low}.scaled(ten * first_points);
    }
}

/// Brings a panel to the front: the first troop, and others at even steps through the prices.
void put_panel_first(std::vector<TroopArmies>& troops) {
    std::vector<int> by_price(troops.size() - 1);
    std::iota(by_price.begin(), by_price.end(), 1);
    std::ranges::stable_sort(by_price, {}, [&](int at) { return troops[at].unit().points; });
    constexpr std::size_t others = panel_size - 1;
    std::set<std::string> panel{troops[0].text()};
    for (std::size_t step = 0; step < others; ++step)
        panel.insert(troops[by_price[(2 * step + 1) * by_price.size() / (2 * others)]].text());
    std::ranges::stable_partition(
        troops, [&](const TroopArmies& troop) { return panel.contains(troop.text()); });
}

void add_equivalents(CompareStudy& study, Comparison& comparison, const Runner& runner) {
    const std::vector<ParitySearch> searches = comparison.searches();
    const bool finished = runner.complete();
    study.equivalents.resize(study.names.size());
    for (std::size_t size = 0; size < reference_sizes.size(); ++size) {
        for (Equivalent& each : study.equivalents)
            each.sizes[size] = {reference_sizes[size], Parity::Finding::limited};
        const Estimate same = Estimate{1, 1, 1}.scaled(reference_sizes[size]);
        study.equivalents[0].sizes[size] = {reference_sizes[size], Parity::Finding::found, same,
                                            Estimate{ten, ten, ten}};
    }
    for (std::size_t at = 0; at < searches.size(); ++at) {
        const ParitySearch& search = searches[at];
        Parity& parity = study.equivalents[search.troop].sizes[at % reference_sizes.size()];
        parity = finished ? search.parity(study.abreast) : Parity{search.against};
        if (parity.cause == Parity::Cause::draws &&
            comparison.never_meets_the_first(search.troop, search.against)) {
            parity.cause = Parity::Cause::no_fighting;
        }
    }
    for (Equivalent& equivalent : study.equivalents)
        sum_up(equivalent, study.points[0], study.largest, std::ssize(study.names));
}

std::vector<TroopArmies> troops_to_compare(const Inputs& inputs, const CompareOptions& options) {
    std::vector<TroopArmies> troops = TroopArmies::of(inputs, options.troops);
    if (troops.size() < 2 || (troops.size() > most_troops && !options.allow_panel)) {
        throw InputError(fmt::format("compare takes 2 to {} troops, and {} {}", most_troops,
                                     options.troops.empty() ? "the catalogue names" : "was given",
                                     troops.size()));
    }
    if (const int needed = std::ranges::max(reference_sizes); largest_army(inputs) < needed) {
        throw InputError(fmt::format("compare needs room for {} a side, and the scenario's free "
                                     "units leave room for {}",
                                     counted(needed, inputs.vocabulary().unit),
                                     largest_army(inputs)));
    }
    return troops;
}

} // namespace

void check_compare(const Inputs& given, const CompareOptions& options) {
    for (TroopArmies& troop : troops_to_compare(with_seats_swapped(given), options)) troop.army(2);
}

CompareStudy study_compare(const Inputs& given, const CompareOptions& options,
                           const Sampling& sampling, Runner& runner) {
    const Inputs inputs = with_seats_swapped(given);
    std::vector<TroopArmies> troops = troops_to_compare(inputs, options);
    std::optional<int> panel;
    if (options.allow_panel && troops.size() > most_without_panel) {
        panel = panel_size;
        put_panel_first(troops);
    }
    CompareStudy study;
    for (const TroopArmies& troop : troops) {
        study.names.push_back(clean(troop.text()));
        study.points.push_back(troop.unit().points);
    }
    const SizeLimits legal = inputs.legal_sizes(0);
    study.number = std::min(std::max(ten, legal.fewest), legal.most);
    study.largest = largest_army(inputs);
    study.abreast = std::ranges::min(transformed(inputs.scenarios, &Scenario::abreast));

    for (int at = 0; at < std::ssize(troops); ++at) {
        if (!troops[at].needs_others()) continue;
        const auto& army = troops[at].army(study.number);
        study.mixed_lists[at] = army ? typed_text(*army) : "";
    }
    Comparison comparison{inputs, troops, sampling, runner};
    study.equal_points = comparison.standings(panel, [&](int first, int second) {
        MatchupMix mix = at_equal_points(inputs, troops[first], troops[second]);
        if (study.points[first] < study.points[second]) std::swap(first, second);
        if (mix.empty()) study.unmatched.push_back({first, second});
        return mix;
    });
    study.equal_numbers = comparison.standings(panel, [&](int first, int second) {
        const auto& own = troops[first].army(study.number);
        const auto& enemy = troops[second].army(study.number);
        return own && enemy ? in_every_scenario(inputs, own, enemy) : MatchupMix{};
    });
    add_equivalents(study, comparison, runner);
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
