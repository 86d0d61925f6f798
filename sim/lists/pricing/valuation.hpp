#pragma once

#include "sim/inputs/prices.hpp"
#include "sim/lists/pricing/drawn_battles.hpp"
#include "sim/lists/pricing/price_solver.hpp"

namespace muster {

/// What the battles say that something is worth.
struct FittedValue {
    enum class Status : std::uint8_t {
        priced,
        held,       ///< its price is fixed, so it is not measured
        uncertain,  ///< its interval is too wide to act on
        unseen,     ///< too few battles were played with it
        confounded, ///< the battles cannot tell its worth from that of other items
    };

    Status status = Status::unseen;
    std::optional<Estimate> fair; ///< nothing, if it is unseen or confounded
    std::optional<CommanderRange> range;

    bool usable() const { return status == Status::priced || status == Status::held; }
};

struct ValuationTerms {
    double points = 0; ///< of a list
    int best_of = 1;
    /// Parts and surcharges that keep their prices. A held troop is valued like any other, so that
    /// the rest are levelled with the typical one, and not with the best bargain among them.
    HeldPrices held;
    bool proposes_surcharges = false;
    /// The lists are of the catalogue's own troops, so they can be played at the latest prices.
    bool reprices_armies = false;
};

/// The fair prices of all that a space's lists pay for. It plays rounds of lists that a player
/// would bring at the latest prices, fits one model to all the battles so far, and solves for new
/// prices.
class Valuation {
public:
    /// The space is closed. The inputs are those that it was made from.
    Valuation(Inputs inputs, ListSpace space, PriceVariables::Basis basis, ValuationTerms terms);
    Valuation(const Valuation&) = delete; // its parts point at each other
    Valuation& operator=(const Valuation&) = delete;

    /// Starts from what another has found, for the same items under other conditions.
    void build_on(const Valuation& other);
    void fit(PriceScale scale, BattleBudget budget, Runner& runner);
    /// After a fit: takes these prices for the parts that options replace, and solves for the
    /// others again if any has changed. It plays no battles.
    void follow_replaced_parts(const Vector& prices, std::uint64_t seed, Runner& runner);

    const Inputs& inputs() const { return inputs_; }
    const ListSpace& space() const { return space_; }
    const PriceVariables& variables() const { return variables_; }
    const StrengthModel& model() const { return model_; }
    const PlayedLists& played() const { return played_; }
    /// Whether some legal list pays for the item.
    bool is_paid(int item) const { return roles_[item] > Role::replaced; }
    /// Whether lists pay only by giving it up for an option, which then costs the difference.
    bool is_replaced(int item) const { return roles_[item] == Role::replaced; }
    /// Each item's fair price or, where there is none, its present one.
    const Vector& prices() const { return fair_.means; }
    /// The best whole price for an item that has a fair one, if all the others are set too.
    double whole_price(int item) const { return whole_[item]; }
    /// A sample of the lists that the player brings at those prices. It is empty if he picks at
    /// random.
    const std::vector<Recipe>& choices() const { return choices_; }
    /// How many times a list that relies on the item pays for it.
    double usual_count(int item) const { return usual_counts_[item]; }

    /// Divided by `unit`, if that is given.
    FittedValue value_of(const LinearCost& cost, const LinearCost& unit = {{}, 1}) const {
        return value_in(fair_, cost, unit);
    }
    /// The same for a player who picks at random, on the same scale.
    FittedValue random_value_of(const LinearCost& cost) const {
        return value_in(random_, cost, {{}, 1});
    }

    /// Armies at the whole prices that are nearest to these.
    PricedArmies armies_at(const Vector& prices) const;
    /// One of the player's choices or, if he has made none, any recipe.
    Recipe choose(Generator& generator) const {
        return choices_.empty() ? Recipe::random(generator) : generator.pick(choices_);
    }
    PairTerms pair_terms(double most_tilt) const;

private:
    enum class Role : std::uint8_t { unpaid, replaced, held, dependent, free };

    void assign_roles();
    void play_round(BattleBudget budget, double most_tilt, Runner& runner);
    /// Whether the battles show that dearer lists do better, show that they hardly do, or neither.
    FittedValue::Status slope_status() const;
    ListPool pool_of(int size, std::uint64_t seed, int threads) const;
    bool gives_up(Runner& runner) const;
    void solve(std::uint64_t seed, bool last, Runner& runner);
    void propose(const std::vector<Surcharge>& surcharges, int threads);
    void look_for_surcharges(std::uint64_t seed, int threads);
    FittedValue value_in(const Posterior& posterior, const LinearCost& cost,
                         const LinearCost& unit) const;

    Inputs inputs_;
    ListSpace space_;
    ValuationTerms terms_;
    PriceVariables variables_;
    StrengthModel model_;
    std::vector<Role> roles_;
    SolverTerms solver_terms_;
    PlayedLists played_;
    std::vector<int> appearances_; ///< of each item, in the lists that were played
    Vector usual_counts_;
    Posterior fair_;
    Posterior random_;
    Vector whole_;
    std::vector<Recipe> choices_;
    /// Those of a less choosy player. Without them, a list that the model underrates would never be
    /// played, and so would stay underrated.
    std::vector<Recipe> near_choices_;
};

} // namespace muster
