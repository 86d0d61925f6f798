#include "sim/studies/duel.hpp"
#include "tests/support/synthetic.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

using doctest::Approx;

constexpr int runs = 2000;

Matchup even_or_not(const char* second, const Names& settings) {
    return synthetic::inputs({"10 runt", second}, settings).matchup(0, 1);
}

/// Tallies of the same match-up, each from a seed of its own.
std::vector<Tally> many_runs(const Matchup& matchup, Count pairs, Detail detail = Detail::score) {
    std::vector<Job> jobs;
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
        jobs.push_back({matchup, seed, {0, pairs}, detail});
    }
    return Runner{{}}.play(jobs);
}

template <typename Test> double share_where(const std::vector<Tally>& tallies, Test test) {
    return static_cast<double>(std::ranges::count_if(tallies, test)) /
           static_cast<double>(tallies.size());
}

double coverage(const Matchup& matchup, Count pairs) {
    const double truth = synthetic::true_score(matchup);
    return share_where(many_runs(matchup, pairs),
                       [&](const Tally& tally) { return score_of(tally).holds(truth); });
}

void check_sound(const Estimate& estimate, double most = 1) {
    CHECK(estimate.low >= 0);
    CHECK(estimate.low <= estimate.value);
    CHECK(estimate.value <= estimate.high);
    CHECK(estimate.high <= most);
    CHECK(estimate.high > estimate.low);
}

TEST_CASE("a symmetric system is solved from its rows") {
    const Vector solution = solve_symmetric({4, 1, 1, 3}, {6, 7}); // 4 + 2 = 6, and 1 + 6 = 7
    CHECK(solution[0] == doctest::Approx(1));
    CHECK(solution[1] == doctest::Approx(2));
}

TEST_CASE("a score's interval, worked by hand") {
    // 100 pairs: 30 won twice, 50 split, 20 lost twice. With 1.92 more at each end, the mean is
    // 56.92 / 103.84 = 0.5482, the variance 0.1273, and the reach 1.96 * 0.03501 = 0.0686.
    const Estimate score = share_of({100, 30 * 4 + 50 * 2, 30 * 16 + 50 * 4}, 4);
    CHECK(score.value == Approx(0.55));
    CHECK(score.low == Approx(0.4795).epsilon(1e-4));
    CHECK(score.high == Approx(0.6168).epsilon(1e-4));
    CHECK(z_for(10) == Approx(2.807).epsilon(1e-3));
    CHECK(t_for(11) == Approx(2.228).epsilon(1e-3));
}

TEST_CASE("95% intervals hold the truth, however the two battles of a pair are related") {
    for (const std::string pairing : {"independent", "alike", "opposite"}) {
        CAPTURE(pairing);
        const double held =
            coverage(even_or_not("9 runt", {"rules.pairing=" + pairing, "rules.draws=0.1"}), 300);
        CHECK(held >= 0.935);
        CHECK(held <= 0.97);
    }
}

TEST_CASE("intervals hold the truth for lopsided scores and for few battles") {
    CHECK(coverage(even_or_not("3 runt", {}), 50) >= 0.935);
    CHECK(coverage(even_or_not("20 runt", {}), 20) >= 0.935);
    CHECK(coverage(even_or_not("9 runt", {}), 3) >= 0.935);
    CHECK(coverage(even_or_not("9 runt", {"rules.draws=0.97"}), 30) >= 0.935);
}

TEST_CASE("the interval of mean casualties holds the truth") {
    const Matchup matchup = even_or_not("9 runt", {"rules.pairing=alike"});
    const double truth = 1 - synthetic::true_score(matchup); // the loser loses one unit
    const double held = share_where(many_runs(matchup, 60, Detail::full), [&](const Tally& tally) {
        return mean_of(tally.sums(Amount::casualties, 0)).holds(truth);
    });
    CHECK(held >= 0.935);
    CHECK(held <= 0.97);
}

TEST_CASE("stopping at a precision keeps the coverage, and reaches the precision") {
    const Matchup matchup = even_or_not("8 runt", {});
    std::vector<Tally> tallies;
    Runner runner{{}};
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
        // The first look, at 256 pairs, gives about 0.039: a run stops at the first or the second.
        tallies.push_back(play_each(runner, {matchup}, {seed, {}, 0.039}, Detail::score)[0]);
    }
    const double truth = synthetic::true_score(matchup);
    const double held = share_where(tallies, [&](auto& of) { return score_of(of).holds(truth); });
    CHECK(held >= 0.935);
    CHECK(held <= 0.97);
    CHECK(share_where(tallies, [](auto& of) { return score_of(of).half_width() <= 0.039; }) == 1);
    const double early = share_where(tallies, [](auto& of) { return of.pairs() == 256; });
    CHECK(early > 0.1);
    CHECK(early < 0.9);
}

TEST_CASE("no result is too lopsided or too small for an interval") {
    for (const Count pairs : {0, 1, 2, 1000, 1'000'000'000}) {
        for (const Count half_points : {0, 2, 4}) {
            const Sums sums{pairs, pairs * half_points, pairs * half_points * half_points};
            check_sound(share_of(sums, 4));
            check_sound(mean_of(sums, 2), 2);
        }
    }
}

TEST_CASE("a distribution's moments and quantiles, worked by hand") {
    // The values 0, 2, 2, 2 and 4: the squares about the mean sum to 8, over 4 degrees of freedom.
    const Distribution spread = distribution_of({1, 0, 3, 0, 1}, 6);
    CHECK(spread.histogram == Counts{1, 0, 3, 0, 1, 0, 0});
    CHECK(spread.battles == 5);
    CHECK(spread.mean.value == Approx(2));
    CHECK(spread.deviation == Approx(std::sqrt(2)));
    CHECK(spread.quantiles == std::array{0, 2, 2, 2, 4});
    check_sound(distribution_of({}, 6).mean, 6);
    check_sound(distribution_of({0, 1}, 6).mean, 6);
}

TEST_CASE("a verdict needs the whole interval on one side of the band's edge") {
    CHECK(verdict_of({0.5, 0.45, 0.55}, {}) == Verdict::balanced);
    CHECK(verdict_of({0.54, 0.52, 0.56}, {}) == Verdict::undecided);
    CHECK(verdict_of({0.58, 0.54, 0.62}, {}) == Verdict::undecided);
    CHECK(verdict_of({0.58, 0.56, 0.6}, {}) == Verdict::favours_first);
    CHECK(verdict_of({0.42, 0.4, 0.44}, {}) == Verdict::favours_second);
    CHECK(verdict_of({0.42, 0.4, 0.44}, {0.4, 0.6}) == Verdict::balanced);
}

Duel duel_of(const Names& lists, const Names& settings) {
    Runner runner{{}};
    return study_duel(synthetic::inputs(lists, settings), {.battles = 8000}, runner).duels[0];
}

TEST_CASE("a win rate leaves out draws, and a score counts them as half") {
    const Duel duel = duel_of({"10 runt", "10 runt"}, {"rules.draws=0.6"});
    CHECK(duel.sides[0].wins + duel.sides[1].wins + duel.character.draws == 8000);
    CHECK(duel.sides[0].win_rate.value == Approx(0.2).epsilon(0.02));
    CHECK(duel.sides[0].score.value == Approx(0.5).epsilon(0.02));
    CHECK(duel.sides[0].score.value + duel.sides[1].score.value == Approx(1));
    CHECK(duel.verdict == Verdict::balanced);
    CHECK(duel.mostly_draws);
    CHECK_FALSE(duel.lopsided_table);
}

TEST_CASE("an even score does not hide a lopsided table") {
    const Duel duel = duel_of({"10 runt", "10 runt"}, {"rules.seat_bonus=0.693"}); // 2 to 1
    CHECK(duel.verdict == Verdict::balanced);
    CHECK(duel.character.seats[0].score.value == Approx(2.0 / 3).epsilon(0.02));
    CHECK(duel.character.seats[1].first_list_score->value == Approx(1.0 / 3).epsilon(0.02));
    CHECK(duel.lopsided_table);

    const Duel fixed =
        duel_of({"10 runt", "10 runt"}, {"rules.seat_bonus=0.693", "scenario.swap_seats=no"});
    CHECK(fixed.verdict == Verdict::favours_first);
    CHECK_FALSE(fixed.character.seats[1].first_list_score.has_value());
}

TEST_CASE("a run that is stopped keeps whole pairs, and says that it is incomplete") {
    std::atomic<bool> stop{false};
    Runner runner{
        {2, &stop, [&](const Runner::Progress& so_far) { stop = so_far.played >= 1000; }}};
    const DuelStudy study =
        study_duel(synthetic::inputs({"10 runt", "9 runt"}), {.battles = 10'000'000'000}, runner);
    const Duel& duel = study.duels[0];
    CHECK_FALSE(study.basis.complete);
    CHECK(duel.battles >= 1000);
    CHECK(duel.battles == study.basis.battles);
    CHECK(duel.sides[0].wins + duel.sides[1].wins == duel.battles);
}

} // namespace
} // namespace muster
