#pragma once

#include "scenarios/reader/schema/labels.hpp"
#include "scenarios/reader/schema/named.hpp"
#include "scenarios/reader/schema/special_terms.hpp"

namespace muster {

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

    bool only_includes() const { return special.effects.empty() && !includes.empty(); }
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

    const std::vector<SpecialRule>& all() const { return rules_.all(); }
    const SpecialRule& operator[](int place) const { return rules_[place]; }
    const SpecialTerms& terms() const { return terms_; }
    /// The place of the special that a word names: by itself, or as in `specials.swarm`.
    std::optional<int> find(const std::string& word) const;

    /// Adds those of a part's, a troop's or a line's `specials` to `given`, which `none` clears.
    void read_given(Fields& fields, std::vector<int>& given) const;
    UnitSpecials of_unit(const std::vector<int>& given) const;
    int points_of(const UnitSpecials& specials) const;
    /// Why no unit may have all these, if that is so.
    std::optional<std::string> fault_of(const UnitSpecials& specials,
                                        const std::vector<WeaponSpecial>& of_weapons = {}) const;
    /// Whether the special of one unit can set a rule for another.
    bool auras_change_rules() const { return auras_change_rules_; }
    bool is_only_for_leaders(int place) const;

private:
    void resolve_includes(const std::vector<std::vector<Value>>& named);

    SpecialTerms terms_;
    bool auras_change_rules_ = false;
    Named<SpecialRule> rules_{"special"};
};

} // namespace muster
