#include "sim/lists/pricing/list_effects.hpp"

#include "sim/statistics/fits.hpp"

namespace muster {

/// One Newton step from no effects.
ListEffects::ListEffects(std::span<const List> lists, std::span<const PairResult> results,
                         std::span<const double> logits, double deviation)
    : prior_precision_(1 / (deviation * deviation)) {
    std::vector<Evidence> by_place(lists.size());
    for (std::size_t at = 0; at < results.size(); ++at) {
        const PairResult& result = results[at];
        const double expected = logistic(logits[at]);
        const double battles = battles_in_a_pair * result.weight;
        for (const Side side : both_sides) {
            Evidence& own = by_place[result.lists[side]];
            own.residual += (side == 0 ? battles : -battles) * (result.score - expected);
            own.information += battles * expected * (1 - expected);
        }
    }
    for (std::size_t place = 0; place < lists.size(); ++place) {
        if (by_place[place].information == 0) continue;
        Evidence& sum = evidence_[lists[place]];
        sum.residual += by_place[place].residual;
        sum.information += by_place[place].information;
    }
}

ListEffects::Evidence ListEffects::evidence_for(const List& list) const {
    const auto found = evidence_.find(list);
    return found == evidence_.end() ? Evidence{} : found->second;
}

double ListEffects::effect(const List& list) const {
    const Evidence own = evidence_for(list);
    return own.residual / (own.information + prior_precision_);
}

double ListEffects::unknown_share(const List& list) const {
    return prior_precision_ / (evidence_for(list).information + prior_precision_);
}

} // namespace muster
