#pragma once

#include "core/flintloque/profile.hpp"
#include "core/geometry.hpp"

namespace muster::flintloque {

enum class Action : std::uint8_t {
    decline,    ///< no; pass; end the activation
    accept,     ///< yes, to a decision that needs nothing more
    activate,   ///< `figure` manoeuvres
    coordinate, ///< a Coordinated Activation in place of this go
    move,       ///< toward `goal`, as far as the rules allow
    close,      ///< into contact with `target`, or as near as the rules allow
    leave,      ///< toward `goal`, and off the table if that reaches an edge that it may leave by
    fire,       ///< `figure` at `target`: in its manoeuvre, aimed, or interrupting
    fight,      ///< initiate melee with `target`
    rally,
    reload,    ///< `figure`'s `weapon`
    pass_hits, ///< to `target`
    use,       ///< the special `subject` in place of an attack, on `target` if it takes one unit
    take,      ///< the objective `subject`, in place of an attack
};

/// A commander's answer to the pending decision.
struct Choice {
    Action action = Action::decline;
    /// For a move, its rate. For a shot before moving, the rate declared for afterwards.
    March march = March::none;
    bool direct_orders = false;
    bool charge = false;
    bool at_rider = false; ///< an aimed shot at a mounted figure spares the mount
    UnitId figure = nobody;
    UnitId target = nobody;
    int weapon = 0;
    Point goal{};
    int subject = 0;

    bool operator==(const Choice&) const = default;

    static constexpr Choice answer(bool yes) {
        return {.action = yes ? Action::accept : Action::decline};
    }
    static constexpr Choice activate(UnitId figure) {
        return {.action = Action::activate, .figure = figure};
    }
    static constexpr Choice move(March march, Point goal) {
        return {.action = Action::move, .march = march, .goal = goal};
    }
    static constexpr Choice close(March march, UnitId target) {
        return {.action = Action::close, .march = march, .target = target};
    }
    static constexpr Choice fire(UnitId figure, int weapon, UnitId target) {
        return {.action = Action::fire, .figure = figure, .target = target, .weapon = weapon};
    }
    static constexpr Choice fight(UnitId target) {
        return {.action = Action::fight, .target = target};
    }
    static constexpr Choice use(int special, UnitId target) {
        return {.action = Action::use, .target = target, .subject = special};
    }
    static constexpr Choice take(int objective) {
        return {.action = Action::take, .subject = objective};
    }
    static constexpr Choice reload(UnitId figure, int weapon) {
        return {.action = Action::reload, .figure = figure, .weapon = weapon};
    }
};

} // namespace muster::flintloque
