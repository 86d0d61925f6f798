#include "sim/systems/common/dice_enumerator.hpp"

#include "scenarios/reader/document/problems.hpp"

#include <algorithm>
#include <map>

namespace muster {
namespace {

double binomial_chance(int successes, int trials, double each) {
    double chance = 1;
    for (int done = 0; done < successes; ++done) chance *= each * (trials - done) / (done + 1);
    for (int done = successes; done < trials; ++done) chance *= 1 - each;
    return chance;
}

} // namespace

void refuse_large_attack(int most, const std::string& what) {
    throw over_limit({}, "with its triggers, this attack has too many outcomes for exact odds, "
                         "which follow at most " +
                             std::to_string(most) + " " + what + ". Give fewer attackers");
}

void DiceEnumerator::group_faces(int faces, const std::function<int(int face)>& kind_of) {
    std::map<int, Group> kinds;
    for (int face = 1; face <= faces; ++face)
        ++kinds.try_emplace(kind_of(face), Group{face, 0}).first->second.size;
    grouped_faces_ = faces;
    groups_.clear();
    for (const auto& [kind, group] : kinds) groups_.push_back(group);
}

void DiceEnumerator::for_each_path(const std::function<void(Dice&)>& play) {
    Dice dice{*this};
    path_.clear();
    do {
        if (most_paths_ && ++paths_ > *most_paths_)
            refuse_large_attack(*most_paths_, "ways for the dice to fall");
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
    if (faces != grouped_faces_) return 1 + fork(faces);
    const Group& group = groups_[fork(static_cast<int>(groups_.size()))];
    chance_ *= group.size;
    return group.face;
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
