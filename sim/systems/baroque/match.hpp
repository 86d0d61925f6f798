#pragma once

#include "core/baroque/referee.hpp"
#include "sim/systems/baroque/commanders/player.hpp"
#include "sim/systems/common/pair_table.hpp"

namespace muster::baroque {

/// The rules, the ground and both armies of a match-up.
std::unique_ptr<Setup> setup_of(const Matchup& matchup);

class Match final : public muster::Match {
public:
    explicit Match(const Matchup& matchup);

    bool play(BattleId id, Outcome& outcome, const std::atomic<bool>& stop) override;
    Replay replay(BattleId id, const std::atomic<bool>& stop) override;

    /// Lays the table and deploys both sides.
    Battle deployed(BattleId id);
    /// Plays a deployed battle to its end. Gives nothing if it is stopped.
    std::optional<Outcome> play_out(Battle& battle, BattleId id, const std::atomic<bool>& stop,
                                    Observer* observer);

private:
    Matchup matchup_;
    std::unique_ptr<Setup> setup_;
    PerSide<std::unique_ptr<Player>> players_;
    PerUnit<int> line_of_{};
    PairTable table_;
};

} // namespace muster::baroque
