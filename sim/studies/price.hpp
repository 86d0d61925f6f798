#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/inputs/variants.hpp"
#include "sim/lists/pricing/price_checks.hpp"
#include "sim/statistics/firmness.hpp"

namespace muster {

constexpr Count usual_price_battles = 240'000;
constexpr int usual_best_of = 300;

struct PriceOptions {
    /// The troop that keeps its price. If empty, the held troops do, or else the typical one.
    std::string anchor;
    /// Other conditions to fit again under. Together they have half as many battles as the rest.
    std::vector<Variant> conditions;
    Names hold;                ///< as `held_prices` takes them
    std::optional<int> points; ///< of a list. Without it, `usual_points`
    /// The prices are for a player who brings the best of about so many random lists.
    int best_of = usual_best_of;
    /// It finds the prices that lists pay, and leaves the rest of its battles for another study.
    bool lists_only = false;
    bool stats = false; ///< it fits a points formula too, with half as many battles again
};

/// The system's usual points, so that repricing does not change the size of the game. For prices on
/// another scale, about what a list of ordinary size costs, as a round number.
int usual_points(const Inputs& inputs);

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
    int least = 0;      ///< the lowest price that the catalogue would accept
    FittedValue fitted; ///< on the scale that the anchor or the held prices set
    /// The same on the scale at which the typical troop is fairly priced.
    std::optional<Estimate> relative;
    std::optional<Estimate> random; ///< its fair price for a player who picks at random
    double rounded = 0;             ///< the whole price that goes best with those of all the others
    bool replaced =
        false; ///< some option costs the difference from it, so it moves only if it must
    bool in_lists = false;  ///< `PriceStudy::lists` has priced it
    int item = -1;          ///< its place in the valuation that has
    double usual_count = 1; ///< how many times a list that relies on it pays for it
    /// For a troop, the sum of its parts' fair prices.
    std::optional<Estimate> formula;
    /// Its fair price under each of the other conditions.
    std::vector<std::optional<Estimate>> elsewhere;

    std::optional<Surcharge> pair;   ///< if it is a surcharge
    bool proposed = false;           ///< the catalogue does not have that yet
    bool mispriced = false;          ///< it is shown to be out of line with the typical item
    int suggested = 0;               ///< the current price, unless prices are shown to be wrong
    std::optional<PriceTrial> trial; ///< of that. A change that it refutes is withdrawn
    /// For each kind of condition that was tried.
    std::map<ConditionKind, Firmness> firmness;

    bool is_changed() const { return suggested != current; }
    /// What the change adds to the cost of a list that relies on the item, or takes from it.
    double importance() const { return usual_count * std::abs(suggested - current); }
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

/// A points formula, and how well it does.
struct FormulaStudy {
    struct Troop {
        std::string name;
        Estimate fair;
        double unseen = 0; ///< its price by the formula that is fitted without it
    };

    PointsFormula formula;
    std::map<std::string, Estimate> steps; ///< by stat: what one adds to a price, in percent
    std::vector<Troop> troops;             ///< the catalogue's, as far as it covers them
    Count made_up = 0;

    /// The root mean square of those troops' misses, as shares of their fair prices. The variance
    /// that the dice give those is taken out.
    std::optional<double> error() const;
};

struct PriceStudy {
    Basis basis;
    int points = 0;
    int best_of = 1;
    /// Null if the catalogue names no troops.
    std::shared_ptr<const Valuation> lists;
    /// The troop that was asked to keep its price, or else the first that does.
    std::string anchor;
    int anchor_points = 0;
    bool anchor_was_given = false;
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
    bool stats_asked = false;
    std::optional<FormulaStudy> formula;
    std::vector<Setting>
        settings; ///< that put the suggested prices and any formula in the catalogue

    /// What a mispriced item is worth, on the scale that its blame is told on.
    Estimate worth_of(const Price& price) const {
        return odd_anchor ? *price.relative : *price.fitted.fair;
    }
};

void check_price(const Inputs& given, const PriceOptions& options);
/// `sampling.battles` is the most that the whole study plays.
PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner);

} // namespace muster
