#pragma once

#include "sim/systems/flintloque/commanders/planner.hpp"

namespace muster::flintloque {

/// The plans that a side has scored in this turn, out of reach of a melee. A like figure who
/// stands near one of their makers takes the same plan, and need not score his own places.
class Precedents {
public:
    void begin_turn() { makers_ = {}; }
    void add(const Battle& battle, const EvaluationCache& cache, const Situation& situation,
             const FigurePlan& plan);
    std::optional<FigurePlan> plan_for(const Battle& battle, EvaluationCache& cache,
                                       const Situation& situation) const;

private:
    struct Precedent {
        Point from;
        float gap;
        int state;
        FigurePlan plan;
    };

    UnitSet makers_;
    std::array<Precedent, max_side_size> precedents_;
};

} // namespace muster::flintloque
