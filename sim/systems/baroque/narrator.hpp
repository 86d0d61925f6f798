#pragma once

#include "core/baroque/events.hpp"
#include "sim/interface/system.hpp"

namespace muster::baroque {

/// Turns what the rules tell an observer into a replay.
class Narrator final : public Observer {
public:
    Narrator(const Matchup& matchup, const Battle& deployed);

    void see(const Battle& battle, const Event& event) override;
    Replay finish(const std::optional<Outcome>& outcome) { return writer_.finish(outcome); }

private:
    const Matchup& matchup_;
    ReplayWriter writer_;
};

} // namespace muster::baroque
