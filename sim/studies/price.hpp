#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/inputs/variants.hpp"
#include "sim/statistics/firmness.hpp"
#include "sim/statistics/relative_values.hpp"
#include "sim/statistics/sampling.hpp"

namespace muster {

constexpr Count usual_price_battles = 200'000;

struct PriceOptions {
    /// The troop that keeps its price. If empty, the catalogue's first.
    std::string anchor;
    /// Other conditions to fit again under. Together they take half of the battles.
    std::vector<Variant> conditions;
    Names hold; ///< as `held_prices` takes them
};

/// Other shipped commanders and scenarios, one at a time.
std::vector<Variant> usual_conditions(const Inputs& inputs);

/// What a condition changes.
enum class ConditionKind : std::uint8_t { commanders, scenarios, other };
inline constexpr std::array condition_kinds{ConditionKind::commanders, ConditionKind::scenarios,
                                            ConditionKind::other};

struct Condition {
    std::string name; ///< its settings: "commander=bold"
    ConditionKind kind = ConditionKind::other;
    std::string label; ///< the same, or only "bold" if it puts one file in another's place
};
Condition condition_of(const Variant& variant);

struct Price {
    std::string name; ///< a part's key, or a troop's name
    int current = 0;
    FittedValue fitted; ///< on the scale at which the anchor is fairly priced
    std::optional<RelativeValue> relative;
    /// For a troop, the sum of its parts' fair prices.
    std::optional<Estimate> formula;
    /// Its fair price and its relative worth under each of the other conditions.
    std::vector<std::optional<Estimate>> elsewhere;
    std::vector<std::optional<Estimate>> relative_elsewhere;

    std::optional<Surcharge> pair; ///< if it is a surcharge
    bool proposed = false;         ///< the catalogue does not have that yet
    bool mispriced = false;        ///< it is shown to be out of line with the typical item
    int suggested = 0;             ///< the current price, unless that is shown to be wrong
    /// For each kind of condition that was tried.
    std::map<ConditionKind, Firmness> firmness;

    bool is_changed() const { return suggested != current; }
    /// Its commander range, on a scale at which its worth is this.
    std::optional<CommanderRange> range_about(double worth) const;
    /// The least assuring of those. Nothing, if none was tried.
    std::optional<Firmness> overall_firmness() const;
};

/// One troop beats another even at the suggested prices.
struct Counter {
    std::string winner;
    std::string loser;
    Estimate score;
};

struct PriceStudy {
    Basis basis;
    std::string anchor;
    int anchor_points = 0;
    HeldPrices held;
    /// If the anchor is itself mispriced: its relative worth.
    std::optional<Estimate> odd_anchor;
    std::string typical_troop; ///< the best anchor; empty if every troop is mispriced
    std::vector<Price> parts;  ///< worst-priced first, by points
    std::vector<Price> surcharges;
    std::vector<Price> troops; ///< worst-priced first, by ratio
    /// Places in `troops` where the formula is surely off, furthest first.
    std::vector<int> formula_misses;
    /// The root mean square distance of scores from 50%, on unseen lists at equal points.
    std::optional<Estimate> before;
    std::optional<Estimate> after;
    std::vector<Counter> counters; ///< strongest first, measured on fresh seeds
    std::vector<Condition> conditions;
    Names notes;
    std::vector<Setting> settings; ///< that put the suggested prices in the catalogue

    /// What a mispriced item is worth, on the scale that its blame is told on.
    Estimate worth_of(const Price& price) const {
        return odd_anchor ? price.relative->worth : *price.fitted.fair;
    }
    /// The price that would mend it alone.
    int price_to_print(const Price& price) const {
        return odd_anchor ? static_cast<int>(std::lround(price.relative->worth.value))
                          : price.suggested;
    }
};

void check_price(const Inputs& given, const PriceOptions& options);
/// `sampling.battles` is for the whole study.
PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner);

} // namespace muster
