#include "sim/lists/pricing/annealing.hpp"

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
    const int form = generator_.pick(goal_.favoured);
    const auto most = static_cast<int>(std::clamp<double>(
        budget_.points / space_.cost(form, budget_), space_.sizes().fewest, space_.sizes().most));
    // Some goals are met only by a list that leaves points unspent.
    const int size = generator_.one_in(2) ? most : generator_.between(space_.sizes().fewest, most);
    List list{goal_.faction, {{form, size}}};
    list.replace(form, space_.forms().toggled(form, UnitForms::plain_leader), 1);
    return space_.nearest(list, size, form, budget_.costs).value_or(list);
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

} // namespace muster
