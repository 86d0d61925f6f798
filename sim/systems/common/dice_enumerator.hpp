#pragma once

#include "core/dice.hpp"

#include <functional>
#include <vector>

namespace muster {

/// Takes every path through the dice in turn. A pool goes by the counts of its telling faces.
class DiceEnumerator final : public FaceSource {
public:
    /// Calls `play` once for each path. It must start from the same state each time, and may ask
    /// for `chance()` once it has rolled its last die.
    void for_each_path(const std::function<void(Dice&)>& play);
    /// Of the dice rolled so far on this path.
    double chance() const { return chance_; }

    int face(int faces) override;
    void pool(std::span<int> dice, int faces, int lowest_counted) override;

private:
    struct Fork {
        int taken;
        int ways;
    };

    /// Which of so many ways this path takes here, from 0.
    int fork(int ways);

    std::vector<Fork> path_;
    std::size_t depth_ = 0;
    double chance_ = 1;
};

} // namespace muster
