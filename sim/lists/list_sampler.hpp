#pragma once

#include "sim/lists/troop.hpp"
#include "sim/stats/value_fit.hpp"

#include <unordered_map>

namespace muster {

constexpr int dearest_price = 10'000;

/// Items with prices, and the random legal lists by which they are valued. The items are a
/// catalogue's parts or, to value them directly, its named troops.
class ListSampler {
public:
    enum class Items : std::uint8_t { parts, troops };

    /// A match-up that is ready to play, and what its lists hold.
    struct SampledMatchup {
        PerSide<std::shared_ptr<const Army>> armies;
        Observation observation;
    };

    /// The inputs must outlive it.
    ListSampler(const Inputs& inputs, Items items, const Troop& anchor);

    const ValueModel& model() const { return model_; }
    const Vector& current() const { return current_; }
    /// A named troop, in this sampler's items.
    Composition composition_of(const UnitType& unit) const;

    /// The nearest whole price that the catalogue accepts for an item.
    int price_for(int item, double value);
    /// The changes that put these values in the catalogue, rounded.
    std::vector<Setting> settings_for(const Vector& values);
    /// Lists are drawn at these values from now on, and played with them in the catalogue.
    void set_values(const Vector& values);
    const Inputs& priced() const { return priced_; }

    /// Half the lists are of one troop and half a mix. Each is led by its own dearest troop, as
    /// players' lists are: a leader who outruns his men would make slow troops look cheap. Their
    /// values differ by up to a tenth or, if `level`, as little as can be. Nothing, if no legal
    /// pair is found.
    std::optional<SampledMatchup> deal(Generator& generator, bool level);

private:
    /// A list before its budget is known.
    struct Plan {
        int leader = 0;
        std::vector<std::pair<int, double>> shares; ///< of its value, by composition
    };

    std::optional<int> recipe_for(const std::string& troop);
    std::optional<Plan> draw_plan(Generator& generator);
    double cost(int composition) const;
    double cost(const std::vector<UnitCount>& list) const;
    std::pair<double, double> budgets_for(const Plan& plan) const;
    std::vector<UnitCount> fill(const Plan& plan, double budget) const;
    std::optional<Observation> draw_trial(Generator& generator, bool level);
    bool accepts(int item, int price) const;

    const Inputs* inputs_;
    Items items_;
    Names items_; ///< the items' keys in the catalogue; empty for an anchor that it does not name
    Vector current_;
    std::map<int, int> lowest_; ///< the least price of each item that has come near it
    ValueModel model_;
    Names troops_; ///< the text of each composition
    std::unordered_map<std::string, int> recipes_;
    Names leader_suffixes_;

    Inputs priced_;
    Vector values_;
    double usual_budget_ = 0;
};

/// The change that gives an item this price.
Setting price_setting(const std::string& item, int points);

} // namespace muster
