#pragma once

#include "sim/studies/price.hpp"

namespace muster {

/// The lists of named troops that a player chooses among, with every option and leader. Throws
/// `InputError` if there are none.
ListSpace lists_to_price(const Inputs& inputs, const std::optional<UnitType>& anchor = {});

/// The valuations of a catalogue under one set of conditions. The lists that a player may bring
/// price the troops and their options. No list can buy the other parts by themselves, so those are
/// priced in random lists of made-up units.
class Pricing {
public:
    /// Throws `InputError` for options that do not suit the inputs.
    Pricing(const Inputs& inputs, const PriceOptions& options);

    /// Each starts from what `earlier` found, if that is given.
    void fit_lists(BattleBudget budget, const Pricing* earlier, Runner& runner);
    void fit_parts(BattleBudget budget, const Pricing* earlier, Runner& runner);

    const Inputs& inputs() const { return inputs_; }
    const HeldPrices& held() const { return held_; }
    int points() const { return points_; }
    /// The one that was asked for.
    const std::optional<UnitType>& anchor() const { return anchor_; }
    /// Null if the catalogue names no troops.
    const std::shared_ptr<Valuation>& lists() const { return lists_; }
    /// Null until they are fitted.
    const Valuation* other_parts() const { return parts_.get(); }
    /// The lists', or else the parts'.
    const Valuation& main() const { return lists_ ? *lists_ : *parts_; }
    /// Whether some part that may move is left for `fit_parts`.
    bool has_other_parts() const;

    // These have their worths, and no verdicts yet.
    std::vector<Price> troops() const;
    /// In the catalogue's order. One that is a troop is not valued here.
    std::vector<Price> parts() const;
    /// The catalogue's, and then any that are proposed.
    std::vector<Price> surcharges() const;
    /// Its worth beside the typical troop, if there is an anchor and that was measured.
    std::optional<Estimate> anchor_worth() const;

private:
    bool keeps_price(int troop) const;
    /// Of the troops that keep their prices or, if `all` or none does, of all.
    PriceScale scale_of_troops(bool all) const;
    Price priced(Price price, const Valuation* valuation, int item) const;

    Inputs inputs_;
    HeldPrices held_;
    int points_;
    int best_of_;
    std::optional<UnitType> anchor_;
    int anchor_troop_ = -1; ///< its place in the lists' space
    std::shared_ptr<Valuation> lists_;
    std::unique_ptr<Valuation> parts_;
    /// What the lists' prices are divided by, so that the typical troop keeps its price.
    LinearCost typical_{{}, 1};
};

} // namespace muster
