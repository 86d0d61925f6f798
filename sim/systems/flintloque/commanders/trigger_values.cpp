#include "sim/systems/flintloque/commanders/trigger_values.hpp"

#include "core/flintloque/morale.hpp"
#include "sim/systems/flintloque/commanders/special_bonuses.hpp"

namespace muster::flintloque {

float TriggerValues::strike(UnitId by, UnitId figure, int impact) const {
    const Vulnerability& body = cache_.evaluation(figure).body;
    const SteadyTerms check{battle_, cache_.model(), figure, false,
                            struck_by_special(battle_, by, figure)};
    return -body.harm(check.odds(body.steady - impact));
}

/// A rout costs all his worth. A flight or a lost action costs about what being Shaken does, and
/// more.
float TriggerValues::test(UnitId by, UnitId figure, int modifier) const {
    const auto rules = rules_for(battle_, figure);
    const int total = morale_modifiers(battle_, figure, false, modifier).total();
    const float shaken = worth(figure) * cache_.weights()["shake"];
    const float rallied =
        side_of(by) == side_of(figure) && battle_.shaken.has(figure) ? rally(figure) : 0;
    const std::array gains{-worth(figure), -2 * shaken, -shaken, rallied / 2 - shaken / 4, rallied};
    float held_back = 0;
    float failing = 0;
    float passing = 0;
    for (int die = 1; die <= 10; ++die) {
        const Morale result = morale_result(die + total, *rules);
        held_back += result < Morale::no_advance ? 0.1F : 0;
        (result < Morale::no_advance ? failing : passing) += gains[static_cast<int>(result)] / 10;
    }
    const bool reroll = applying(battle_, figure, set_of(Effect{"reroll_morale"})).any();
    return passing + (reroll ? held_back * (failing + passing) : failing);
}

float TriggerValues::point(UnitId figure) const {
    constexpr float share_at_rest = 0.1F;
    const auto [enemy, gap] = battle_.bases.nearest(battle_.enemies_of(figure), battle_.at(figure));
    const bool in_action = enemy != nobody && gap <= std::max(cache_.model().striking_range(figure),
                                                              cache_.model().striking_range(enemy));
    return cache_.weights()["aura"] * (in_action ? 1 : share_at_rest);
}

Lure lure_of(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    const auto triggers = trigger_worth(battle, cache);
    Lure best;
    float strongest = 0;
    for (const UnitId enemy : battle.enemies_of(figure)) {
        const Point beside = place_in_contact(battle, figure, enemy);
        const Lure lure{enemy, triggers.of_place(figure, beside, cache.weights(figure)["falling"])};
        const float pull = pull_of(battle, cache, figure, lure, battle.at(figure));
        if (pull > strongest) best = lure;
        strongest = std::max(strongest, pull);
    }
    return best;
}

} // namespace muster::flintloque
