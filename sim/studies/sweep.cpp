#include "sim/studies/sweep.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "sim/stats/jackknife.hpp"

#include <map>

namespace muster {
namespace {

bool is_numeric(const Axis& axis) {
    return axis.values.size() > 1 && std::ranges::all_of(axis.values, [](const std::string& value) {
               return number_in(value).value.has_value();
           });
}

void add_curves(SweepStudy& study, std::ptrdiff_t axis) {
    std::map<std::string, std::size_t> places;
    std::vector<SweepCurve>& curves = study.curves;
    for (const SweepResult& result : study.variants) {
        Variant others = result.variant;
        others.erase(others.begin() + axis);
        const auto [place, fresh] = places.try_emplace(text_of(others), curves.size());
        if (fresh) curves.push_back({others, {}});
        curves[place->second].points.push_back(
            {number_in(result.variant[axis].value).value.value_or(0), result.score});
        if (const std::optional<Side> side = side_refilled_by(*study.numeric_key)) {
            curves[place->second].by_ratio.push_back(
                {1.0 * result.points[*side] / result.points[other(*side)], result.score});
        }
    }
    for (auto& [given, curve, by_ratio] : curves) {
        std::ranges::stable_sort(curve, {}, &CurvePoint::at);
        std::ranges::stable_sort(by_ratio, {}, &CurvePoint::at);
        const std::vector<Estimate> ratios = even_crossings(by_ratio);
        const bool sure =
            std::ranges::any_of(curve,
                                [](const CurvePoint& point) { return point.score.high < 0.5; }) &&
            std::ranges::any_of(curve,
                                [](const CurvePoint& point) { return point.score.low > 0.5; });
        for (std::size_t found = 0; const Estimate& at : even_crossings(curve)) {
            study.crossings.push_back({*study.numeric_key, given, at, sure});
            if (found < ratios.size()) study.crossings.back().ratio = ratios[found++];
        }
    }
}

} // namespace

SweepStudy study_sweep(const Inputs& inputs, const std::vector<Axis>& axes,
                       const Sampling& sampling, Runner& runner) {
    if (axes.empty()) throw InputError("sweep needs values to try. Give them", {"vary"});
    std::vector<Variant> variants = grid_of(axes);
    const Count verdicts = std::ssize(variants);
    variants.insert(variants.begin(), Variant{});
    const std::size_t scenarios = inputs.scenarios.size();
    std::vector<Matchup> matchups;
    for (const Variant& variant : variants)
        inputs.with(variant).add_in_each_scenario(matchups, 0, 1);
    // A variant that plays like the baseline is not played, and takes the baseline's battles.
    std::vector<MatchupMix> mixes(matchups.size());
    for (std::size_t first = 0; first < matchups.size(); first += scenarios) {
        const auto own = std::span{matchups}.subspan(first, scenarios);
        if (first > 0 &&
            std::ranges::equal(own, std::span{matchups}.first(scenarios), &Matchup::plays_like))
            continue;
        for (std::size_t at = first; at < first + scenarios; ++at) mixes[at] = {{matchups[at]}};
    }
    const std::vector<Tally> tallies =
        play_each(runner, mixes, sampling, Detail::grouped, scenarios);

    SweepStudy study{basis_of(inputs, sampling, runner)};
    const std::span<const Tally> baseline = std::span{tallies}.first(scenarios);
    for (std::size_t at = 0; at < variants.size(); ++at) {
        const std::span<const Tally> own =
            mixes[at * scenarios].empty() ? baseline
                                          : std::span{tallies}.subspan(at * scenarios, scenarios);
        const auto& armies = matchups[at * scenarios].armies;
        study.variants.push_back({variants[at],
                                  {armies[0]->points, armies[1]->points},
                                  mean_score(own),
                                  change_of(baseline, own),
                                  verdict_of(mean_score(own, verdicts), sampling.band),
                                  change_of(baseline, own, verdicts),
                                  mostly_draws(own)});
    }
    study.baseline = study.variants.front();
    study.variants.erase(study.variants.begin());
    const auto numeric = std::find_if(axes.rbegin(), axes.rend(), is_numeric);
    if (numeric != axes.rend() && runner.complete()) {
        study.numeric_key = numeric->key;
        add_curves(study, axes.rend() - numeric - 1);
    }
    return study;
}

} // namespace muster
