#pragma once

#include "core/dice.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace muster {

[[noreturn]] void refuse_large_attack(int most, const std::string& what);

/// Takes every path through the dice in turn. A pool goes by the counts of its telling faces.
class DiceEnumerator final : public FaceSource {
public:
    /// It throws `InputError` once it has taken more than `most_paths`, in all its calls.
    explicit DiceEnumerator(std::optional<int> most_paths = {}) : most_paths_(most_paths) {}
    bool is_limited() const { return most_paths_.has_value(); }

    /// From now on, one face of such a die stands for all that have the same `kind_of`.
    void group_faces(int faces, const std::function<int(int face)>& kind_of);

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

    struct Group {
        int face;
        int size;
    };

    /// Which of so many ways this path takes here, from 0.
    int fork(int ways);

    std::optional<int> most_paths_;
    int paths_ = 0;
    int grouped_faces_ = 0;
    std::vector<Group> groups_;
    std::vector<Fork> path_;
    std::size_t depth_ = 0;
    double chance_ = 1;
};

} // namespace muster
