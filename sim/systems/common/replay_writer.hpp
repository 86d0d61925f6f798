#pragma once

#include "core/referee.hpp"
#include "scenarios/reader/schema/printed_names.hpp"
#include "sim/systems/common/phrases.hpp"

namespace muster {

/// Writes each event of a battle into a replay, with the units that look different after it.
template <typename Game>
class ReplayWriter final : public BasicObserver<typename Game::Battle, typename Game::Event> {
    using Battle = typename Game::Battle;

public:
    ReplayWriter(const Matchup& matchup, const Battle& deployed) : matchup_(matchup) {
        replay_.seats = deployed.seats;
        replay_.table = *deployed.table;
        const PerUnit<int> lines = matchup.lines_of_units();
        for (const UnitView& view : views_of(deployed)) {
            const Side side = side_of(view.id);
            const UnitId leader = units_where(*matchup.armies[side], side, &Line::leader).first();
            const Line& line = matchup.line_of(view.id);
            replay_.units.push_back(
                {unit_tag(view.id) + " " + line.unit.name,
                 unit_tag(view.id) + " " + printed_line(*matchup.catalogue, line.unit),
                 lines[view.id], view.id == leader, line.free, view});
            shown_[view.id] = view;
        }
    }

    void see(const Battle& battle, const typename Game::Event& event) override {
        ReplayEvent told = Game::describe(matchup_, battle, event);
        if (told.type.empty()) return;
        told.consequence |= battle.trigger_depth > 0;
        replay_.events.push_back(std::move(told));
        see_effect(battle);
    }

    void see_effect(const Battle& battle) override {
        for (const UnitView& view : views_of(battle)) {
            if (view != shown_[view.id]) replay_.events.back().changes.push_back(view);
            shown_[view.id] = view;
        }
    }

    Replay finish(const std::optional<Outcome>& outcome) {
        replay_.outcome = outcome;
        return std::move(replay_);
    }

private:
    /// The system's own, with what specials and goals do to a unit in every system.
    std::vector<UnitView> views_of(const Battle& battle) const {
        std::vector<UnitView> views = Game::views_of(matchup_, battle);
        for (UnitView& view : views) {
            view.exited = battle.exited.has(view.id);
            view.hidden = view.on_table && exposure_of(battle, view.id) < far_away;
            for (const int place : battle.specials().states()) {
                if (battle.given[place].has(view.id))
                    view.states.emplace_back(battle.specials()[place].name);
            }
            for (const int objective : battle.shifted) {
                if (carrier_of(battle, objective) == view.id) view.carries = objective;
            }
            Names marks =
                transformed(view.states, std::bind_front(special_in_print, std::cref(matchup_)));
            if (!view.status.empty()) marks.insert(marks.begin(), view.status);
            if (view.hidden) marks.emplace_back("hidden");
            if (view.carries)
                marks.push_back("carries " + matchup_.scenario->objective_names[*view.carries]);
            view.status = joined(marks, ", ");
        }
        return views;
    }

    const Matchup& matchup_;
    Replay replay_;
    PerUnit<UnitView> shown_;
};

} // namespace muster
