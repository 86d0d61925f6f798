#include "sim/systems/common/dice_enumerator.hpp"

#include <algorithm>

namespace muster {
namespace {

double binomial_chance(int successes, int trials, double each) {
    double chance = 1;
    for (int done = 0; done < successes; ++done) chance *= each * (trials - done) / (done + 1);
    for (int done = successes; done < trials; ++done) chance *= 1 - each;
    return chance;
}

} // namespace

void DiceEnumerator::for_each_path(const std::function<void(Dice&)>& play) {
    Dice dice{*this};
    path_.clear();
    do {
        depth_ = 0;
        chance_ = 1;
        play(dice);
        while (!path_.empty() && ++path_.back().taken == path_.back().ways) path_.pop_back();
    } while (!path_.empty());
}

int DiceEnumerator::fork(int ways) {
    if (depth_ == path_.size()) path_.push_back({0, ways});
    return path_[depth_++].taken;
}

int DiceEnumerator::face(int faces) {
    chance_ /= faces;
    return 1 + fork(faces);
}

void DiceEnumerator::pool(std::span<int> dice, int faces, int lowest_counted) {
    for (int top = faces; top >= std::max(lowest_counted, 2); --top) {
        const int left = static_cast<int>(dice.size());
        const int showing = fork(left + 1);
        chance_ *= binomial_chance(showing, left, 1.0 / top);
        std::ranges::fill(dice.first(showing), top);
        dice = dice.subspan(showing);
    }
    std::ranges::fill(dice, 1);
}

} // namespace muster
