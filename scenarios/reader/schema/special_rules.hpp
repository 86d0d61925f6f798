#pragma once

#include "scenarios/reader/schema/labels.hpp"
#include "scenarios/reader/schema/named.hpp"
#include "scenarios/reader/schema/special_terms.hpp"

#include <functional>

namespace muster {

/// Some of a catalogue's weapons or specials, which a special names or whose tags it names.
struct Mentioned {
    std::vector<int> places; ///< in their table
    Names in_print;          ///< one for each name or tag

    bool has(int place) const { return std::ranges::count(places, place) > 0; }
    explicit operator bool() const { return !in_print.empty(); }
};

/// An entry that a special may name.
struct Mentionable {
    std::string name;
    Labels labels;
};

/// A row of a catalogue's `specials`.
struct SpecialRule {
    std::string name;
    std::string item; ///< its key, such as `specials.swarm`
    Place place;
    Labels labels;
    int points = 0;
    std::string text;           ///< the designer's own wording, if any
    Special special;            ///< without what depends on the match-up
    Names against;              ///< as written
    std::vector<KeyInfo> rules; ///< those that it changes, in the order of the listing
    std::vector<int> includes;  ///< the places of all that come with it, at any depth
    Names against_in_print;
    Mentioned with;
    Mentioned against_weapon;
    Mentioned immune;         ///< with all that those include
    std::string group;        ///< as written
    std::optional<int> gives; ///< the place of its trigger's state
    bool is_given = false;    ///< some trigger gives it, or a special that includes it

    std::string printed_name() const;
    bool does_anything() const { return special.effects.any() || special.trigger; }
    bool only_includes() const { return !does_anything() && !includes.empty(); }
    /// Whether its worth lies in what it does for others, so that a second bearer adds less.
    bool is_support() const {
        const std::optional<Trigger>& trigger = special.trigger;
        if (!trigger || special.effects.any()) return special.aura > 0;
        if (trigger->takes_all()) return !trigger->is_on_enemies();
        return special.aura > 0 || trigger->to == Trigger::Target::one_friend;
    }
    bool shares_group_with(const SpecialRule& other) const {
        return !group.empty() && fold(group) == fold(other.group);
    }
    /// The dearer of a group does, and at one price the first by name.
    bool outranks(const SpecialRule& other) const {
        return shares_group_with(other) &&
               std::pair{-points, fold(name)} < std::pair{-other.points, fold(other.name)};
    }
};

/// The specials of one unit, each once, by their places in the catalogue.
struct UnitSpecials {
    std::vector<int> all;
    std::vector<int> paid; ///< those that no other includes
};

/// A catalogue's table of specials.
class SpecialRules {
public:
    /// `game_rules` has the catalogue's own value for each of `terms.rules`.
    void read(const Value& table, const SpecialTerms& terms, std::span<const RuleValue> game_rules);
    /// Looks up each special's `with` and `against_weapon`, once the weapons have been read.
    void resolve_weapons(const std::vector<Mentionable>& weapons);
    /// Words each name under `against` for print.
    void name_opponents(const std::function<std::string(const std::string&)>& in_print);

    const std::vector<SpecialRule>& all() const { return rules_.all(); }
    const SpecialRule& operator[](int place) const { return rules_[place]; }
    const SpecialTerms& terms() const { return terms_; }
    /// The place of the special that a word names: by itself, or as in `specials.swarm`.
    std::optional<int> find(const std::string& word) const;

    /// Adds those of a part's, a troop's or a line's `specials` to `given`, which `none` clears.
    void read_given(Fields& fields, std::vector<int>& given) const;
    UnitSpecials of_unit(const std::vector<int>& given) const;
    /// These, and then the states that they can give, at any depth.
    std::vector<int> with_states(std::vector<int> places) const;
    int points_of(const UnitSpecials& specials) const;
    /// Why no unit may have all these, if that is so.
    std::optional<std::string> fault_of(const UnitSpecials& specials,
                                        const std::vector<WeaponSpecial>& of_weapons = {}) const;
    /// Whether the special of one unit can set a rule for another.
    bool auras_change_rules() const { return auras_change_rules_; }
    bool is_only_for_leaders(int place) const;

private:
    /// The names in one special that are looked up later. They point into the document.
    struct References {
        std::vector<Value> with;
        std::vector<Value> against_weapon;
        std::vector<Value> immune;
        std::optional<Value> give;
        std::optional<Value> group;
    };

    SpecialRule read_rule(Fields& fields, std::span<const RuleValue> game_rules);
    void resolve_includes(const std::vector<std::vector<Value>>& named);
    void resolve_states_and_immunities();
    void warn_of_lone_groups() const;

    SpecialTerms terms_;
    bool auras_change_rules_ = false;
    std::vector<References> references_; ///< empty once the weapons are resolved
    Named<SpecialRule> rules_{"special"};
};

} // namespace muster
