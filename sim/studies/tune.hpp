#pragma once

#include "sim/lists/tuned_lists.hpp"
#include "sim/statistics/advice.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

/// A list that the search picked. Its scores come from battles that the search never saw.
struct Pick {
    Node document;
    std::shared_ptr<const Army> army;
    Estimate score;                ///< against the field, on average
    std::vector<Estimate> against; ///< each list of the field
    Verdict verdict = Verdict::undecided;
    bool mostly_draws = false;
    int changes = 0;                  ///< units added, dropped or swapped
    Names steps;                      ///< those changes, in words
    const Faction* faction = nullptr; ///< that it obeys
};

struct TuneStudy {
    Basis basis;
    std::optional<std::int64_t> points;
    std::optional<int> swaps; ///< if the list was to be improved
    /// What the search's choice adds to the list's score, with the same practice and dice.
    std::optional<Estimate> gain;
    /// The list that was to be changed, as it is. The field is the inputs' other lists.
    std::optional<Pick> origin;
    /// Why that list may not stay as it is. It is empty if it may.
    std::string origin_fault;
    /// For that list. Unless it is to change, the first pick is the list as it is.
    std::optional<Advice> advice;
    /// The best first, by battles other than those of their scores, which would flatter the top
    /// one.
    std::vector<Pick> picks;
    /// The search chose the second pick, which the last battles did not show to do better.
    bool choice_withdrawn = false;
    Count lists_tried = 0;
    Count starting_lists_untried = 0; ///< for want of battles
};

void check_tune(const Inputs& inputs, const TuneOptions& options);
/// `sampling.battles` is the most that the whole study plays, apart from practice. Changes to a
/// list reuse its practice. With `practise_picks`, the first pick then has its own, as do any that
/// move the score far.
TuneStudy study_tune(const Inputs& inputs, const TuneOptions& options, const Sampling& sampling,
                     Runner& runner, bool practise_picks = true);

} // namespace muster
