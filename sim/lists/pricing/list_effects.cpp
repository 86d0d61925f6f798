#include "sim/lists/pricing/list_effects.hpp"

#include "sim/statistics/fits.hpp"

namespace muster {

/// One Newton step from no effects.
ListEffects::ListEffects(std::span<const Draft> drafts, std::span<const DraftResult> results,
                         std::span<const double> logits, double deviation)
    : prior_precision_(1 / (deviation * deviation)) {
    std::vector<Evidence> by_place(drafts.size());
    for (std::size_t at = 0; at < results.size(); ++at) {
        const DraftResult& result = results[at];
        const double expected = logistic(logits[at]);
        const double battles = battles_in_a_pair * result.weight;
        for (const Side side : both_sides) {
            Evidence& own = by_place[result.drafts[side]];
            own.residual += (side == 0 ? battles : -battles) * (result.score - expected);
            own.information += battles * expected * (1 - expected);
        }
    }
    for (std::size_t place = 0; place < drafts.size(); ++place) {
        if (by_place[place].information == 0) continue;
        Evidence& sum = evidence_[drafts[place]];
        sum.residual += by_place[place].residual;
        sum.information += by_place[place].information;
    }
}

ListEffects::Evidence ListEffects::evidence_for(const Draft& draft) const {
    const auto found = evidence_.find(draft);
    return found == evidence_.end() ? Evidence{} : found->second;
}

double ListEffects::effect(const Draft& draft) const {
    const Evidence own = evidence_for(draft);
    return own.residual / (own.information + prior_precision_);
}

double ListEffects::unknown_share(const Draft& draft) const {
    return prior_precision_ / (evidence_for(draft).information + prior_precision_);
}

} // namespace muster
