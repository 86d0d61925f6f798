#pragma once

#include "scenarios/reader/schema/army.hpp"
#include "scenarios/reader/schema/key_table.hpp"
#include "scenarios/reader/schema/scenario.hpp"
#include "scenarios/reader/schema/special_rules.hpp"
#include "scenarios/reader/schema/surcharge.hpp"

#include <unordered_set>

namespace muster {

/// Something in a catalogue that has a price and that units are made of.
struct PricedPart {
    std::string item; ///< its key, such as `races.orc`
    int points = 0;
    int least_points = 0; ///< the lowest price that the catalogue would accept
    /// Held at its price in a fit, because every unit has one part of its table.
    bool baseline = false;
    /// Only a leader has it. Its name is added to his troop: `orc-line+heroic`.
    std::string leader_suffix;
    Labels labels;
    std::string id = fold(item);

    /// Its key without the table: `orc`.
    std::string name() const { return item.substr(item.find('.') + 1); }
    std::string table() const { return item.substr(0, item.find('.')); }
    /// By a folded name, with or without its table.
    bool is_named(std::string_view folded) const {
        return id == folded || std::string_view{id}.substr(id.find('.') + 1) == folded;
    }
};

/// A checked catalogue, as the rest of the program sees it. Each rule system has its own kind.
class Catalogue : public Heading {
public:
    Catalogue() = default;
    Catalogue(const Catalogue&) = delete; // its units point at its parts
    Catalogue& operator=(const Catalogue&) = delete;
    virtual ~Catalogue() = default;

    /// An army points into the catalogue that made it, and must not outlive it.
    std::shared_ptr<const Army> read_army(const Node& list, KeyLog* log = nullptr) const;
    /// The same from each line's unit and count. It is null if they make no legal army. Without a
    /// name, the army is called by its lines, as a typed list is.
    std::shared_ptr<const Army> make_army(std::vector<Line> lines,
                                          std::string army_name = "") const;
    /// `own` is the document that this catalogue was read from, which a scenario may add to.
    virtual std::shared_ptr<const Scenario> read_scenario(const Node& document,
                                                          const Node& own) const = 0;
    Line read_list_line(const Value& entry) const;

    /// A random unit for pricing parts, drawn so that each part can be told from the others.
    /// Nothing, if the parts that were drawn make no legal unit.
    virtual std::optional<UnitType> draw_unit(Generator& generator) const = 0;
    /// A drawn unit as the leader, with a part added that is for leaders or with none, if that is
    /// legal.
    virtual std::optional<UnitType> as_leader(const UnitType& /*unit*/,
                                              std::optional<int> /*part*/) const {
        return std::nullopt;
    }

    /// The stats and traits that a points formula may have, with no numbers yet.
    virtual std::vector<FormulaTerm> formula_terms() const { return {}; }
    /// A random unit for fitting one, whose stats are its own. Nothing, if it is not legal.
    virtual std::optional<UnitType> draw_profile(Generator& /*generator*/) const {
        return std::nullopt;
    }

    virtual PrintTerms print_terms() const { return {}; }
    /// What a player must know of the army as a whole, such as its break point.
    virtual Names roster_facts(const Army& /*army*/) const { return {}; }

    /// The keys of the unit's parts, such as `races.orc`.
    Names items_of(const UnitType& unit) const;

    /// The places of the parts that have this name, which may have its table before it.
    std::vector<int> parts_named(const std::string& word) const;
    /// The total of the surcharges that a unit with these parts pays, by their keys.
    int surcharges_on(const Names& items) const;

    // An option is a number: a place in `parts`, or one of the offered swaps, which follow them.
    int option_count() const { return static_cast<int>(parts.size() + offered_swaps_.size()); }
    /// Makes the swap an option, unless it is one.
    int offer(const Swap& swap);
    /// Null if the option is a part.
    const Swap* swap_of(int option) const {
        return option < std::ssize(parts) ? nullptr : &offered_swaps_[option - parts.size()];
    }
    /// The part that the option brings, if that has a price.
    std::optional<int> part_of_option(int option) const {
        return swap_of(option) != nullptr ? swap_of(option)->taken.part : option;
    }
    /// As it is typed. A part has its table too, if another part has its name.
    std::string word_for(int option) const;
    /// Their names, without their tables.
    Names names_of(const std::vector<int>& options) const;
    /// Whether the unit has the part, or has made the swap.
    bool has_option(const UnitType& unit, int option) const;
    /// Whether it is the reputation that a leader has when he is given none.
    bool is_plain_reputation(int option) const {
        return is_reputation(option) && parts[option].baseline;
    }
    bool is_reputation(int option) const {
        return swap_of(option) == nullptr && !parts[option].leader_suffix.empty();
    }
    /// What a list may give the troop in a faction that has it: its own, or else the faction's.
    const std::vector<int>& options_of(int troop, const Faction& faction) const {
        return troop_rules[troop].options ? *troop_rules[troop].options : faction.options;
    }
    /// The faction's options, and then those that only its troops have.
    std::vector<int> all_options_of(const Faction& faction) const;
    /// Whether a list may have only one unit of its troop.
    bool is_unique(const UnitType& unit) const {
        return unit.base && troop_rules[*unit.base].unique;
    }

    /// What a list may add to any troop, where no faction says otherwise: the reputations.
    std::vector<int> usual_options() const;
    std::optional<int> find_troop(const std::string& troop) const;
    const Faction* find_faction(const std::string& faction) const;
    /// The message for a name that no faction has.
    std::string unknown_faction(const std::string& faction) const;
    /// The place in `parts` of a special.
    int part_of_special(int special) const {
        return static_cast<int>(parts.size() - specials.all().size()) + special;
    }
    /// What the unit pays for all its specials.
    int points_of_specials(const UnitType& unit) const;
    /// Whether the troop is itself its first part, whose price leaves out its specials.
    bool is_own_part(const UnitType& troop) const {
        return !troop.parts.empty() && parts[troop.parts.front()].item == item_of(troop);
    }
    /// The troop's price as the catalogue would state it.
    int stated_price(const UnitType& troop) const {
        return is_own_part(troop) ? parts[troop.parts.front()].points : troop.points;
    }
    /// Whether only a leader may have the option, or can use it.
    bool is_for_leaders(int option) const;
    /// Whether the part is a state that nobody buys: a trigger gives it, it has no price, and no
    /// troop starts with it.
    bool is_only_given(int part) const;
    /// Whether the unit is of the troop, or has the part, the swap or the tag, of this folded name.
    bool is_called(const UnitType& unit, const std::string& id) const;
    /// A message, if no troop, part or tag has the name.
    std::optional<std::string> unknown_label(const std::string& label) const;
    /// Why one of the unit's specials can never apply to it, for each of which that is so.
    Names idle_specials(const UnitType& unit, std::optional<bool> leads = {}) const;

    std::string system;
    SizeLimits size;
    std::vector<KeyInfo> rules;
    std::vector<PricedPart> parts; ///< the specials come last
    std::vector<Surcharge> surcharges;
    std::vector<UnitType> troops;
    std::vector<TroopRules> troop_rules; ///< for each of those
    SpecialRules specials;
    SwapTable swap_table;
    std::vector<Faction> factions;
    bool factions_required = false;
    std::optional<PointsFormula> formula;
    /// Added to a troop, it marks a leader who has nothing else to him: `orc-line+leader`.
    static constexpr const char* plain_leader = "leader";

protected:
    /// Reads what refers to the troops and parts, once they are all there: the specials' `against`,
    /// and the factions. Throws the document's problems.
    void read_list_rules(Fields& fields);
    /// Refuses unknown keys, and throws the problems found so far.
    static void finish_keys(Fields& fields);
    void add_specials_to_parts();
    /// Lets swaps name the parts of these tables.
    void allow_swaps_in(std::initializer_list<std::string_view> tables);
    /// Gives half of the drawn units a special, so that it can be told from their other parts.
    std::optional<int> draw_special(Generator& generator) const;

    /// Reads the keys of a list's line that say what its unit is.
    virtual UnitType read_unit_type(Fields& row) const = 0;
    /// Makes the line's first unit the leader of an army that marks none, and returns a note.
    virtual std::string appoint_leader(Line& line) const = 0;

private:
    /// The printed name of a troop or a part. A tag stays as it is written.
    std::string label_in_print(const std::string& label) const;
    void choose_leader(Army& army) const;
    void read_list_keys(Army& army, Fields& fields) const;
    void warn_of_idle_specials(const Army& army, Problems& problems) const;

    std::unordered_map<std::string, int> troop_places_; ///< by folded name
    std::unordered_set<std::string> labels_; ///< every folded name that `is_called` knows
    std::vector<Swap> offered_swaps_;
};

/// A hash for a unit that is nothing but its parts and swaps, and may lead.
std::uint64_t hash_of_parts(const UnitType& unit);

/// Enters both sides' specials in an empty table, with the states that their triggers can give. A
/// side's first places are those of `Army::specials`. Throws `too_many_specials`.
void enlist_specials(const Catalogue& catalogue, const PerSide<const Army*>& armies,
                     SpecialTable& table);
InputError too_many_specials(const Army& army);

} // namespace muster
