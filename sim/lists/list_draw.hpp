#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// A list before its budget and its prices are known: a faction, one to five kinds of unit with
/// their options and shares, and a leader. Each choice is a number from 0 to 1, so any of them can
/// be drawn again without the others.
struct Recipe {
    static constexpr int most_kinds = 5;
    /// The choices of one kind. The first kind is always there, and its troop decides the faction.
    enum KindChoice : std::uint8_t { troop, form, share, presence, kind_choices };
    enum ListChoice : std::uint8_t {
        leading_kind = most_kinds * kind_choices,
        reputation,
        spending, ///< where its cost lies in the range that is allowed
        choice_count
    };

    std::array<float, choice_count> choices{};

    static Recipe random(Generator& generator);
    float of_kind(int kind, KindChoice choice) const {
        return choices[kind * kind_choices + choice];
    }
};

/// What two lists that are to meet should cost.
struct PairTerms {
    double points = 0;
    /// Their budget varies by up to this share, so that how well a price divides it is not mistaken
    /// for value.
    double spread = 0;
    /// One's cost is up to this share above the budget, and the other's as far below. At 0 they
    /// differ as little as can be.
    double most_tilt = 0;
};

/// Makes legal lists from recipes. Auras do not stack and guns need crews, so a list has only one
/// or two units of a kind that has either. Allies are never a list's first kind. Any number of
/// threads may use it.
class ListDraw {
public:
    /// The space is closed, and must outlive it. `costs` has every form's.
    ListDraw(const ListSpace& space, std::vector<double> costs);

    /// The troops of all the factions, but not as allies. They share the range of a recipe's first
    /// choice equally.
    int first_troops() const { return static_cast<int>(firsts_.size()); }
    double cost(const List& list) const { return space_->cost(list, {.costs = costs_}); }

    /// As near to the points as the limits allow. Nothing, if the recipe makes no legal list.
    std::optional<List> list(const Recipe& recipe, double points) const;
    /// Two lists of about equal points, or nothing if these recipes make none.
    std::optional<PerSide<List>> pair(const PerSide<Recipe>& recipes, const PairTerms& terms,
                                      Generator& generator) const;

private:
    /// A form that follows, and the same as each kind of leader.
    struct Variant {
        int form;
        bool is_support;
        std::vector<int> leaders;
    };
    /// For each troop of a faction its variants, the plainest first.
    using Menu = std::vector<std::vector<Variant>>;

    struct Kind;
    struct Kinds;

    Kinds kinds_in(const Recipe& recipe) const;
    std::optional<List> within_limits(List list, double points) const;

    const ListSpace* space_;
    std::vector<double> costs_;
    std::vector<Menu> menus_;                 ///< by faction
    std::vector<std::pair<int, int>> firsts_; ///< a faction, and a place in its menu
};

} // namespace muster
