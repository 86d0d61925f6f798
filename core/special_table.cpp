#include "core/special_table.hpp"

namespace muster {

bool SpecialTable::add(const Special& special, Side side) {
    const SpecialSet free = units_of(side) - all_;
    if (free.empty()) return false;
    const int place = free.first();
    specials_[place] = special;
    all_.add(place);
    changing_rules_.set(place, !special.rule_changes.empty());
    always_applying_.set(place, special.always_applies());
    cancelling_.set(place, (special.ignores | special.denies).any());
    overruled_.set(place, special.may_be_overruled());
    states_.set(place, special.is_state);
    for (const int effect : special.effects) by_effect_[effect].add(place);
    for (const UnitId bearer : special.bearers) borne_[bearer].add(place);
    for (const UnitId bearer : special.by_weapon) by_weapon_[bearer].add(place);
    const UnitSet bearers = special.is_state ? units_of(side) : special.bearers;
    const UnitSet reached =
        special.aura > 0 ? units_of(special.on_enemies ? other(side) : side) : bearers;
    if (special.trigger) {
        triggers_.add(place);
        if (special.trigger->is_on_enemies()) inflicted_ |= special.trigger->gives;
        by_event_[static_cast<int>(special.trigger->on)].add(place);
        for (const UnitId unit : special.trigger->takes_all() ? bearers : reached)
            triggers_of_[unit].add(place);
        if (special.effects.empty()) return true;
    }
    extend(place, side, reached);
    return true;
}

void SpecialTable::extend(int place, Side side, UnitSet reached) {
    const Special& special = specials_[place];
    for (const UnitId unit : reached) {
        reaching_[unit].add(place);
        bearing_on_[unit].add(place);
        own_rules_[unit] = (reaching_[unit] & changing_rules_).any();
    }
    if (special.denies.any()) {
        for (const UnitId enemy : units_of(special.on_enemies ? side : other(side)))
            bearing_on_[enemy].add(place);
    }
    if (special.fieldcraft.any()) with_fieldcraft_ |= reached;
}

} // namespace muster
