#pragma once

#include "core/flintloque/triggers.hpp"
#include "sim/systems/common/trigger_worth.hpp"
#include "sim/systems/flintloque/commanders/evaluation_cache.hpp"

namespace muster::flintloque {

/// What each effect of a trigger does to a figure's worth. The cache must have every figure fresh.
class TriggerValues {
public:
    TriggerValues(const Battle& battle, const EvaluationCache& cache)
        : battle_(battle), cache_(cache) {}

    float strike(UnitId by, UnitId figure, int impact) const;
    float test(UnitId by, UnitId figure, int modifier) const;
    float shake(UnitId figure) const { return -cache_.evaluation(figure).loss_if_shaken; }
    float rally(UnitId /*figure*/) const { return cache_.weights()["rally"]; }
    float heal(UnitId /*figure*/, int wounds) const {
        return cache_.weights()["healing"] * static_cast<float>(wounds);
    }
    /// Of +1 to his rolls for a turn, which is little while no enemy is near.
    float point(UnitId figure) const;
    float worth(UnitId figure) const { return cache_.evaluation(figure).worth; }
    static std::span<const EffectRow> effects() { return effect_rows; }
    int turns_left() const { return flintloque::turns_left(battle_); }

private:
    const Battle& battle_;
    const EvaluationCache& cache_;
};

inline TriggerWorth<Battle, TriggerValues> trigger_worth(const Battle& battle,
                                                         const EvaluationCache& cache) {
    return {battle, {battle, cache}};
}

/// A place beside an enemy at which a figure's triggers would do much, and their worth there.
struct Lure {
    UnitId enemy = nobody;
    float worth = 0;
};

/// Where the figure would stand if he closed with the enemy.
inline Point place_in_contact(const Battle& battle, UnitId figure, UnitId enemy) {
    return toward(battle.at(enemy), battle.at(figure),
                  battle.radius(figure) + battle.radius(enemy));
}

/// The best such place, allowing for the time that he would take to get there.
Lure lure_of(const Battle& battle, const EvaluationCache& cache, UnitId figure);

/// What the lure is worth to the figure from a place.
inline float pull_of(const Battle& battle, const EvaluationCache& cache, UnitId figure, Lure lure,
                     Point from) {
    return lure.worth / (1 + distance(from, battle.at(lure.enemy)) /
                                 std::max(cache.model().reach(figure), 1.0F));
}

} // namespace muster::flintloque
