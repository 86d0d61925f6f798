#pragma once

#include "sim/lists/price_variables.hpp"

namespace muster {

/// Battles between lists of one space, each of which has one result. An empty list stands for a
/// fixed field of opponents.
struct PlayedLists {
    std::vector<List> lists;
    std::vector<PairResult> results;
};

/// A list's strength in log odds, as a ridge logistic regression on the battles so far.
///
/// The main terms are the logarithms of its cost and its size, and a correction to each price.
/// The rest are shrunk toward nothing, group by group, as far as the battles bear out: how troops
/// mix, who leads, what an option does for each troop, and which troop counters which. A strength
/// is against a field, which is at first all the lists that were played.
class StrengthModel {
public:
    /// The variables must outlive it. Lists cost about `points`. Until it is fitted, a list is as
    /// strong as it is dear.
    StrengthModel(const PriceVariables& variables, double points);

    /// From now on the shrunk terms start from the other model's, which has the same troops.
    void build_on(const StrengthModel& other);
    /// `prices` are the best known, about which it is linear. If empty, they are the catalogue's.
    void fit(const PlayedLists& played, const Vector& prices, int threads);

    /// Moves the field this share of the way to these lists.
    void move_field(std::span<const List> lists, double share);

    double points() const { return points_; }
    double strength(const List& list) const;
    /// What a list gains for being larger, in log odds for each unit of the logarithm of its cost.
    double slope() const;
    double slope_error() const;
    /// Pairs of troops, where the first does better against the second than their strengths
    /// explain. The furthest off comes first.
    std::vector<std::array<int, 2>> likely_counters() const;

    /// Of the coefficients that were fitted.
    const Posterior& posterior() const { return posterior_; }
    /// The list's terms, by their places among those.
    std::vector<Entry> terms_of(const List& list) const;
    /// The same for the slope.
    static std::vector<Entry> slope_terms() { return {{0, 1}, {1, 1}}; }

private:
    /// In the order in which they are given room. `corrections` is last, since it may grow.
    enum Group : std::uint8_t {
        scale,
        curvature,
        sizes,
        option_shares,
        presences,
        leaders,
        option_presences,
        option_squares,
        options_by_size,
        troops_by_size,
        options_by_troop,
        troop_pairs,
        part_pairs,
        reputations_by_leader,
        reputations_by_troop,
        counters,
        corrections,
        groups
    };

    /// Calls `use` with the group, the place in it and the value of each of the list's terms.
    void for_each_term(const List& list, auto use) const;
    /// Those of them that come from its troops' and options' shares, and its leader.
    void for_each_mix_term(const auto& troops, const auto& options, const UnitForm* leader,
                           float log_size, auto use) const;
    /// The same for its counters to lists with these shares.
    void for_each_counter(const List& list, const auto& enemy_shares, auto use) const;
    /// Of the list's cost, by troop.
    auto shares_in(const List& list) const;
    /// Gives each side of a result to `use`, with a function that goes through its terms.
    void for_each_side(const PlayedLists& played, const PairResult& result, auto use) const;
    void add_term(std::vector<Entry>& terms, Group group, int place, float value) const;
    int size_of(Group group) const { return starts_[group + 1] - starts_[group]; }
    /// Gives a place to the terms that the lists have, as far as the battles can fit them.
    void choose_terms(const PlayedLists& played);
    NormalPrior prior() const;
    void estimate_deviations(const NormalPrior& prior);

    const PriceVariables* variables_;
    double points_;
    double usual_size_;
    Vector costs_;            ///< by form, at the prices of the last fit
    Vector correction_units_; ///< by item: about what it costs
    std::array<int, groups + 1> starts_{};
    std::array<double, groups> deviations_; ///< of each group's coefficients, in the prior
    Vector coefficients_;                   ///< of every term
    Vector base_;                           ///< the prior's means
    std::vector<int> places_;               ///< of every term in the posterior, or -1
    Posterior posterior_;
    std::vector<Entry> field_; ///< the share of each troop
    Vector edges_;             ///< by troop: what its counters are worth against the field
};

} // namespace muster
