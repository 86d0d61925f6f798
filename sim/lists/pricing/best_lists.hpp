#pragma once

#include "sim/lists/pricing/draft_search.hpp"
#include "sim/lists/pricing/list_effects.hpp"
#include "sim/lists/pricing/valuation.hpp"

namespace muster {

struct RatedDraft {
    Draft draft;
    double strength = 0;
};
/// For each goal, its strongest list, if it has a legal one.
using GoalDrafts = std::vector<std::optional<RatedDraft>>;

/// Finds the strongest list for each goal, at any prices. It plays battles among lists near the
/// best that it knows, fits a model to them, and searches the model. Commanders never see prices,
/// so a battle stays valid when they change.
class BestLists {
public:
    /// The forms must outlive it.
    BestLists(const UnitForms& forms, int budget, std::uint64_t seed, Runner& runner);

    /// `costs` has each form's. Each list that it finds is kept among its goal's candidates.
    GoalDrafts search(std::span<const int> costs);
    /// The same for one more goal.
    std::optional<Draft> search(const ListGoal& goal, std::span<const int> costs);
    /// Plays lists near these, and fits the model again. `spread` is from 0 to 1: the share of the
    /// lists that are drawn at random instead.
    void play_round(const GoalDrafts& near, std::span<const int> costs, DraftArmies& armies,
                    Count pairs, double spread);

    /// In log odds against the field: the model's, and the list's own effect.
    double strength(const Draft& draft) const;
    /// The variance of that, for want of battles with this very list.
    double variance(const Draft& draft) const;
    /// The same for its edge over the factions' best lists.
    double variance_in_meetings(const Draft& draft) const;

    /// Each troop's best list among these, by troop. One of several factions has the best in any.
    std::map<int, RatedDraft> by_troop(const GoalDrafts& best) const;
    /// The mean profile of those.
    Vector field_of(const GoalDrafts& best) const;
    /// Moves the field that strengths are against, by this share of the way to the troops' lists
    /// among these.
    void move_field(const GoalDrafts& best, double share = 1) {
        model_.move_field(field_of(best), share);
    }
    /// The same lists, with their strengths against the troops' lists among them.
    GoalDrafts among_themselves(GoalDrafts best) const;
    /// The score of each of these factions' best lists against the others.
    Vector faction_scores(const std::vector<Draft>& faction_bests) const;
    /// A search picks the lists that are overrated, and those that have not been played are most
    /// so. From now on, such a list counts as up to this much weaker.
    void set_unseen_penalty(double penalty) {
        unseen_penalty_ = penalty;
        model_.set_unseen_penalty(penalty);
    }

    const UnitForms& forms() const { return forms_; }
    int budget() const { return budget_; }
    const std::vector<ListGoal>& goals() const { return goals_; }
    const StrengthModel& model() const { return model_; }
    /// The lists that were lately the goal's best, at one set of prices or another.
    const std::vector<Draft>& candidates(std::size_t goal) const { return candidates_[goal]; }
    const std::vector<Draft>& drafts() const { return drafts_; }
    const std::vector<DraftResult>& results() const { return results_; }

private:
    bool met_lately(const Draft& draft) const;
    bool is_better(const RatedDraft& list, const std::optional<RatedDraft>& best,
                   const ListGoal& goal) const;
    std::optional<RatedDraft> strongest(const ListGoal& goal, std::span<const Draft> known,
                                        std::span<const int> costs, std::uint64_t key) const;
    /// The armies are those of the latest drafts, and the first so many are the factions' best.
    void play_among(const std::vector<std::shared_ptr<const Army>>& made, int faction_bests,
                    const Inputs& inputs, Count pairs);
    void measure_residuals();
    void share_among_goals(GoalDrafts& best) const;
    std::vector<Draft> draw_lists(const GoalDrafts& near, std::span<const int> costs, Count wanted,
                                  double spread);

    const UnitForms& forms_;
    int budget_;
    Generator keys_;
    Runner& runner_;
    std::vector<ListGoal> goals_;
    StrengthModel model_;
    std::vector<std::vector<Draft>> candidates_;
    std::vector<Draft> drafts_; ///< all that have been played
    std::vector<DraftResult> results_;
    /// For each faction, how much better its best lists did against the others' than the model
    /// says.
    Vector faction_effects_;
    ListEffects own_effects_;
    ListEffects meeting_effects_; ///< what is left in those battles, after the other two
    std::vector<Draft> last_met_; ///< the factions' best lists in the last round
    double unseen_penalty_ = 0;
};

} // namespace muster
