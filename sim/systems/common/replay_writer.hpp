#pragma once

#include "core/referee.hpp"
#include "sim/systems/common/phrases.hpp"

namespace muster {

/// Writes each event of a battle into a replay, with the units that look different after it.
template <typename Game>
class ReplayWriter final : public BasicObserver<typename Game::Battle, typename Game::Event> {
    using Battle = typename Game::Battle;

public:
    ReplayWriter(const Matchup& matchup, const Battle& deployed) : matchup_(matchup) {
        replay_.table = *deployed.table;
        const PerUnit<int> lines = matchup.lines_of_units();
        for (const UnitView& view : Game::views_of(deployed)) {
            const Side side = side_of(view.id);
            const UnitId leader = units_where(*matchup.armies[side], side, &Line::leader).first();
            replay_.units.push_back({unit_tag(view.id) + " " + matchup.line_of(view.id).unit.name,
                                     lines[view.id], view.id == leader, view});
            shown_[view.id] = view;
        }
    }

    void see(const Battle& battle, const typename Game::Event& event) override {
        ReplayEvent told = Game::describe(matchup_, battle, event);
        if (told.type.empty()) return;
        replay_.events.push_back(std::move(told));
        see_effect(battle);
    }

    void see_effect(const Battle& battle) override {
        for (const UnitView& view : Game::views_of(battle)) {
            if (view != shown_[view.id]) replay_.events.back().changes.push_back(view);
            shown_[view.id] = view;
        }
    }

    Replay finish(const std::optional<Outcome>& outcome) {
        replay_.outcome = outcome;
        return std::move(replay_);
    }

private:
    const Matchup& matchup_;
    Replay replay_;
    PerUnit<UnitView> shown_;
};

} // namespace muster
