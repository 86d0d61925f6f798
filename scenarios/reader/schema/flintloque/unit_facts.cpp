// What a kind of figure rules out for its specials.

#include "core/flintloque/modifiers.hpp"
#include "core/flintloque/specials.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

namespace muster::flintloque {
namespace {

IndexSet modifiers_never_had(const Profile& own) {
    const SpecialTerms& terms = special_terms();
    IndexSet found;
    if (!own.aimed_fire) found |= terms.modifiers_named({"aimed"});
    if (!own.always_mounted && !own.has_mount())
        found |= terms.modifiers_named({"mounted", "cavalry", "charge"});
    if (!own.charges) found |= terms.modifiers_named({"charge"});
    if (own.body.wounds == 1) found |= terms.modifiers_named({"wounds"});
    if (own.weapon_melee == 0) found |= terms.modifiers_named({"weapon"});
    return found;
}

} // namespace

UnitFacts Unit::facts() const {
    const Profile own = profile();
    UnitFacts found{.no_modifiers = modifiers_never_had(own), .weapons = carried_weapons()};
    if (own.weapons.empty()) found.useless |= shot_effects - melee_effects;
    if (std::ranges::all_of(own.weapons, &Weapon::is_grenade))
        found.useless |= set_of(Effect{"reload_steps"});
    if (own.always_mounted) found.always |= set_of(Condition{"mounted"});
    if (!own.always_mounted && !own.has_mount())
        found.never |= set_of(Condition{"mounted"}, Condition{"charging"});
    if (!own.charges) found.never |= set_of(Condition{"charging"});
    if (own.body.wounds == 1) {
        found.never |= set_of(Condition{"wounded"});
        found.useless |= set_of(Effect{"heal"});
    }
    if (std::ranges::max(own.body.march) == 0 && !own.has_mount())
        found.no_events |= events_of(Trigger::Event::contact);
    return found;
}

} // namespace muster::flintloque
