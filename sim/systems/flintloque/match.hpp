#pragma once

#include "core/flintloque/referee.hpp"
#include "sim/systems/common/pair_table.hpp"
#include "sim/systems/flintloque/commanders/player.hpp"

namespace muster::flintloque {

/// The rules, the ground and both sections of a match-up.
std::unique_ptr<Setup> setup_of(const Matchup& matchup);

class Match final : public muster::Match {
public:
    explicit Match(const Matchup& matchup);

    bool play(BattleId id, Outcome& outcome, const std::atomic<bool>& stop) override;
    Replay replay(BattleId id, const std::atomic<bool>& stop) override;

    /// Lays the table and deploys both sides.
    Battle deployed(BattleId id);
    /// Plays a deployed battle to its end, unless it is stopped.
    bool play_out(Battle& battle, BattleId id, Outcome& outcome, const std::atomic<bool>& stop,
                  Observer* observer);

private:
    void sum_up(const Battle& battle, Outcome& outcome) const;

    Matchup matchup_;
    std::unique_ptr<Setup> setup_;
    PerSide<std::unique_ptr<Player>> players_;
    PerUnit<int> line_of_{};
    PairTable table_;
    BattleStats stats_{};
};

} // namespace muster::flintloque
