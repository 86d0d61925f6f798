#include "sim/systems/flintloque/commanders/check_odds.hpp"

namespace muster::flintloque {
namespace {

void add_paths(ByDifference& chances, std::array<int, 2> dice, int lead, MeleeRerolls rerolls,
               float chance) {
    const int margin = dice[0] + lead - dice[1];
    const int loser = margin < 0 ? 0 : 1;
    if (margin == 0 || !std::exchange(rerolls[loser], false)) {
        chances[dice[0] - dice[1] + 9] += chance;
        return;
    }
    for (dice[loser] = 1; dice[loser] <= 10; ++dice[loser])
        add_paths(chances, dice, lead, rerolls, chance / 10);
}

} // namespace

ByDifference melee_differences(int lead, MeleeRerolls rerolls) {
    ByDifference chances{};
    if (!rerolls[0] && !rerolls[1]) {
        for (int difference = -9; difference <= 9; ++difference)
            chances[difference + 9] = static_cast<float>(10 - std::abs(difference)) / 100;
        return chances;
    }
    for (int own = 1; own <= 10; ++own) {
        for (int his = 1; his <= 10; ++his) add_paths(chances, {own, his}, lead, rerolls, 0.01F);
    }
    return chances;
}

} // namespace muster::flintloque
