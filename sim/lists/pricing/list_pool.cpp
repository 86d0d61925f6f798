#include "sim/lists/pricing/list_pool.hpp"

#include "sim/platform/platform.hpp"

#include <numeric>

namespace muster {
namespace {

constexpr int fewest_in_a_stratum = 8;
constexpr int tries_for_each_list = 12;
constexpr int tries_before_moving = 100;
constexpr int steps_of_a_walk = 8;

/// Turns logarithms of weights into chances, and returns the logarithm of the weights' sum.
double normalise(std::span<double> weights) {
    const double most = std::ranges::max(weights);
    for (double& each : weights) each = std::exp(each - most);
    const double sum = std::reduce(weights.begin(), weights.end());
    for (double& each : weights) each /= sum;
    return most + std::log(sum);
}

/// Draws one choice again, or all those of one kind. Either step is as likely as its reverse.
void vary(Recipe& recipe, Generator& generator) {
    const auto redraw = [&](int choice) { recipe.choices[choice] = generator.fraction(); };
    if (generator.one_in(4))
        return redraw(generator.between(Recipe::leading_kind, Recipe::spending));
    // The first kinds are there most often.
    const int kind =
        std::min(generator.below(Recipe::most_kinds), generator.below(Recipe::most_kinds));
    const int only = generator.below(Recipe::kind_choices + 1);
    for (int choice = 0; choice < Recipe::kind_choices; ++choice) {
        if (only == choice || only == Recipe::kind_choices)
            redraw(kind * Recipe::kind_choices + choice);
    }
}

} // namespace

std::vector<int> resampled(std::span<const double> chances, int count, Generator& generator) {
    std::vector<int> places;
    double owed = generator.fraction();
    for (int at = 0; at < std::ssize(chances); ++at) {
        for (owed += count * chances[at]; owed >= 1; --owed) places.push_back(at);
    }
    places.resize(count, static_cast<int>(std::ranges::max_element(chances) - chances.begin()));
    return places;
}

ListPool::ListPool(const PriceVariables& variables, const StrengthModel& model,
                   const Vector& prices, Terms terms)
    : variables_(&variables), model_(&model), draw_(variables.space(), variables.costs(prices)),
      terms_(terms), keys_(terms.seed) {
    const int count = std::max(std::min(draw_.first_troops(), terms.size / fewest_in_a_stratum), 1);
    each_ = terms.size / count;
    std::vector<Stratum> strata(count);
    std::vector<std::vector<PooledList>> found(count);
    const std::uint64_t key = keys_.next();
    platform::for_each_index(count, terms.threads, [&](std::size_t at) {
        const float width = 1 / static_cast<float>(count);
        strata[at] = {static_cast<float>(at) * width, width, model.points(), terms.spread};
        Generator generator{subkey(key, at)};
        found[at] = draw_stratum(strata[at], generator);
    });
    for (int at = 0; at < count; ++at) {
        if (found[at].empty()) continue;
        strata_.push_back(strata[at]);
        for (int place = 0; place < each_; ++place)
            random_.push_back(found[at][place % found[at].size()]);
    }
    for (PooledList& pooled : random_) pooled.log_weight = -std::log(random_.size());
    lists_ = random_;
}

std::optional<PooledList> ListPool::made(const Recipe& recipe, const Stratum& stratum) const {
    const double share = 1 + terms_.spread * (2 * recipe.choices[Recipe::spending] - 1);
    std::optional<List> list = draw_.list(recipe, share * stratum.points);
    if (!list || std::abs(draw_.cost(*list) / stratum.points - 1) > stratum.widest)
        return std::nullopt;
    const double strength = model_->strength(*list);
    return PooledList{recipe, std::move(*list), strength};
}

std::vector<PooledList> ListPool::draw_stratum(Stratum& stratum, Generator& generator) const {
    std::vector<PooledList> found;
    const auto draw = [&](int tries) {
        for (; tries > 0 && std::ssize(found) < each_; --tries) {
            Recipe recipe = Recipe::random(generator);
            float& first = recipe.choices[Recipe::troop];
            first = stratum.start + stratum.width * first;
            if (std::optional<PooledList> pooled = made(recipe, stratum))
                found.push_back(std::move(*pooled));
        }
    };
    draw(tries_before_moving);
    if (found.empty()) {
        stratum.widest = HUGE_VAL;
        draw(tries_before_moving);
        if (found.empty()) return found;
        stratum.points = 0;
        for (const PooledList& pooled : found)
            stratum.points += draw_.cost(pooled.list) / static_cast<double>(found.size());
        found.resize(1);
    }
    draw(tries_for_each_list * each_);
    for (PooledList& pooled : found) pooled.payments = variables_->payments(pooled.list);
    return found;
}

double ListPool::value(const PooledList& pooled, const Vector& costs) const {
    return pooled.strength -
           model_->slope() * std::log(variables_->space().cost(pooled.list, {.costs = costs}));
}

ListPool::Choice ListPool::choice(double beta, const Vector& costs) const {
    Choice choice;
    for (const PooledList& pooled : lists_) {
        choice.costs.push_back(variables_->space().cost(pooled.list, {.costs = costs}));
        choice.values.push_back(pooled.strength - model_->slope() * std::log(choice.costs.back()));
        choice.chances.push_back(pooled.log_weight + beta * choice.values.back());
    }
    choice.log_mean = normalise(choice.chances);
    return choice;
}

void ListPool::walk(PooledList& pooled, const Stratum& stratum, double beta, const Vector& costs,
                    Generator& generator) const {
    double now = value(pooled, costs);
    for (int steps = 0; steps < steps_of_a_walk; ++steps) {
        Recipe recipe = pooled.recipe;
        vary(recipe, generator);
        if (float& first = recipe.choices[Recipe::troop];
            first != pooled.recipe.choices[Recipe::troop])
            first = stratum.start + stratum.width * first;
        std::optional<PooledList> next = made(recipe, stratum);
        if (!next) continue;
        const double then = value(*next, costs);
        if (then < now && generator.fraction() >= std::exp(beta * (then - now))) continue;
        pooled = std::move(*next);
        now = then;
    }
    pooled.payments = variables_->payments(pooled.list);
    pooled.log_weight = -beta * now;
}

void ListPool::follow(double beta, const Vector& costs) {
    const std::uint64_t key = keys_.next();
    platform::for_each_index(strata_.size(), terms_.threads, [&](std::size_t at) {
        Generator generator{subkey(key, at)};
        const std::span own = std::span{lists_}.subspan(at * each_, each_);
        Vector chances = transformed(own, [&](const PooledList& pooled) {
            return pooled.log_weight + beta * value(pooled, costs);
        });
        const double log_share = normalise(chances) - std::log(each_);
        std::vector<PooledList> next = transformed(resampled(chances, each_, generator),
                                                   [&](int place) { return own[place]; });
        for (PooledList& pooled : next) {
            walk(pooled, strata_[at], beta, costs, generator);
            pooled.log_weight += log_share;
        }
        std::ranges::move(next, own.begin());
    });
}

} // namespace muster
