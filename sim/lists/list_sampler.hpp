#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/troop.hpp"
#include "sim/statistics/value_fit.hpp"

#include <unordered_map>

namespace muster {

/// Draws the random legal lists by which priced items are valued. The items are a catalogue's
/// parts or, to value them directly, its named troops.
class ListSampler {
public:
    enum class Items : std::uint8_t { parts, troops };

    /// The inputs must outlive it.
    ListSampler(const Inputs& inputs, Items items, const Troop& anchor,
                const HeldPrices& held = {});

    const Inputs& inputs() const { return *inputs_; }
    const ValueModel& model() const { return model_; }
    /// The items' prices in the catalogue as it was given.
    const Vector& current() const { return current_; }
    Composition composition_of(const UnitType& unit) const;

    /// The changes that put these values in the catalogue, rounded.
    std::vector<Setting> settings_for(const Vector& values) const;
    /// Lists are drawn at these values from now on, and played with them in the catalogue.
    void set_values(const Vector& values);

    /// Two lists in one of the scenarios, or nothing if no legal pair is found. One's value is up
    /// to `most_tilt` above their budget, as a share of it, and the other's as far below. At 0 they
    /// differ as little as can be. Any number of threads may draw.
    ///
    /// Half the lists are of one troop and half a mix. Each is led by its own dearest troop, as
    /// players' lists are: a leader who outruns his men would make slow troops look cheap. Auras do
    /// not stack and guns need crews, so a list has just one unit of a kind that has either.
    std::optional<Matchup> draw(Generator& generator, double most_tilt) const;
    /// A drawn army in the model's terms. Kinds of unit that are new are added to the model.
    std::vector<UnitCount> enter(const Army& army);

private:
    /// A kind of unit in a list, and its share of the list's value.
    struct Share {
        UnitType unit;
        double cost = 0;
        double share = 0; ///< 0 for a unit that the list has just one of
    };
    /// A list before its budget is known.
    struct Proportions {
        std::vector<Share> shares; ///< the leader comes first
        const LegalLists* faction = nullptr;
        std::vector<UnitKind> kinds; ///< of the shares, if the faction has limits

        const UnitType& unit(std::size_t at) const {
            return at < shares.size() ? shares[at].unit : faction->fillers()[at - shares.size()];
        }
    };

    void add_item(const std::string& key, int points, bool held);
    double cost_of(const UnitType& unit) const;
    const LegalLists* draw_faction(const UnitType& unit, Generator& generator) const;
    bool has_aura(const UnitType& unit) const;
    std::optional<Proportions> draw_proportions(Generator& generator) const;
    void draw_leader(Proportions& list, Generator& generator) const;
    double cost_of(const Proportions& list, const std::vector<int>& counts) const;
    std::optional<std::vector<int>> made_legal(const Proportions& list,
                                               const std::vector<int>& counts, double budget) const;
    std::optional<PerSide<std::vector<int>>>
    draw_counts(const PerSide<Proportions>& lists, Generator& generator, double most_tilt) const;
    std::pair<double, double> budgets_for(const Proportions& list) const;
    std::vector<int> fill(const Proportions& list, double budget) const;

    const Inputs* inputs_;
    Items items_;
    SizeLimits legal_;
    Names keys_; ///< of the items in the catalogue; empty for an anchor that it does not name
    Vector current_;
    std::vector<int> leader_parts_;
    std::unordered_map<std::string, int> troop_places_; ///< by name, if the items are troops
    ValueModel model_;
    std::unordered_map<std::uint64_t, int> compositions_; ///< places in the model, by unit's hash

    Inputs priced_;
    std::vector<LegalLists> factions_; ///< of `priced_`
    Vector values_;
    double usual_budget_ = 0;
};

} // namespace muster
