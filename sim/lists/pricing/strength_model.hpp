#pragma once

#include "sim/lists/list_space.hpp"
#include "sim/lists/pricing/local_effects.hpp"

namespace muster {

constexpr double battles_in_a_pair = 2;

/// One pair of battles between two lists, which are given by their places.
struct PairResult {
    PerSide<int> lists{};
    float score = 0; ///< of the first
    float weight = 1;
    bool of_faction_bests = false; ///< both are their factions' best lists
};

/// How strong any list is, learnt from battles. It knows no prices but as a first guess.
///
/// logit(score) = base(first) - base(second) + counter(first, second). A base is a slope times the
/// logarithm of the sum of the units' worths, plus linear terms for what does not add up: the
/// list's size, its leader, and the shares of its troops and options, alone and in pairs. A unit's
/// worth is its troop's, plus a term for each option, and one for that option on that troop. The
/// counter is bilinear and antisymmetric in the two lists' profiles: their size, and what they
/// spend on each troop.
class StrengthModel {
public:
    /// The space must outlive it.
    explicit StrengthModel(const ListSpace& space);

    /// A few Gauss-Newton steps from the last fit, under a normal prior (ridge regression).
    void fit(std::span<const List> lists, std::span<const PairResult> results);

    /// The first list's edge in each of the results.
    Vector logits(std::span<const List> lists, std::span<const PairResult> results) const;

    /// The mean profile of some lists.
    Vector profile_of(std::span<const List> field) const;
    /// Moves the field that strengths are against, by this share of the way to that profile.
    void move_field(const Vector& field, double share);
    /// Gives the model a local effect at this list, unless it has one near.
    void add_centre(const List& list);
    /// From now on, a list that is near no centre counts as this much weaker. A search picks the
    /// lists that the model overrates, and it overrates most those that it has not seen.
    void set_unseen_penalty(double penalty) { unseen_penalty_ = penalty; }
    /// In log odds, against that field.
    double strength(const List& list) const;
    /// In log odds.
    double edge(const List& first, const List& second) const;
    /// How much more it is against another.
    double gain_against(const List& list, const Vector& field) const;
    /// The strength that a list gains for each unit of the logarithm of its worth.
    double slope() const;

private:
    using Term = ModelTerm;
    /// The share of its points that a list spends on each troop, at the first prices.
    using Spending = FixedVector<Term, max_side_size + 1>;
    /// The parameters of the linear terms that belong to a troop.
    struct TroopTerms {
        int share = 0;
        int presence = 0;
        int leader = 0;
        std::vector<int> products; ///< with each troop's share; -1 if they never meet
    };
    /// The same for an option.
    struct OptionTerms {
        int worth = -1;
        int share = 0;
        int squared_share = 0;
        int on_leader = 0;
        int with_troops = -1; ///< the first of one for each troop, if it is for leaders
    };

    int add_parameter(double mean, double deviation);
    void add_troop_terms();
    void add_option_terms(int option);
    void update_worths();
    double worth(const List& list) const;
    /// Calls `use(parameter, amount)` for each linear term.
    template <typename Use> void linear_terms(const List& list, Use use) const;
    Spending spending_of(const List& list) const;
    double base(const List& list) const;
    /// What a list gains against the field for each dimension of its own profile.
    Vector counters_to(const Vector& field) const;
    /// Its spending, and then its size.
    Spending profile_of(const List& list) const;
    void counter_terms(const Spending& first, const Spending& second,
                       std::vector<Term>& terms) const;
    /// Calls `use(result, logit, counter terms)` for each.
    template <typename Use>
    void predict_each(std::span<const List> lists, std::span<const PairResult> results,
                      Use use) const;
    std::vector<Term> gradient_of(const List& list) const;
    double loss(std::span<const List> lists, std::span<const PairResult> results) const;
    Vector newton_step(std::span<const List> lists, std::span<const PairResult> results) const;

    const ListSpace* space_;
    double typical_cost_;
    Vector parameters_;
    Vector prior_means_;
    Vector prior_precisions_;
    std::vector<TroopTerms> troops_;
    std::vector<OptionTerms> options_;          ///< by part
    std::vector<std::vector<int>> worth_terms_; ///< the parameters that each form's worth sums
    Vector worths_;
    /// The parameter of each pair of dimensions, by the higher and then the lower. A large
    /// catalogue has none.
    std::vector<std::vector<int>> counters_;
    Vector field_;
    Vector field_counters_;
    LocalEffects local_;
    int centres_ = 0;
    double unseen_penalty_ = 0;
};

} // namespace muster
