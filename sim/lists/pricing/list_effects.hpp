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
    ListEffects(std::span<const Draft> drafts, std::span<const DraftResult> results,
                std::span<const double> logits, double deviation);

    /// 0 for a list that has not been played.
    double effect(const Draft& draft) const;
    /// The share of the effect's prior variance that is left: 1 for a list that has not been
    /// played.
    double unknown_share(const Draft& draft) const;

private:
    struct Evidence {
        double residual = 0;
        double information = 0;
    };
    /// The same units are the same list in any faction.
    struct ByLines {
        bool operator()(const Draft& first, const Draft& second) const {
            return std::ranges::lexicographical_compare(first.lines, second.lines);
        }
    };

    Evidence evidence_for(const Draft& draft) const;

    double prior_precision_ = 1;
    std::map<Draft, Evidence, ByLines> evidence_;
};

} // namespace muster
