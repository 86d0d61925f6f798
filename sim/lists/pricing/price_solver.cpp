#include "sim/lists/pricing/price_solver.hpp"

#include "sim/lists/pricing/move_costs.hpp"

namespace muster {
namespace {

constexpr int solving_passes = 8;
/// Under light damping, some passes start from no moves, because one move may do the work of
/// several that were made before.
constexpr int first_fresh_pass = 3;
constexpr int last_fresh_pass = 5;
constexpr double light_damping = 0.3;
/// Best lists answer each other, so the field follows them by only this share in each pass.
constexpr double field_step = 0.3;
/// A list that is over the budget must lose a little more than its share, and one that is under it
/// can use only some of its spare points, because units are whole.
constexpr double overspending = 1.15;
constexpr double underspending = 0.7;
/// About this share of the imbalance that comes of uncertainty lies beyond the tolerance.
constexpr double noticeable_error = 0.1;

/// The imbalance at any prices, with no search: each goal's strength is that of the best of its
/// candidates, scaled to the budget. It is exact at the prices that were last searched.
class CandidateImbalance {
public:
    CandidateImbalance(const BestLists& lists, const PriceVariables& prices,
                       const Imbalance& imbalance, const PriceSolution& searched)
        : prices_(prices), imbalance_(imbalance), budget_(lists.budget()),
          slope_(lists.model().slope()), moves_(prices.items().size()),
          form_costs_(prices.costs(moves_)), paid_(moves_.size()), touched_(moves_.size()),
          offsets_(lists.goals().size()), strengths_(offsets_) {
        for (std::size_t goal = 0; goal < offsets_.size(); ++goal) {
            starts_.push_back(candidates_.size());
            for (const List& units : lists.candidates(goal)) add_candidate(lists, goal, units);
        }
        starts_.push_back(candidates_.size());
        set_all(searched.moves);
        for (std::size_t goal = 0; goal < offsets_.size(); ++goal) {
            if (searched.best[goal])
                offsets_[goal] = searched.best[goal]->strength - strength_of(goal, 0, 0);
            strengths_[goal] = strength_of(goal, 0, 0);
        }
    }

    const PriceMoves& moves() const { return moves_; }
    double total() const { return imbalance_.total(strengths_); }

    double total_with(std::size_t item, int move) const {
        trial_ = strengths_;
        for (const std::size_t goal : touched_[item])
            trial_[goal] = strength_of(goal, item, move - moves_[item]);
        return imbalance_.total(trial_);
    }

    void set(std::size_t item, int move) {
        const int change = move - std::exchange(moves_[item], move);
        for (std::size_t at = 0; at < candidates_.size(); ++at)
            candidates_[at].cost += change * paid_[item][at];
        for (std::size_t form = 0; form < form_costs_.size(); ++form)
            form_costs_[form] += change * prices_.items()[item].paid[form];
        for (const std::size_t goal : touched_[item]) strengths_[goal] = strength_of(goal, 0, 0);
    }
    void set_all(const PriceMoves& moves) {
        for (std::size_t item = 0; item < moves.size(); ++item) set(item, moves[item]);
    }

    /// The least and the most that the item may move, so that every unit still costs a point.
    std::pair<int, int> range_of(std::size_t item) const {
        const PriceVariables::Item& own = prices_.items()[item];
        std::pair range{own.least - own.current, own.most - own.current};
        for (std::size_t form = 0; form < form_costs_.size(); ++form) {
            const int paid = own.paid[form];
            if (paid == 0) continue;
            const int limit = moves_[item] - (form_costs_[form] - 1) / paid;
            if (paid > 0) range.first = std::max(range.first, limit);
            if (paid < 0) range.second = std::min(range.second, limit);
        }
        return range;
    }

    /// The item's best move, and how much that gains after its cost. Its steps double, and then
    /// halve.
    std::pair<int, double> best_move(std::size_t item, const MoveCosts& costs) const {
        const auto [least, most] = range_of(item);
        const double now = total() + costs.with(moves_, item, moves_[item]);
        std::pair best{moves_[item], 0.0};
        const auto offer = [&, low = least, high = most](int move) {
            const int allowed = std::min(std::max(move, low), high);
            const double gain = now - total_with(item, allowed) - costs.with(moves_, item, allowed);
            if (gain > best.second + 1e-12) best = {allowed, gain};
        };
        offer(prices_.items()[item].small_move());
        offer(-prices_.items()[item].small_move());
        for (int step = 1; step <= std::max(budget_ / 8, 1); step *= 2) {
            offer(moves_[item] + step);
            offer(moves_[item] - step);
        }
        for (int step = std::abs(best.first - moves_[item]) / 2; step > 0; step /= 2) {
            const int centre = best.first;
            offer(centre + step);
            offer(centre - step);
        }
        return best;
    }

private:
    struct Candidate {
        double strength;
        double room; ///< the logarithm of how far it could grow, within the largest size
        int cost;
    };

    void add_candidate(const BestLists& lists, std::size_t goal, const List& units) {
        candidates_.push_back({lists.strength(units),
                               std::log((lists.space().sizes().most + 0.5) / units.size()),
                               units.total(form_costs_)});
        for (std::size_t item = 0; item < paid_.size(); ++item) {
            paid_[item].push_back(units.total(prices_.items()[item].paid));
            if (paid_[item].back() != 0 &&
                (touched_[item].empty() || touched_[item].back() != goal))
                touched_[item].push_back(goal);
        }
    }

    /// After a further change of one item's price.
    double strength_of(std::size_t goal, std::size_t item, int change) const {
        double best = starts_[goal] == starts_[goal + 1] ? 0 : -HUGE_VAL;
        for (std::size_t at = starts_[goal]; at < starts_[goal + 1]; ++at) {
            const Candidate& list = candidates_[at];
            const double cost = list.cost + (change == 0 ? 0 : change * paid_[item][at]);
            const double spare = 2 * (budget_ - cost) / (budget_ + cost); // near log(budget / cost)
            const double scaling =
                spare < 0 ? overspending * spare : underspending * std::min(spare, list.room);
            best = std::max(best, list.strength + slope_ * scaling);
        }
        return best + offsets_[goal];
    }

    const PriceVariables& prices_;
    const Imbalance& imbalance_;
    int budget_;
    double slope_;
    PriceMoves moves_;
    std::vector<int> form_costs_;
    std::vector<Candidate> candidates_;
    std::vector<std::size_t> starts_;               ///< of each goal's candidates
    std::vector<std::vector<int>> paid_;            ///< how often each candidate pays each item
    std::vector<std::vector<std::size_t>> touched_; ///< the goals that each item matters to
    Vector offsets_;
    Vector strengths_;
    mutable Vector trial_;
};

/// Settles each item that has moved, and undoes any move that no longer earns its penalty.
void settle_moves(CandidateImbalance& state, const PriceVariables& prices, const MoveCosts& costs,
                  double penalty) {
    constexpr int most_sweeps = 4;
    bool changed = true;
    for (int sweep = 0; changed && sweep < most_sweeps; ++sweep) {
        const PriceMoves before = state.moves();
        for (std::size_t item = 0; item < before.size(); ++item) {
            if (before[item] == 0 || prices.items()[item].fixed) continue;
            const int move = state.best_move(item, costs).first;
            const auto [least, most] = state.range_of(item);
            const bool needless =
                least <= 0 && most >= 0 &&
                state.total_with(item, 0) + costs.drift_with(state.moves(), item, 0) <
                    state.total_with(item, move) + costs.drift_with(state.moves(), item, move) +
                        penalty + costs.large_penalty(item, move);
            state.set(item, needless ? 0 : move);
        }
        changed = state.moves() != before;
    }
}

/// Forward selection: the move that removes most imbalance, until none earns its penalty.
void select_moves(CandidateImbalance& state, const PriceVariables& prices, const MoveCosts& costs,
                  double penalty) {
    settle_moves(state, prices, costs, penalty);
    for (std::size_t steps = 0; steps < 2 * prices.items().size(); ++steps) {
        std::optional<std::pair<std::size_t, int>> chosen;
        double most = penalty;
        for (std::size_t item = 0; item < prices.items().size(); ++item) {
            if (state.moves()[item] != 0 || prices.items()[item].fixed) continue;
            if (const auto [move, gain] = state.best_move(item, costs); gain > most + 1e-9) {
                chosen = {item, move};
                most = gain;
            }
        }
        if (!chosen) return;
        state.set(chosen->first, chosen->second);
        settle_moves(state, prices, costs, penalty);
    }
}

/// A goal that has no list at these prices counts as far weaker than it was.
Vector strengths_in(const GoalLists& best, const GoalLists& now) {
    Vector strengths(best.size());
    for (std::size_t goal = 0; goal < best.size(); ++goal) {
        if (now[goal])
            strengths[goal] = best[goal] ? best[goal]->strength : now[goal]->strength - 2;
    }
    return strengths;
}

} // namespace

/// Column generation: each pass solves on the lists known so far, and a search at its prices then
/// adds the lists that players would turn to.
PriceSolution solve_prices(BestLists& lists, const PriceVariables& prices, const GoalLists& now,
                           const PriceMoves& before, const SolverTerms& terms) {
    Imbalance imbalance{lists, now, prices};
    const MoveCosts costs{prices, before, terms.damping, terms.large_penalty,
                          mean_price(lists.space().catalogue())};
    const auto searched_at = [&](const PriceMoves& moves) {
        PriceSolution solution{moves, lists.search(prices.costs(moves))};
        lists.move_field(solution.best, field_step);
        for (std::optional<RatedList>& each : solution.best) {
            if (each) each->strength = lists.strength(each->units);
        }
        imbalance.allow_for_head_to_head(lists, solution.best);
        return solution;
    };
    const auto cost_of = [&](const PriceSolution& solution) {
        double total = imbalance.total(strengths_in(lists.among_themselves(solution.best), now));
        for (const int move : solution.moves) total += move != 0 ? terms.penalty : 0;
        return total + costs.of(solution.moves) + imbalance.expected_error(lists, solution.best);
    };
    PriceSolution latest = searched_at(before);
    PriceSolution best = latest;
    double least = cost_of(best);
    const bool explores = terms.damping < light_damping;
    for (int pass = 0; pass < solving_passes; ++pass) {
        CandidateImbalance state{lists, prices, imbalance,
                                 pass == last_fresh_pass + 1 ? best : latest};
        if (explores && pass >= first_fresh_pass && pass <= last_fresh_pass)
            state.set_all(terms.fixed);
        select_moves(state, prices, costs, terms.penalty);
        latest = searched_at(state.moves());
        if (cost_of(latest) >= least) continue;
        least = cost_of(latest);
        best = latest;
    }
    const CandidateImbalance state{lists, prices, imbalance, best};
    for (std::size_t item = 0; item < before.size(); ++item)
        best.importance.push_back(state.total_with(item, 0) - state.total());
    return best;
}

double noticeable_imbalance(const GoalLists& best, const BestLists& lists,
                            const PriceVariables& prices, const GoalLists& now) {
    Imbalance imbalance{lists, now, prices};
    imbalance.allow_for_head_to_head(lists, best);
    return imbalance.beyond_tolerance(strengths_in(lists.among_themselves(best), now)) +
           noticeable_error * imbalance.expected_error(lists, best);
}

} // namespace muster
