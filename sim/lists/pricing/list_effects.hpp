#pragma once

#include "sim/lists/pricing/strength_model.hpp"

namespace muster {

/// How much better each list has done than a model says, in log odds: a random effect for each.
///
/// No formula knows that one more unit raises an army's break point, or fills its line. So lists
/// that are nearly the same can differ by several percentage points, which only their battles show.
class ListEffects {
public:
    ListEffects() = default;
    /// `logits` has the model's prediction for each result. `deviation` is the prior's.
    ListEffects(std::span<const List> lists, std::span<const PairResult> results,
                std::span<const double> logits, double deviation);

    /// 0 for a list that has not been played.
    double effect(const List& list) const;
    /// The share of the effect's prior variance that is left: 1 for a list that has not been
    /// played.
    double unknown_share(const List& list) const;

private:
    struct Evidence {
        double residual = 0;
        double information = 0;
    };
    Evidence evidence_for(const List& list) const;

    double prior_precision_ = 1;
    std::map<List, Evidence> evidence_;
};

} // namespace muster
