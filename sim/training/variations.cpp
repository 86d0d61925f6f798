#include "sim/training/variations.hpp"

#include "sim/statistics/jackknife.hpp"

namespace muster {
namespace {

constexpr double far_change = 0.08;
/// A run of fewer pairs is a quick look, which a second practice would only delay.
constexpr Count fewest_pairs_to_move_far = 100;

/// It has the same name, or half the units of either list are of troops that both have.
bool is_variation_of(const Army& varied, const Army& baseline) {
    const auto mostly_in = [](const Army& one, const Army& another) {
        int shared = 0;
        for (const Line& line : one.lines) {
            const auto is_its_troop = [&](const Line& each) {
                return each.unit.troop == line.unit.troop ||
                       (each.unit.base && each.unit.base == line.unit.base);
            };
            if (std::ranges::any_of(another.lines, is_its_troop)) shared += line.count;
        }
        return 2 * shared >= one.size;
    };
    return varied.name == baseline.name || mostly_in(varied, baseline) ||
           mostly_in(baseline, varied);
}

} // namespace

bool play_alike(const std::vector<Matchup>& a, const std::vector<Matchup>& b) {
    return std::ranges::equal(a, b, &Matchup::plays_like);
}

bool moves_far(const Estimate& change) {
    return change.low > far_change || change.high < -far_change;
}

Matchup practised_variation(const Matchup& varied, const Matchup& baseline,
                            const Practice& practice, const std::optional<Practice>& again) {
    const auto is_kept = [&](Side side) {
        const Commander& own = *varied.commanders[side];
        const Commander& old = *baseline.commanders[side];
        return own.name == old.name && own.practises == old.practises && *own.sets == *old.sets &&
               is_variation_of(*varied.armies[side], *baseline.armies[side]);
    };
    const bool reuses = std::ranges::all_of(both_sides, is_kept) &&
                        varied.scenario->name == baseline.scenario->name &&
                        varied.scenario->swap_seats == baseline.scenario->swap_seats;
    return reuses ? practice.borrowed(varied, baseline)
                  : again.value_or(practice).practised(varied);
}

void practise_again_if_far(const Matchup& varied, const Tally& baseline, Tally& tally,
                           std::uint64_t seed, const Practice& practice) {
    if (!tally.practice || !baseline.practice || tally.practice->id != baseline.practice->id ||
        tally.pairs() < fewest_pairs_to_move_far || practice.battles_for({&varied, 1}) == 0)
        return;
    if (!moves_far(change_of({&baseline, 1}, {&tally, 1}))) return;
    Runner& runner = practice.runner();
    const Matchup practised = practice.practised(varied);
    if (!runner.complete()) return;
    runner.play_aside([&] {
        Tally again = runner.play({practised, seed, {0, tally.pairs()}, Detail::grouped});
        if (runner.complete()) tally = std::move(again);
    });
}

std::vector<Tally> play_variations(std::span<const Matchup> varied, const Baselines& baselines,
                                   const Sampling& sampling, const Practice& practice,
                                   const std::optional<Practice>& again) {
    std::vector<Tally> tallies = baselines.tallies;
    for (std::size_t next = 0; next < varied.size();) {
        std::vector<std::size_t> places;
        std::vector<Matchup> matchups;
        for (; next < varied.size() && places.size() < practised_at_once; ++next) {
            if (varied[next].plays_like(baselines.matchups[next])) continue;
            places.push_back(next);
            matchups.push_back(
                practised_variation(varied[next], baselines.matchups[next], practice, again));
        }
        std::vector<Tally> played =
            play_each(practice.runner(), matchups, sampling, Detail::grouped);
        for (std::size_t at = 0; const std::size_t place : places) {
            tallies[place] = std::move(played[at++]);
            practise_again_if_far(varied[place], baselines.tallies[place], tallies[place],
                                  sampling.seed, again.value_or(practice));
        }
    }
    return tallies;
}

} // namespace muster
