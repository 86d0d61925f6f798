#pragma once

#include "sim/systems/flintloque/commanders/plans.hpp"
#include "sim/systems/flintloque/commanders/player.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"

namespace muster::flintloque {

class Weigher;

/// Has the last word on a figure's plan, in place of its worth.
class Adviser {
public:
    virtual ~Adviser() = default;
    virtual Plan advise(const Battle& battle, const Weigher& weigher,
                        const Situation& situation) = 0;
};

/// The mind of a commander who chooses by expected result. A copy can play on from any decision.
class Weigher {
public:
    Weigher(Side side, const Outlook& outlook) : side_(side), outlook_(outlook) {}

    void begin_battle();
    Choice choose(const Battle& battle, Adviser* adviser = nullptr);

    /// Makes this the figure's plan, when it is the figure that `choose` was about to plan for.
    void adopt(const Battle& battle, const Situation& situation, const Plan& plan);

    /// The same mind, for the other side of the table.
    Weigher opposite() const { return {other(side_), outlook_}; }
    Outlook& outlook() { return outlook_; }

private:
    void plan(const Battle& battle, UnitId figure, const Freedom& freedom, Adviser* adviser);
    UnitId most_urgent(const Battle& battle, UnitSet figures) const;
    UnitSet disturbed_while_waiting(const Battle& battle) const;
    Choice order_to_activate(const Battle& battle, UnitId figure);
    Choice manoeuvre(const Battle& battle, Adviser* adviser);
    BestAttack choose_shot(const Battle& battle, UnitId figure, const Stance& stance);
    Choice aimed_fire(const Battle& battle);
    Choice act(const Battle& battle, Adviser* adviser);
    Choice follow_plan(const Battle& battle);
    Choice interrupt(const Battle& battle);

    Side side_;
    Outlook outlook_;
    int turn_ = 0;
    UnitSet waiting_; ///< for a later sub-phase of this turn
    UnitSet holding_fire_;
    UnitSet waited_in_trouble_; ///< those that were already hit or in contact when they chose to
    PerUnit<float> urgency_{};  ///< the lowest acts first
    PerUnit<float> room_when_waiting_{};
    UnitId planned_ = nobody;
    UnitId replanned_ = nobody; ///< after its checks
    Plan plan_;
};

/// A weighing commander's standing knowledge, which his `Weigher` and its copies refer to.
class WeighingPlayer : public Player {
public:
    WeighingPlayer(const Setup& setup, Side side, const Weights& weights);
    WeighingPlayer(const WeighingPlayer&) = delete;
    WeighingPlayer& operator=(const WeighingPlayer&) = delete;

    Deployment deploy(const Battle& battle, Generator chance) override;
    Choice choose(const Battle& battle) override { return weigher_.choose(battle); }

protected:
    Weigher& weigher() { return weigher_; }
    Side side() const { return side_; }

private:
    Side side_;
    Weights weights_;
    Appraisal appraisal_;
    Sketch sketch_;
    Weigher weigher_;
};

} // namespace muster::flintloque
