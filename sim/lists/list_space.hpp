#pragma once

#include "sim/inputs/inputs.hpp"
#include "sim/lists/list.hpp"
#include "sim/lists/list_rules.hpp"
#include "sim/lists/unit_forms.hpp"

#include <cmath>

namespace muster {

/// A troop that lists may be made of: one of the catalogue's, a line of a user's list, or a unit
/// that a study has named or invented.
struct ListTroop {
    Node line; ///< as a file would have it
    UnitType unit;
    bool fills = true; ///< it may be added to make a list legal
    int count = 0;     ///< in the list that is being changed
    int fewest = 0;    ///< of its units in any list, with or without options
    int most = max_side_size;
    bool reserve = false;
    /// Only an invented troop has this, and then has no other form. It may join any faction that
    /// has the troop that it starts from.
    std::optional<UnitType> leader;
};

std::vector<ListTroop> troops_of(const Catalogue& catalogue);

/// What the lists must obey, besides the rules of a faction.
struct ListTerms {
    std::vector<const Faction*> factions; ///< with none, troops mix freely
    std::vector<ListLimit> limits;
    std::optional<std::int64_t> points; ///< at the catalogue's prices
    bool options = true;                ///< whether troops may take options, or the command
    /// A list must say who leads it, so that this does not depend on prices.
    bool marks_leader = false;
    /// The one that the lists would state. Without it, limits for so many points go by their cost.
    std::optional<int> points_limit;
};

/// What a list may spend.
struct Budget {
    double points = HUGE_VAL;
    std::span<const double> costs; ///< by form, unless they are the catalogue's
};

/// All the lists that a study may make up, and the one test of whether a list is legal.
///
/// It makes forms as they are asked for, so it belongs to one thread until it is closed.
class ListSpace {
public:
    /// What may be chosen under one faction's rules, or under none.
    struct Choices {
        ListRules rules;
        std::vector<int> troops;  ///< its own, and then its allies'
        std::vector<int> fillers; ///< the forms with which to make a list legal
        std::vector<int> forms;   ///< those that it admits, troop by troop, once it is closed
    };

    /// The troops are the first of the forms. A faction that has no legal list is left out.
    ListSpace(const Inputs& inputs, std::vector<ListTroop> troops, ListTerms terms);

    /// Makes the forms of these troops as plain leaders, and no more from then on.
    void close_with_leaders(const std::vector<int>& troops);
    /// The same with every form. A faction that has only leaders is left out.
    void close_with_every_form();
    /// A limit that asks for exactly so many units allows fewer too, from now on.
    void waive_fixed_counts();

    const Catalogue& catalogue() const { return *catalogue_; }
    const ListTerms& terms() const { return terms_; }
    SizeLimits sizes() const { return sizes_; }
    const std::vector<ListTroop>& troops() const { return troops_; }
    const std::vector<Choices>& factions() const { return factions_; }
    /// What stands in the way of each faction that was left out.
    const std::vector<Problem>& obstacles() const { return obstacles_; }
    /// The list that is being changed, in the faction that it comes nearest to. It may be empty.
    const List& origin() const { return origin_; }

    UnitForms& forms() const { return forms_; }
    const UnitForm& operator[](int form) const { return forms_[form]; }
    /// Those that the form's troop may take in the faction: for a leader only, or the others.
    const std::vector<int>& options(int faction, int form, bool for_leaders) const;
    /// The troop with each set of its options, the smallest first, and then those as each kind of
    /// leader.
    std::vector<int> forms_of(int faction, int troop) const;
    bool admits(int faction, int form) const { return admission(faction, form).has_value(); }
    /// The limits that the form counts toward.
    IndexSet limits_of(int faction, int form) const { return counting_of(faction, form).limits; }
    bool is_ally(int faction, int form) const { return counting_of(faction, form).is_ally(); }
    /// Whether the form joins the faction as an ally, and another of the space's as its own.
    bool belongs_elsewhere(int faction, int form) const;
    /// The form of the list's marked leader.
    std::optional<int> leader_of(const List& list) const;

    double cost(int form, const Budget& budget = {}) const {
        return budget.costs.empty() ? forms_[form].unit.points : budget.costs[form];
    }
    double cost(const List& list, const Budget& budget = {}) const;
    /// The terms' points.
    Budget budget() const {
        return {terms_.points ? static_cast<double>(*terms_.points) : HUGE_VAL};
    }

    /// About how many units stand between the list and a legal one. A legal list has 0.
    int faults(const List& list, const Budget& budget = {}) const;
    /// The list of this size that keeps its faction's limits and the terms' points, with as few
    /// fillers as can be, and otherwise most like this one. It has at least one
    /// unit of the `kept` form. Nothing, if none is found. `costs` are as in a `Budget`.
    std::optional<List> nearest(const List& wanted, int size, std::optional<int> kept = {},
                                std::span<const double> costs = {}) const;
    /// Null if it makes no army at all. It need not be legal.
    std::shared_ptr<const Army> army(const List& list, const std::string& name = "") const;

private:
    /// Nothing, for a form that may not join.
    using Admission = std::optional<Counting>;
    /// What has been worked out for one faction.
    struct Known {
        std::vector<Admission> admissions;                    ///< by form
        std::vector<std::array<std::vector<int>, 2>> options; ///< by troop
    };

    void add_faction(const Faction* faction, const std::string& noun);
    std::vector<int> offered_to(const Faction* faction, const UnitType& troop) const;
    std::array<std::vector<int>, 2> options_for(const Faction* faction, int troop) const;
    std::vector<int> filler_candidates(int faction) const;
    std::vector<int> fillers_for(int faction) const;
    const Admission& admission(int faction, int form) const;
    Counting counting_of(int faction, int form) const {
        return admission(faction, form).value_or(Counting{});
    }
    /// The kinds of the faction's fillers, and then of these lines.
    std::vector<UnitKind> kinds_of(int faction, std::span<const List::Units> lines,
                                   std::optional<int> kept = {}, const Budget& prices = {}) const;
    int breaches_of_bounds(const List& list) const;
    int breaches_of_exclusions(const List& list) const;
    int breaches_of_rules(const List& list, const Budget& prices) const;
    bool has_clash(const List& list) const;
    void close();

    std::shared_ptr<const Catalogue> catalogue_;
    ListTerms terms_;
    SizeLimits sizes_;
    std::vector<std::shared_ptr<const Scenario>> givers_; ///< those that give a side specials
    std::vector<ListTroop> troops_;
    std::vector<int> bounded_troops_;
    std::vector<Choices> factions_;
    std::vector<Problem> obstacles_;
    List origin_;
    int appointment_points_ = 0; ///< what a list that marks no leader pays for the one it is given
    mutable UnitForms forms_;
    mutable std::vector<Known> known_; ///< by faction
};

/// The lists of these troops and then the catalogue's, in the factions that the inputs allow.
/// Throws `InputError` if no list can meet the limits of one of those.
ListSpace lists_of(const Inputs& inputs, std::vector<ListTroop> own_troops = {});

/// The size of an ordinary list, within these limits.
double usual_size(SizeLimits legal);

} // namespace muster
