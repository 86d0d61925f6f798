#pragma once

#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/flintloque/parts.hpp"

namespace muster::flintloque {

/// A kind of figure: its parts, which belong to a catalogue, and what was stated over their sum.
struct Unit : UnitDetails {
    std::string troop; ///< the name of the troop that it starts from, if any
    const Trait* race = nullptr;
    const Trait* experience = nullptr;
    const Trait* type = nullptr;
    const Trait* elite = nullptr;
    std::vector<const WeaponPart*> weapons;
    const Mount* mount = nullptr;
    const ReputationPart* reputation = nullptr; ///< only a leader has one
    Stats adjustment; ///< a stated value less the sum of the parts it then had
    Labels labels;
    Grants grants; ///< its troop's and its line's own
    const muster::Catalogue* catalogue = nullptr;
    std::vector<Swap> swaps; ///< those that its line has made

    std::vector<const Trait*> traits() const;
    std::vector<const Part*> parts() const; ///< without the specials
    UnitSpecials specials() const;
    /// The weapon whose bonus it uses in melee, if any.
    const WeaponPart* melee_weapon() const;
    std::vector<WeaponSpecial> weapon_specials() const;
    std::vector<CarriedWeapon> carried_weapons() const;
    /// Its specials, but for those that belong to weapons.
    std::vector<int> own_specials() const;
    std::vector<const Surcharge*> surcharges() const;
    /// It counts as mounted, with no mount.
    bool is_always_mounted() const;
    /// The best that its parts and its own keys give. A mount's flight is not in its profile.
    Fieldcraft fieldcraft(bool with_flying_mount = true) const;
    Stats stats() const;
    Profile profile() const;
    std::vector<Stat> explain() const override;
    UnitFacts facts() const override;
    PrintedProfile printed() const override;
    FormulaProfile formula_profile() const override;
    Names departures_from(const UnitDetails& details) const override;
    Names own_gear() const override;
};

/// Reads a troop of the catalogue or, given `troops`, a line of a list. Notes whatever makes the
/// figure illegal.
Unit read_unit(Fields& fields, const Parts& parts, const Named<Unit>* troops);

/// What makes the figure illegal, if anything does.
std::optional<std::string> illegality(const Unit& unit);

/// Makes the swap. False if the figure lacks what it gives up, or has the special that it takes.
bool make_swap(Unit& unit, const Swap& swap, const Parts& parts);
/// The troop as the figure's swaps leave it, from which its additions and departures are counted.
Unit after_swaps(Unit troop, const Unit& unit);

/// What a figure has that another lacks.
struct Additions {
    std::vector<const Part*> parts;
    std::vector<int> specials; ///< not those that it has already from a part
};
Additions additions_to(const Unit& base, const Unit& unit);

/// Text that names the unit's parts, starting from its troop where that can be done.
std::string troop_text(const Unit& unit, const Named<Unit>& troops);

} // namespace muster::flintloque
