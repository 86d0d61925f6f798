#include "sim/studies/matrix.hpp"

#include "sim/training/variations.hpp"

namespace muster {

Cells cells_of(std::span<const Tally> tallies, std::size_t scenarios,
               std::optional<std::size_t> only) {
    Cells cells;
    for (std::size_t at = 0; at < tallies.size(); at += scenarios) {
        cells.push_back(tallies.subspan(at + only.value_or(0), only ? 1 : scenarios));
    }
    return cells;
}

std::vector<Shift> shifts_of(const std::vector<PerSide<int>>& pairs, std::span<const Tally> earlier,
                             std::span<const Tally> later) {
    if (earlier.empty()) return {};
    const std::size_t scenarios = earlier.size() / pairs.size();
    const Cells before = cells_of(earlier, scenarios);
    const Cells after = cells_of(later, scenarios);
    std::vector<Shift> shifts;
    for (std::size_t at = 0; const auto& pairing : pairs) {
        shifts.push_back({pairing, mean_score(before[at]), mean_score(after[at]),
                          change_of(before[at], after[at]),
                          change_of(before[at], after[at], std::ssize(before))});
        ++at;
    }
    std::ranges::stable_sort(shifts, std::greater{},
                             [](const Shift& shift) { return std::abs(shift.change.value); });
    return shifts;
}

MatrixStudy study_matrix(const Inputs& given, const MatrixOptions& options, Sampling sampling,
                         Runner& runner) {
    // The changes that variants make need precise scores, whatever the verdicts are.
    sampling.stop_at_verdict &= options.variants.empty();
    const Inputs inputs = with_seats_swapped(given);
    const int lists = inputs.list_count();
    const std::size_t scenarios = inputs.scenarios.size();
    const auto pairs = pairings(lists);
    const std::vector<Matchup> matchups = inputs.matchups(pairs);
    const Count start = runner.battles_played();
    const Practice practice{*inputs.sources.system, sampling, runner};
    std::vector<Tally> tallies = practise_and_play(
        practice, matchups, sampling, options.keep_duels ? Detail::course : Detail::grouped,
        sampling.stop_at_verdict ? scenarios : 1);
    const Count each = runner.battles_played() - start;
    const Cells cells = cells_of(tallies, scenarios);
    MatrixStudy study;
    const bool ranges = practice.gives_ranges(inputs.commanders);
    study.overall = standings_of(lists, cells, sampling.band, ranges);
    for (std::size_t only = 0; scenarios > 1 && only < scenarios; ++only) {
        study.by_scenario.push_back(
            standings_of(lists, cells_of(tallies, scenarios, only), sampling.band, ranges));
    }
    if (!options.variants.empty()) runner.expect_at_least(each * std::ssize(options.variants));
    for (const Variant& variant : options.variants) {
        if (!runner.complete()) break;
        const Inputs changed = with_seats_swapped(inputs.with(variant));
        const std::vector<Tally> varied =
            play_variations(changed.matchups(pairs), {matchups, tallies}, sampling, practice);
        const Cells after = cells_of(varied, scenarios);
        study.variants.push_back(
            {text_of(variant), transformed(changed.armies, &Army::points),
             standings_of(lists, after, sampling.band, practice.gives_ranges(changed.commanders)),
             shifts_of(pairs, tallies, varied)});
    }
    for (std::size_t at = 0; options.keep_duels && at < matchups.size(); ++at) {
        Duel duel = duel_from(practice.practised(matchups[at]), tallies[at], sampling.band);
        study.duels.push_back({pairs[at / scenarios], static_cast<int>(at % scenarios),
                               std::move(tallies[at]), std::move(duel)});
    }
    study.basis = basis_of(inputs, sampling, runner, ranges);
    return study;
}

} // namespace muster
