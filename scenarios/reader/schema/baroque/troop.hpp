#pragma once

#include "core/baroque/profile.hpp"
#include "core/baroque/rules.hpp"
#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/named.hpp"
#include "scenarios/reader/schema/special_rules.hpp"

namespace muster::baroque {

constexpr Limits point_limits{0, 10'000};
constexpr const char* gun_item = "regimental_gun";

struct TroopTables;

/// A row of the catalogue's `weapons`. A unit has one at most, so its specials count in all of the
/// unit's attacks, but for their triggers.
struct WeaponEntry {
    Weapon weapon;
    std::vector<int> specials; ///< places in the catalogue's table
    Labels labels;
};

/// A kind of unit: a catalogue's troop, or what a list's line makes of one.
struct TroopDetails : UnitDetails {
    std::string name; ///< of the catalogue's troop, or the type of a line that is only a profile
    std::optional<int> place; ///< of that troop among the catalogue's
    Profile profile;
    std::string weapon;
    int listed_points = 0; ///< of the catalogue's troop, without its gun and its specials
    bool general = false;
    Names stated; ///< the keys that the line gave
    Labels labels;
    std::vector<int> given; ///< the specials that its troop and its line name
    const TroopTables* tables = nullptr;
    std::vector<Swap> swaps; ///< those that its line has made

    UnitSpecials specials() const;
    std::vector<WeaponSpecial> weapon_specials() const;
    /// Null if it has no weapon.
    const WeaponEntry* weapon_entry() const;
    int surcharges() const;
    /// With its gun, its specials and their surcharges. It is 0 for a line that is only a profile.
    int sum_of_parts() const;
    UnitFacts facts() const override;

    std::vector<Stat> explain() const override;
    PrintedProfile printed() const override;
    FormulaProfile formula_profile() const override;
    Names departures_from(const UnitDetails& details) const override;
    Names own_gear() const override;
};

/// What a troop's keys refer to.
struct TroopTables {
    Rules rules;
    Named<WeaponEntry> weapons{"weapon"};
    std::optional<int> gun_points; ///< nothing if the catalogue has no regimental gun
    std::vector<int> gun_specials;
    const SpecialRules* specials = nullptr;
    const muster::Catalogue* catalogue = nullptr;
};

const SpecialTerms& special_terms();
std::string printed_name(const WeaponEntry& entry, const TroopTables& tables);

/// In the order of `Type`.
const Names& type_names();
/// By its name, in the singular or the plural, or by the book's code for it, such as `PM`.
std::optional<Type> read_type(const Value& value);

/// Makes the swap that the word names, or refuses it.
void read_swap(TroopDetails& troop, const Value& word);
/// The troop as the unit's swaps leave it, from which its additions and departures are counted.
TroopDetails after_swaps(TroopDetails troop, const TroopDetails& unit);

Weapon read_weapon(Fields& fields);
/// What makes the unit illegal, if anything does.
std::optional<std::string> illegality(const TroopDetails& troop);
TroopDetails read_troop(Fields& fields, const TroopTables& tables, int place);
/// Reads `troop = "foot+regimental-gun"`, and then the keys beside it. A line without a troop is a
/// whole profile.
TroopDetails read_line(Fields& fields, const TroopTables& tables,
                       const Named<TroopDetails>& troops);

} // namespace muster::baroque
