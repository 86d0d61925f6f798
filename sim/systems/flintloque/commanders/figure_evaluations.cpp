#include "sim/systems/flintloque/commanders/figure_evaluations.hpp"
#include "core/flintloque/victory.hpp"

namespace muster::flintloque {

void FigureEvaluations::begin_turn(const Battle& battle) {
    const SpecialTable& table = battle.specials();
    const SpecialSet evaluated =
        table.with(set_of(Effect{"march_percent"})) | table.changing_rules();
    if ((evaluated - table.always_applying()).any()) forget();
}

void FigureEvaluations::update(const Battle& battle, UnitSet figures) {
    for (const UnitId figure : figures) update(battle, figure);
    known_ |= figures;
    stale_ -= figures;
}

void FigureEvaluations::update(const Battle& battle, UnitId figure) {
    const bool known = known_.has(figure);
    if (const Point at = battle.at(figure); !known || at != places_[figure]) {
        places_[figure] = at;
        covers_[figure] = local_cover(*battle.table, battle.rules(), battle.bases[figure]);
        on_objectives_.remove(figure);
        for (const int index : objectives_on_table(battle)) {
            const Circle objective = objective_of(battle, index);
            if (squared_distance(at, objective.centre) < squared(objective.radius + 5))
                on_objectives_.add(figure);
        }
    }
    const Figure& now = battle.figures[figure];
    Figure& seen = markers_[figure];
    if (!known || now.body != seen.body || now.mount != seen.mount ||
        (now.shaken_tokens > 0) != (seen.shaken_tokens > 0) ||
        evaluations_[figure].mounted != battle.rides(figure)) {
        model_->evaluate(battle, figure, evaluations_[figure]);
    }
    seen = now;
}

} // namespace muster::flintloque
