#include "sim/lists/pricing/price_checks.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr Count pairs_to_judge = 8;
constexpr int recipes_without_a_player = 20'000;
/// About how far one list's score lies from that of lists in general, at fair prices.
constexpr double list_deviation = 0.07;

double times_paid_in(const Valuation& valuation, const List& list, int item) {
    const std::vector<Entry> paid = valuation.variables().payments(list);
    const auto own = std::ranges::find(paid, item, &Entry::index);
    return own == paid.end() ? 0 : own->value;
}

/// The recipes of lists that pay for the item at least half as often as one that relies on it, and
/// then of those that never do.
std::array<std::vector<Recipe>, 2>
buyers_and_rivals(const Valuation& valuation, const Vector& prices, int item, Generator generator) {
    std::vector<Recipe> all = valuation.choices();
    if (all.empty())
        std::generate_n(std::back_inserter(all), recipes_without_a_player,
                        [&] { return Recipe::random(generator); });
    const ListDraw draw{valuation.space(), valuation.variables().costs(prices)};
    std::array<std::vector<Recipe>, 2> found;
    for (const Recipe& recipe : all) {
        const std::optional<List> list = draw.list(recipe, valuation.model().points());
        const double times = list ? times_paid_in(valuation, *list, item) : -1;
        if (times == 0) found[1].push_back(recipe);
        if (2 * times > valuation.usual_count(item)) found[0].push_back(recipe);
    }
    return found;
}

} // namespace

bool PriceTrial::supports() const {
    const double mean = (before.value + after.value) / 2;
    return raises ? before.low > 0.5 && mean > 0.5 && after.value < before.value
                  : before.high < 0.5 && mean < 0.5 && after.value > before.value;
}

bool PriceTrial::refutes() const {
    const double mean = (before.value + after.value) / 2;
    const double margin = std::hypot(before.half_width(), after.half_width()) / 2;
    return raises ? mean + margin < 0.5 : mean - margin > 0.5;
}

std::optional<PriceTrial> try_price(const Valuation& valuation, const Vector& suggested, int item,
                                    BattleBudget budget, Runner& runner) {
    const auto recipes = buyers_and_rivals(valuation, suggested, item, Generator{budget.seed});
    if (recipes[0].empty() || recipes[1].empty()) return std::nullopt;
    Vector present = suggested;
    present[item] = valuation.variables().current()[item];
    PriceTrial trial{.raises = suggested[item] > present[item]};
    for (const bool before : {true, false}) {
        const Vector& prices = before ? present : suggested;
        const ListDraw draw{valuation.space(), valuation.variables().costs(prices)};
        const PricedArmies armies = valuation.armies_at(prices);
        const auto pair = [&](Generator& generator) {
            return draw.pair({generator.pick(recipes[0]), generator.pick(recipes[1])},
                             valuation.pair_terms(0), generator);
        };
        const std::vector<DrawnBattles> played =
            play_drawn(pair, armies, {budget.seed, budget.pairs / 2}, 1, runner);
        if (played.empty() || !runner.complete()) return std::nullopt;
        Sums all;
        for (const DrawnBattles& each : played)
            all = {all.pairs + each.result.pairs, all.sum + each.result.sum,
                   all.squares + each.result.squares};
        (before ? trial.before : trial.after) = share_of(all, 4).widened(
            list_deviation * list_deviation /
                static_cast<double>(std::min(recipes[0].size(), recipes[1].size())),
            z_for());
        if (!before) continue;
        const PerSide<List>& lists =
            std::ranges::max_element(played, {}, [&](const DrawnBattles& each) {
                return times_paid_in(valuation, each.lists[0], item);
            })->lists;
        trial.example = armies.inputs().matchup(armies.army(lists[0]), armies.army(lists[1]));
    }
    return trial;
}

std::optional<Estimate> imbalance_at(const Valuation& valuation, const Vector& prices,
                                     BattleBudget budget, Runner& runner) {
    if (!runner.complete()) return std::nullopt;
    const ListDraw draw{valuation.space(), valuation.variables().costs(prices)};
    const auto pair = [&](Generator& generator) {
        return draw.pair({valuation.choose(generator), valuation.choose(generator)},
                         valuation.pair_terms(0), generator);
    };
    Vector squares;
    for (const DrawnBattles& each :
         play_drawn(pair, valuation.armies_at(prices), budget, pairs_to_judge, runner)) {
        const auto pairs = static_cast<double>(each.result.pairs);
        if (pairs < 2) continue;
        const double mean = each.score();
        const double noise =
            (static_cast<double>(each.result.squares) / 16 / pairs - mean * mean) / (pairs - 1);
        squares.push_back(std::pow(mean - 0.5, 2) - noise);
    }
    if (squares.size() < 2) return std::nullopt;
    const auto count = static_cast<double>(squares.size());
    const double mean = std::reduce(squares.begin(), squares.end()) / count;
    // One imaginary match-up at the extreme gives width where every one went alike.
    const double squared_deviations = dot(squares, squares) - count * mean * mean + 0.25 * 0.25;
    const double half_width =
        t_for(std::ssize(squares)) * std::sqrt(squared_deviations / (count - 1) / count);
    const Estimate square = Estimate{mean, mean - half_width, mean + half_width}.within(0, 0.25);
    return Estimate{std::sqrt(square.value), std::sqrt(square.low), std::sqrt(square.high)};
}

} // namespace muster
