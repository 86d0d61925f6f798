#pragma once

#include "sim/battles/runner.hpp"
#include "sim/inputs/inputs.hpp"
#include "sim/statistics/estimate.hpp"

namespace muster {

/// Long lists of match-ups are played so many at a time, so that memory does not grow with them.
constexpr std::size_t jobs_at_once = 1024;

/// By default, practice is at most so many times the battles that were asked for.
constexpr Count practice_for_each_battle = 10;

/// How much the commanders practise.
struct PracticeOptions {
    std::optional<Count> battles; ///< for one match-up, over all four sets
    /// Any commander who has weights practises, and not only one whose file says so.
    bool for_all = false;
    std::optional<std::uint64_t> seed; ///< if it is not the study's
};

/// How sure a study is asked to be, and what it calls even.
struct Sampling {
    std::uint64_t seed = 1;
    /// For each match-up; without it, a match-up is played to `precision`.
    std::optional<Count> battles;
    double precision = 0.01; ///< the half-width of a score's interval
    Band band;
    /// Short of `precision`, a match-up may stop as soon as its verdict is certain.
    bool stop_at_verdict = false;
    PracticeOptions practice;
};

/// A share of a study's battles.
struct BattleBudget {
    std::uint64_t seed = 1;
    Count pairs = 0;
};

/// The sampling's options, with nothing left out. A smaller study that is given them then practises
/// as this one does, whatever its own seed and battles.
PracticeOptions settled_practice(const Sampling& sampling, const System& system);

/// The battles asked for one match-up, or the most that its precision can need.
Count battles_for_one(const Sampling& sampling);

/// Plays each match-up for the battles or to the precision asked. It looks only at fixed counts,
/// so that stopping does not depend on timing.
///
/// Each run of `averaged` match-ups has one score, their mean, and is played until that is precise
/// enough. More than one needs grouped tallies.
std::vector<Tally> play_each(Runner& runner, const std::vector<Matchup>& matchups,
                             const Sampling& sampling, Detail detail, std::size_t averaged = 1);

/// A mix is several match-ups that are tallied as one. They share its pairs by their weights.
struct WeightedMatchup {
    Matchup matchup;
    double weight = 1;
};
using MatchupMix = std::vector<WeightedMatchup>;

/// An empty mix is not played.
std::vector<Tally> play_each(Runner& runner, const std::vector<MatchupMix>& mixes,
                             const Sampling& sampling, Detail detail, std::size_t averaged = 1);

/// So many more pairs of a mix, which follow those that its tally has.
struct Batch {
    const MatchupMix* mix;
    Tally* tally;
    Count pairs;
    std::optional<std::uint64_t> own_dice; ///< a key for tables and dice that others do not share
};
void play_on(Runner& runner, const std::vector<Batch>& batches, std::uint64_t seed, Detail detail);

/// The two armies in every scenario of the inputs, with this weight in each.
MatchupMix in_every_scenario(const Inputs& inputs, const std::shared_ptr<const Army>& first,
                             const std::shared_ptr<const Army>& second, double weight = 1);
/// The army against each of the others, in every scenario.
MatchupMix against_all(const Inputs& inputs, const std::shared_ptr<const Army>& army,
                       std::span<const std::shared_ptr<const Army>> others);

/// The same, to be tallied apart.
std::vector<Matchup> against_each(const Inputs& inputs, const std::shared_ptr<const Army>& army,
                                  std::span<const std::shared_ptr<const Army>> others);

/// For studies in which no list has a seat of its own: each takes both seats of every scenario.
Inputs with_seats_swapped(const Inputs& inputs);

/// What a result rests on.
struct Basis {
    std::shared_ptr<const Inputs> inputs;
    std::uint64_t seed = 1;
    Count battles = 0;
    bool complete = true;
    Band band;
    bool stopped_at_verdicts = false;
    bool has_commander_ranges = false;
    PracticeOptions practice;   ///< settled
    Count practice_battles = 0; ///< in all. They are no part of `battles`
    Count most_practice = 0;    ///< for one match-up
};

Basis basis_of(const Inputs& inputs, const Sampling& sampling, const Runner& runner,
               bool has_commander_ranges = false);

} // namespace muster
