#include "sim/lists/pricing/annealing.hpp"

#include "sim/lists/list_draw.hpp"

namespace muster {
namespace {

constexpr double hottest = 0.06;
constexpr double coldest = 0.002;
/// The strength that a list is taken to lose for each unit by which it is not legal.
constexpr double fault_penalty = 1.5;

} // namespace

double Annealing::merit(const List& list) const {
    return model_.strength(list) - fault_penalty * faults(list);
}

List Annealing::random_list() {
    return ListDraw{space_, goal_.favoured, budget_.costs}.list(goal_.faction, budget_.points,
                                                                generator_);
}

void Annealing::fit(List& list, std::optional<int> spared) {
    moves_.trim(list, spared);
    for (int tries = generator_.below(4); tries > 0; --tries) {
        if (generator_.one_in(3)) {
            moves_.upgrade(list);
        } else {
            moves_.top_up(list);
        }
    }
}

void Annealing::step(List& list, double& value, double temperature) {
    next_ = list;
    fit(next_, moves_.change(next_));
    if (next_.lines.empty()) return;
    const double next_value = merit(next_);
    if (next_value < value && generator_.fraction() >= std::exp((next_value - value) / temperature))
        return;
    std::swap(list, next_);
    value = next_value;
}

std::optional<List> Annealing::improve(List list, int steps) {
    moves_.trim(list);
    if (list.lines.empty()) return std::nullopt;
    std::optional<List> best;
    double best_value = -HUGE_VAL;
    double value = merit(list);
    const double cooling = std::pow(coldest / hottest, 1.0 / steps);
    double temperature = hottest;
    for (int taken = 0; taken <= steps; ++taken, temperature *= cooling) {
        if (taken > 0) step(list, value, temperature);
        if (value <= best_value || !is_legal(list)) continue;
        best = list;
        best_value = value;
    }
    return best;
}

std::optional<List> Annealing::wander(List list, int steps, double temperature) {
    constexpr int most_steps_to_mend = 200;
    fit(list);
    if (list.lines.empty()) return std::nullopt;
    double value = merit(list);
    for (int taken = 0; taken < steps; ++taken) step(list, value, temperature);
    for (int taken = 0; taken < most_steps_to_mend && !is_legal(list); ++taken)
        step(list, value, temperature);
    return is_legal(list) ? std::optional{list} : std::nullopt;
}

} // namespace muster
