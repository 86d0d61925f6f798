#pragma once

#include "sim/statistics/sampling.hpp"
#include "sim/training/practice_cache.hpp"

namespace muster {

/// Practised commanders take much memory, so a study holds those of only so many match-ups.
constexpr std::size_t practised_at_once = 256;

/// Lets both sides' commanders learn a match-up before it is measured. Each of their four sets of
/// weights has a practice of its own, against the other side's set of the same number.
///
/// What they learn depends only on the match-up, the seed and the battles of practice. Where the
/// lists swap seats, it does not depend on which is named first.
class Practice {
public:
    Practice(const System& system, const Sampling& sampling, Runner& runner)
        : options_(settled_practice(sampling, system)), runner_(&runner) {}

    const PracticeOptions& options() const { return options_; }
    Runner& runner() const { return *runner_; }
    /// The same with less practice, if that keeps so many match-ups within these battles.
    Practice within(Count battles, Count matchups = 1) const;

    /// Whether either side's commander is of a kind to practise.
    bool applies_to(const PerSide<std::shared_ptr<const Commander>>& commanders) const;
    /// Whether these commanders, once they have practised, play different pairs with different
    /// sets.
    bool gives_ranges(const PerSide<std::shared_ptr<const Commander>>& commanders) const {
        return takes_sets_in_turn(commanders) || (applies_to(commanders) && samples() > 0);
    }
    /// The battles that these match-ups would practise.
    Count battles_for(std::span<const Matchup> matchups) const;

    /// The match-up with its commanders as practice leaves them. If the runner is stopped first,
    /// they have learned nothing.
    Matchup practised(const Matchup& matchup) const { return borrowed(matchup, matchup); }
    std::vector<Matchup> practised(std::span<const Matchup> matchups) const;
    /// The match-up, with what its commanders would learn from practising the baseline.
    Matchup borrowed(const Matchup& matchup, const Matchup& baseline) const {
        return taught(matchup, {&baseline, 1});
    }
    /// The same, where they learn several scenarios of two lists at once.
    Matchup taught(Matchup matchup, std::span<const Matchup> baselines) const;

private:
    bool learns(const Commander& commander) const;
    Count samples() const;
    std::shared_ptr<const Lessons> lessons_from(std::span<const Matchup> matchups,
                                                std::uint64_t id) const;
    Lessons learn(std::span<const Matchup> matchups) const;

    PracticeOptions options_;
    Runner* runner_;
};

/// For the last match-ups of a search, whose `sampling.battles` are for the whole study. By default
/// they have, in all, at most the usual practice of so many match-ups.
Practice practice_for_claims(const System& system, const Sampling& sampling, Count practices,
                             Count matchups, Runner& runner);

/// Practises each match-up, and then plays it as `play_each` does.
std::vector<Tally> practise_and_play(const Practice& practice, std::span<const Matchup> matchups,
                                     const Sampling& sampling, Detail detail,
                                     std::size_t averaged = 1);
/// The same with grouped tallies, for a last look whose battles are set aside as practice's are.
std::vector<Tally> practise_and_play_aside(const Practice& practice,
                                           std::span<const Matchup> matchups,
                                           const Sampling& sampling);

} // namespace muster
