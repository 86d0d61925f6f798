#include "sim/lists/pricing/valuation.hpp"

#include "sim/lists/pricing/surcharge_search.hpp"

#include <utility>

namespace muster {
namespace {

/// A round's share of the battles in percent, and how far its lists' costs differ. The first differ
/// most, so that even a short run learns how much cost tells.
struct Round {
    Count percent;
    double most_tilt;
};
constexpr std::array valuation_rounds{Round{6, 0.15},  Round{9, 0.08},  Round{15, 0.05},
                                      Round{20, 0.05}, Round{25, 0.05}, Round{25, 0.05}};
/// Surcharges are sought after this round, so that the rest can price them.
constexpr std::size_t surcharge_round = 3;
/// Rounds are joined until they have so many pairs, and so many more for each item.
constexpr Count fewest_round_pairs = 400;
constexpr Count fewest_pairs_for_an_item = 30;
/// A fit learns most from one pair for each match-up. To bound memory, a round with more pairs
/// than this plays several of each.
constexpr Count most_matchups = 30'000;

/// How far a list's cost may lie from the budget, as a share of it.
constexpr double cost_spread = 0.04;
/// One list in so many is played whether or not the player would choose it.
constexpr int random_lists_one_in = 7;
/// Of the rest, one in so many is his own choice, and the others are a less choosy player's.
constexpr int choices_one_in = 3;
constexpr int smallest_pool = 200;
constexpr int largest_pool = 12'000;
constexpr int results_for_each_pooled_list = 8;

/// The delta method misses that each round's lists follow the luck of the rounds before. Runs with
/// other seeds differ by about this many of its errors.
constexpr double choice_widening = 1.2;
/// A fit of more items is slow, so a run that is stopped gives it up.
constexpr int most_items_after_a_stop = 200;
constexpr double least_troop_price = 0.2;
constexpr int fewest_appearances_to_price = 30;
/// Battles in which the slope is shown to be under this say nothing of prices.
constexpr double least_slope = 2;

/// Whether the vector lies outside the span of an orthonormal basis, which it then joins.
bool extends_basis(std::vector<Vector>& basis, Vector vector) {
    constexpr double rounding = 1e-6;
    for (const Vector& each : basis) vector = add_scaled(vector, each, -dot(vector, each));
    const double length = std::sqrt(dot(vector, vector));
    if (length < rounding) return false;
    basis.push_back(add_scaled(Vector(vector.size()), vector, 1 / length));
    return true;
}

/// For each item, the legal forms that pay for it.
std::vector<std::vector<Entry>> payers_of(const PriceVariables& variables) {
    std::vector<std::vector<Entry>> payers(variables.size());
    for (const ListSpace::Choices& faction : variables.space().factions()) {
        for (const int form : faction.forms) {
            for (const auto& [item, times] : variables.payments(form))
                payers[item].push_back({form, times});
        }
    }
    return payers;
}

} // namespace

Valuation::Valuation(Inputs inputs, ListSpace space, PriceVariables::Basis basis,
                     ValuationTerms terms)
    : inputs_(std::move(inputs)), space_(std::move(space)), terms_(std::move(terms)),
      variables_(space_, basis), model_(variables_, terms_.points), fair_{variables_.current()} {
    // A unit that every list must have would take up its whole faction's error.
    space_.waive_fixed_counts();
    assign_roles();
}

/// Of items that are only ever paid together, the last keeps its price.
void Valuation::assign_roles() {
    const std::vector<std::vector<Entry>> payers = payers_of(variables_);
    const Catalogue& catalogue = space_.catalogue();
    roles_.clear();
    solver_terms_.least.clear();
    std::vector<Vector> basis;
    for (int item = 0; item < variables_.size(); ++item) {
        const std::string key = variables_.key(item);
        const int part = item - variables_.part_item(0);
        const bool is_part = part >= 0 && part < std::ssize(catalogue.parts);
        const bool bought =
            std::ranges::any_of(payers[item], [](const Entry& each) { return each.value > 0; });
        Role role = payers[item].empty() ? Role::unpaid : Role::replaced;
        if (bought) role = Role::free;
        if (role == Role::free && !is_troop_item(key)) {
            Vector column(space_.forms().size());
            for (const auto& [form, times] : payers[item]) column[form] = times;
            if (terms_.held.contains(key) || (is_part && catalogue.parts[part].baseline)) {
                role = Role::held;
            } else if (!extends_basis(basis, std::move(column))) {
                role = Role::dependent;
            }
        }
        roles_.push_back(role);
        solver_terms_.least.push_back(is_troop_item(key) ? least_troop_price : -HUGE_VAL);
    }
    solver_terms_.free = transformed(roles_, [](Role role) -> char { return role == Role::free; });
    appearances_.assign(roles_.size(), 0);
    usual_counts_.assign(roles_.size(), 0);
}

void Valuation::build_on(const Valuation& other) {
    const std::vector<Surcharge>& all = other.variables_.surcharges();
    variables_.propose({all.begin() + std::ssize(space_.catalogue().surcharges), all.end()});
    assign_roles();
    model_.build_on(other.model_);
    fair_.means = other.prices();
    choices_ = other.choices_;
}

PricedArmies Valuation::armies_at(const Vector& prices) const {
    Inputs priced = inputs_;
    // Prices on the way to fair ones may be such as a catalogue refuses.
    if (terms_.reprices_armies)
        problems_in([&] { priced = inputs_.with(variables_.rounded(prices).settings(inputs_)); });
    return {space_, std::move(priced)};
}

PairTerms Valuation::pair_terms(double most_tilt) const {
    return {terms_.points, cost_spread, most_tilt};
}

void Valuation::play_round(BattleBudget budget, double most_tilt, Runner& runner) {
    const ListDraw draw{space_, variables_.costs(prices())};
    const auto pair = [&](Generator& generator) {
        const auto pick = [&] {
            if (generator.one_in(random_lists_one_in)) return Recipe::random(generator);
            return near_choices_.empty() || generator.one_in(choices_one_in)
                       ? choose(generator)
                       : generator.pick(near_choices_);
        };
        return draw.pair({pick(), pick()}, pair_terms(most_tilt), generator);
    };
    for (DrawnBattles& each :
         play_drawn(pair, armies_at(prices()), budget, 1 + budget.pairs / most_matchups, runner)) {
        const auto first = static_cast<int>(played_.lists.size());
        played_.results.push_back({{first, first + 1},
                                   static_cast<float>(each.score()),
                                   static_cast<float>(each.result.pairs),
                                   each.set});
        std::ranges::move(each.lists, std::back_inserter(played_.lists));
    }
}

FittedValue::Status Valuation::slope_status() const {
    using enum FittedValue::Status;
    const double margin = 2 * z_for() * model_.slope_error();
    if (model_.slope() > margin) return priced;
    return model_.slope() + margin < least_slope ? confounded : unseen;
}

ListPool Valuation::pool_of(int size, std::uint64_t seed, int threads) const {
    const int useful = static_cast<int>(played_.results.size()) / results_for_each_pooled_list;
    return {variables_,
            model_,
            prices(),
            {std::clamp(useful, smallest_pool, size), cost_spread, seed, threads}};
}

bool Valuation::gives_up(Runner& runner) const {
    return variables_.size() > most_items_after_a_stop && runner.check_for_stop();
}

void Valuation::solve(std::uint64_t seed, bool last, Runner& runner) {
    ListPool pool = pool_of(last ? largest_pool : largest_pool / 3, seed, runner.threads());
    if (pool.random().empty()) return;
    PriceSolver solver{variables_, model_, solver_terms_, pool, prices()};
    if (gives_up(runner)) return;
    if (last) random_ = solver.posterior();
    if (gives_up(runner)) return;
    Generator generator{seed};
    const auto sample = [&](int best_of) {
        solver.solve_for_best_of(best_of);
        const Vector chances = solver.choice().chances;
        const int count = best_of > 1 ? static_cast<int>(chances.size()) : 0;
        return transformed(resampled(chances, count, generator),
                           [&](int place) { return pool.lists()[place].recipe; });
    };
    if (!last) near_choices_ = sample(static_cast<int>(std::sqrt(terms_.best_of)));
    choices_ = sample(terms_.best_of);
    fair_.means = solver.prices();
    if (gives_up(runner)) return;
    if (last) whole_ = solver.whole_prices();
    if (last) fair_ = terms_.best_of > 1 ? solver.posterior() : random_;

    Vector counts(usual_counts_.size());
    Vector squares(counts.size());
    for (const PooledList& pooled : pool.random()) {
        for (const auto& [item, times] : pooled.payments) {
            counts[item] += std::abs(times);
            squares[item] += times * times;
        }
    }
    for (std::size_t item = 0; item < counts.size(); ++item)
        usual_counts_[item] = squares[item] / std::max(counts[item], 1.0);
}

void Valuation::propose(const std::vector<Surcharge>& surcharges, int threads) {
    fair_.means.resize(
        variables_.surcharge_item(static_cast<int>(space_.catalogue().surcharges.size())));
    variables_.propose(surcharges);
    fair_.means.resize(variables_.size());
    assign_roles();
    model_.fit(played_, prices(), threads);
}

/// They are judged in random lists, where a pair's worth does not hang on the player's favourites.
void Valuation::look_for_surcharges(std::uint64_t seed, int threads) {
    ListPool pool = pool_of(largest_pool, seed, threads);
    if (pool.random().empty()) return;
    const PriceSolver solver{variables_, model_, solver_terms_, pool, prices()};
    const SurchargeSearch search{variables_, terms_.held, solver.prices()};
    const std::vector<Surcharge> likely =
        search.likeliest(pool.lists(), solver.choice(), model_.slope());
    if (likely.empty()) return;
    propose(likely, threads);
    pool = pool_of(largest_pool, seed, threads);
    propose(search.confirmed(
                PriceSolver{variables_, model_, solver_terms_, pool, prices()}.posterior()),
            threads);
}

void Valuation::fit(PriceScale scale, BattleBudget budget, Runner& runner) {
    solver_terms_.scale = std::move(scale);
    const Count fewest =
        fewest_round_pairs + fewest_pairs_for_an_item * std::ranges::count(roles_, Role::free);
    bool seeks_surcharges = terms_.proposes_surcharges;
    Count percent = 0;
    for (Count round = 0, played = 0, first = 0; round < std::ssize(valuation_rounds); ++round) {
        percent += valuation_rounds[round].percent;
        const Count pairs = budget.pairs * percent / 100 - played;
        const bool last = percent == 100;
        if (pairs < fewest && !last) continue;
        const std::uint64_t seed = subkey(budget.seed, round);
        play_round({seed, pairs}, valuation_rounds[std::exchange(first, round + 1)].most_tilt,
                   runner);
        played += pairs;
        if (played_.results.empty() || gives_up(runner)) return;
        model_.fit(played_, prices(), runner.threads());
        if (gives_up(runner)) return;
        if (slope_status() == FittedValue::Status::priced) {
            if (round >= Count{surcharge_round} && std::exchange(seeks_surcharges, false))
                look_for_surcharges(subkey(seed, 1), runner.threads());
            solve(subkey(seed, 2), last || !runner.complete(), runner);
        }
        if (!runner.complete()) break;
    }
    for (const List& list : played_.lists) {
        for (const Entry& payment : variables_.payments(list)) ++appearances_[payment.index];
    }
}

void Valuation::follow_replaced_parts(const Vector& prices, std::uint64_t seed, Runner& runner) {
    const Vector before = fair_.means;
    for (int item = 0; item < variables_.size(); ++item) {
        if (is_replaced(item)) fair_.means[item] = prices[item];
    }
    if (fair_.means == before || fair_.covariance.empty()) return;
    model_.fit(played_, fair_.means, runner.threads());
    if (slope_status() == FittedValue::Status::priced) solve(seed, true, runner);
}

FittedValue Valuation::value_in(const Posterior& posterior, const LinearCost& cost,
                                const LinearCost& unit) const {
    using enum FittedValue::Status;
    const auto any = [&](auto test) {
        return std::ranges::any_of(cost.weights, test, &Entry::index);
    };
    if (!any([&](int item) { return roles_[item] != Role::held; })) {
        const double price = cost.at(prices());
        return {held, Estimate{price, price, price}};
    }
    if (any([&](int item) {
            return roles_[item] != Role::held && appearances_[item] < fewest_appearances_to_price;
        }))
        return {unseen};
    if (slope_status() != priced) return {slope_status()};
    if (posterior.covariance.empty()) return {unseen};
    if (!any([&](int item) { return roles_[item] == Role::free; })) return {confounded};

    const double divisor = unit.at(posterior.means);
    const double value = cost.at(posterior.means) / divisor;
    std::vector<Entry> gradient;
    for (const auto& [item, weight] : cost.weights)
        add_entry(gradient, item, static_cast<float>(weight / divisor));
    for (const auto& [item, weight] : unit.weights)
        add_entry(gradient, item, static_cast<float>(-weight * value / divisor));
    const double half_width = z_for() * std::sqrt(posterior.variance(gradient)) *
                              (&posterior == &fair_ && terms_.best_of > 1 ? choice_widening : 1);
    const double usual_unit = terms_.points / usual_size(space_.sizes());
    return {3 * half_width > std::max(usual_unit, value) ? uncertain : priced,
            Estimate{value, value - half_width, value + half_width},
            takes_sets_in_turn(inputs_.commanders) ? std::optional{posterior.range(gradient, value)}
                                                   : std::nullopt};
}

} // namespace muster
