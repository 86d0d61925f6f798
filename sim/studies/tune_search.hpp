#pragma once

#include "sim/lists/strength_model.hpp"
#include "sim/lists/tuned_lists.hpp"
#include "sim/statistics/sampling.hpp"

#include <deque>
#include <set>

namespace muster {

/// Looks for the list that `tune` is asked for. It fits a `StrengthModel` to all its battles, tries
/// the new lists that the model likes, and gives more battles to those that could still be the
/// best.
class TuneSearch {
public:
    struct Candidate {
        List list;
        std::shared_ptr<const Army> army;
        std::vector<Tally> tallies; ///< against each front
        Vector strengths;           ///< the same, as the model has them
    };

    /// All that it is given must outlive it. Throws `InputError` if it finds no legal list to start
    /// from.
    TuneSearch(const Inputs& inputs, const ListSpace& space, const TuneOptions& options,
               const Sampling& sampling, Runner& runner);

    /// `field` has a match-up for each opponent in each scenario, and its lists take their first
    /// side. New lists are tried during the first 85% of the pairs. The rest rank the best found.
    void run(std::span<const Matchup> field, Count pairs);
    /// So many of the best, in order after they have shared these pairs equally.
    std::vector<const Candidate*> finalists(std::size_t count, Count pairs);

    Count lists_tried() const;
    Count starting_lists_untried() const;
    bool has_origin() const { return candidates_.front().list == space_.origin(); }

private:
    enum class Bound : std::uint8_t { optimistic, likeliest, pessimistic };

    /// Opponents against whom a list has one score.
    struct Front {
        MatchupMix mix;
        StrengthModel model;
    };

    bool evens() const { return !options_.points && !options_.swaps; }
    bool is_allowed(const List& list) const;
    void admit(const List& drawn);
    List neighbour(List list);
    /// A Metropolis walk on the model.
    List walk(List list, int steps);
    void add_lists(const std::vector<List>& parents, std::size_t count, int steps);
    /// So many that have not played yet. It makes up more if too few are waiting.
    std::vector<Candidate*> next_lists(std::size_t count, int round);
    void learn();

    static Estimate score_against(const Candidate& candidate, std::size_t front);
    double merit(const List& list, std::span<const Estimate> scores, Bound bound) const;
    double merit(const Candidate& candidate, Bound bound) const;
    std::vector<Candidate*> best(std::size_t count, Bound bound);
    /// Gives each so many pairs or, if it is not given, half as many again as it has had. False if
    /// none was chosen, the budget is spent, or the run was stopped.
    bool play(const std::vector<Candidate*>& chosen, std::optional<Count> pairs = {});

    const Inputs& inputs_;
    const ListSpace& space_;
    const TuneOptions& options_;
    PriceVariables variables_;
    Band band_;
    std::uint64_t seed_;
    Generator generator_;
    Runner& runner_;
    std::vector<Front> fronts_;
    int most_changes_ = std::numeric_limits<int>::max();
    std::deque<Candidate> candidates_;
    std::set<List> seen_;
    std::ptrdiff_t starting_lists_ = 0;
    std::size_t tried_ = 0;
    Count left_ = 0;
};

} // namespace muster
