#pragma once

#include "sim/lists/pricing/annealing.hpp"
#include "sim/lists/pricing/list_effects.hpp"
#include "sim/lists/pricing/priced_armies.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

struct RatedList {
    List units;
    double strength = 0;
};
/// For each goal, its strongest list, if it has a legal one.
using GoalLists = std::vector<std::optional<RatedList>>;

/// Finds the strongest list for each goal, at any prices. It plays battles among lists near the
/// best that it knows, fits a model to them, and searches the model. Commanders never see prices,
/// so a battle stays valid when they change.
class BestLists {
public:
    /// The space must outlive it.
    BestLists(const ListSpace& space, int budget, std::uint64_t seed, Runner& runner);

    /// `costs` has each form's. Each list that it finds is kept among its goal's candidates.
    GoalLists search(std::span<const int> costs);
    /// The same for one more goal.
    std::optional<List> search(const ListGoal& goal, std::span<const int> costs);
    /// Plays lists near these, and fits the model again. `spread` is from 0 to 1: the share of the
    /// lists that are drawn at random instead.
    void play_round(const GoalLists& near, std::span<const int> costs, PricedArmies& armies,
                    Count pairs, double spread);

    /// In log odds against the field: the model's, and the list's own effect.
    double strength(const List& list) const;
    /// The variance of that, for want of battles with this very list.
    double variance(const List& list) const;
    /// The same for its edge over the factions' best lists.
    double variance_head_to_head(const List& list) const;

    /// Each troop's best list among these, by troop. One of several factions has the best in any.
    std::map<int, RatedList> by_troop(const GoalLists& best) const;
    /// The mean profile of those.
    Vector field_of(const GoalLists& best) const;
    /// Moves the field that strengths are against, by this share of the way to the troops' lists
    /// among these.
    void move_field(const GoalLists& best, double share = 1) {
        model_.move_field(field_of(best), share);
    }
    /// The same lists, with their strengths against the troops' lists among them.
    GoalLists among_themselves(GoalLists best) const;
    /// The score of each of these factions' best lists against the others.
    Vector faction_scores(const std::vector<List>& faction_bests) const;
    /// A search picks the lists that are overrated, and those that have not been played are most
    /// so. From now on, such a list counts as up to this much weaker.
    void set_unseen_penalty(double penalty) {
        unseen_penalty_ = penalty;
        model_.set_unseen_penalty(penalty);
    }

    const ListSpace& space() const { return space_; }
    int budget() const { return budget_; }
    const std::vector<ListGoal>& goals() const { return goals_; }
    const StrengthModel& model() const { return model_; }
    /// The lists that were lately the goal's best, at one set of prices or another.
    const std::vector<List>& candidates(std::size_t goal) const { return candidates_[goal]; }
    const std::vector<List>& played() const { return played_; }
    const std::vector<PairResult>& results() const { return results_; }

private:
    bool played_head_to_head(const List& list) const;
    bool is_better(const RatedList& list, const std::optional<RatedList>& best,
                   const ListGoal& goal) const;
    std::optional<RatedList> strongest(const ListGoal& goal, std::span<const List> known,
                                       const Vector& costs, std::uint64_t key) const;
    /// The armies are those of the latest lists, and the first so many are the factions' best.
    void play_among(const std::vector<std::shared_ptr<const Army>>& made, int faction_bests,
                    const Inputs& inputs, Count pairs);
    void measure_residuals();
    void share_among_goals(GoalLists& best) const;
    std::vector<List> draw_lists(const GoalLists& near, const Vector& costs, Count wanted,
                                 double spread);

    const ListSpace& space_;
    int budget_;
    Generator keys_;
    Runner& runner_;
    std::vector<ListGoal> goals_;
    StrengthModel model_;
    std::vector<std::vector<List>> candidates_;
    std::vector<List> played_; ///< all that have been played
    std::vector<PairResult> results_;
    /// For each faction, how much better its best lists did against the others' than the model
    /// says.
    Vector faction_effects_;
    ListEffects own_effects_;
    ListEffects head_to_head_effects_; ///< what is left in those battles, after the other two
    std::vector<List> head_to_head_;   ///< the factions' best lists in the last round
    double unseen_penalty_ = 0;
};

} // namespace muster
