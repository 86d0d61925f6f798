#include "core/special_table.hpp"

namespace muster {

bool SpecialTable::add(const Special& special) {
    const Side side = side_of(special.bearers.first());
    const SpecialSet free = units_of(side) - all_;
    if (free.empty()) return false;
    const int place = free.first();
    specials_[place] = special;
    all_.add(place);
    changing_rules_.set(place, !special.rule_changes.empty());
    always_applying_.set(place, special.always_applies());
    limited_.set(place, special.uses > 0);
    for (const int effect : special.effects) by_effect_[effect].add(place);
    for (const UnitId bearer : special.bearers) borne_[bearer].add(place);
    for (const UnitId bearer : special.by_weapon) by_weapon_[bearer].add(place);
    const UnitSet in_aura = units_of(special.on_enemies ? other(side) : side);
    for (const UnitId unit : special.aura > 0 ? in_aura : special.bearers) {
        reaching_[unit].add(place);
        own_rules_[unit] = (reaching_[unit] & changing_rules_).any();
    }
    return true;
}

} // namespace muster
