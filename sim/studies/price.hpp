#pragma once

#include "sim/inputs/variants.hpp"
#include "sim/sampling/sampling.hpp"
#include "sim/stats/value_fit.hpp"

namespace muster {

constexpr Count usual_price_battles = 200'000;

struct PriceOptions {
    /// The troop that keeps its price. If empty, the catalogue's first.
    std::string anchor;
    /// Other conditions to fit again under. Together they take half of the battles.
    std::vector<Variant> conditions;
};

/// Other shipped commanders and scenarios, one at a time.
std::vector<Variant> usual_conditions(const Inputs& inputs);

struct Price {
    std::string name; ///< a part's key, or a troop's name
    int current = 0;
    FittedValue fitted;
    int suggested = 0; ///< the current price, unless the fitted is usable
    /// For a troop, the sum of its parts' fair prices.
    std::optional<Estimate> formula;
    /// Its fair price under each of the other conditions.
    std::vector<std::optional<Estimate>> elsewhere;
    /// False if one of those differs from the fair price by over 10%, and by more than chance
    /// would explain. Nothing, if no other condition gave a price.
    std::optional<bool> firm;

    /// Whether the current price surely differs from the fair one, by enough to print another.
    bool mispriced() const {
        return suggested != current && fitted.fair && !fitted.fair->holds(current);
    }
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
    std::vector<Price> parts;  ///< worst-priced first, by points
    std::vector<Price> troops; ///< worst-priced first, by ratio
    /// Places in `troops` where the formula is surely off, furthest first.
    std::vector<int> formula_misses;
    /// The root mean square distance of scores from 50%, on unseen lists at equal points.
    std::optional<Estimate> before;
    std::optional<Estimate> after;
    std::vector<Counter> counters; ///< strongest first, measured on fresh seeds
    Names conditions;
    Names notes;
    std::vector<Setting> settings; ///< that put the suggested prices in the catalogue
};

/// `sampling.battles` is for the whole study.
PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner);

} // namespace muster
