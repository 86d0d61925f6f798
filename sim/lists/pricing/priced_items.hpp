#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/random_matchups.hpp"
#include "sim/statistics/value_fit.hpp"

#include <unordered_map>

namespace muster {

/// The items that random lists are to value: a catalogue's parts or, to value them directly, its
/// named troops.
class PricedItems {
public:
    enum class Kind : std::uint8_t { parts, troops };

    /// The inputs must outlive it. The anchor keeps its price.
    PricedItems(const Inputs& inputs, Kind kind, const UnitType& anchor,
                const HeldPrices& held = {});

    const Inputs& inputs() const { return *inputs_; }
    Kind kind() const { return kind_; }
    const ValueModel& model() const { return model_; }
    /// The items' prices in the catalogue as it was given.
    const Vector& current() const { return current_; }
    Composition composition_of(const UnitType& unit) const;
    /// The changes that put these values in the catalogue, rounded.
    std::vector<Setting> settings_for(const Vector& values) const;

    /// Lists are drawn at these values from now on, and played with them in the catalogue.
    void set_values(const Vector& values);
    /// For parts, each call invents other units.
    RandomMatchups matchups(Generator generator) const;

    /// A drawn army in the model's terms. Kinds of unit that are new are added to the model.
    std::vector<UnitCount> enter(const Army& army);

private:
    void add_item(const std::string& key, int points, bool held);

    const Inputs* inputs_;
    Kind kind_;
    Names keys_; ///< of the items in the catalogue; empty for an anchor that it does not name
    Vector current_;
    std::unordered_map<std::string, int> troop_places_; ///< by name, if the items are troops
    ValueModel model_;
    std::unordered_map<std::uint64_t, int> compositions_; ///< places in the model, by unit's hash

    Inputs priced_;
    Vector values_;
};

} // namespace muster
