#include "core/flintloque/activation.hpp"
#include "core/flintloque/artillery.hpp"
#include "core/flintloque/command.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/turn.hpp"
#include "sim/systems/flintloque/commanders/deployment.hpp"
#include "sim/systems/flintloque/commanders/goals.hpp"
#include "sim/systems/flintloque/game.hpp"

// The two baselines. Each follows a few fixed rules, and weighs nothing.
namespace muster::flintloque {
namespace {

/// A shot at the nearest enemy that can be hit, among the first few tried.
std::optional<Choice> shot_at_nearest(const Battle& battle, UnitId figure, const Stance& stance,
                                      int tries) {
    const auto& weapons = battle.profile(figure).weapons;
    for (int weapon = 0; weapon < weapons.size(); ++weapon) {
        if (!battle.is_loaded(figure, weapon)) continue;
        if (stance.mode == FireMode::artillery && crew_of(battle, figure, weapon).empty()) continue;
        UnitSet targets = battle.near(battle.enemies_of(figure) - battle.engaged, figure,
                                      weapons[weapon].reach());
        for (int tried = 0; tried < tries && targets.any(); ++tried) {
            const UnitId target = battle.bases.nearest(targets, battle.at(figure)).index;
            const Choice order = Choice::fire(figure, weapon, target);
            if (line_up_shot(battle, order, stance)) return order;
            targets.remove(target);
        }
    }
    return std::nullopt;
}

/// What both scripts do alike: form a line, go first, save the leader, and fight when in contact.
class Script : public Player {
public:
    using Player::Player;

    Deployment deploy(const Battle& battle) final {
        line_ = line_facing_goal(battle, side(), 1, generator());
        return line_;
    }

    Choice choose(const Battle& battle) final {
        switch (battle.decision) {
        case Decision::activate: return activate(battle);
        case Decision::act:
            return battle.engaged.has(battle.activation.figure) ? melee(battle) : act(battle);
        case Decision::go_first:
        case Decision::officers_fortune: return Choice::answer(true);
        case Decision::pass_hits:
            return {.action = Action::pass_hits,
                    .target = first_of(hit_recipients(battle, side()))};
        default: return {};
        }
    }

protected:
    virtual Choice activate(const Battle& battle) const = 0;
    /// For a figure that is not in contact.
    virtual Choice act(const Battle& battle) const = 0;

    /// The leader, then outward along the line.
    UnitId first_of(UnitSet figures) const {
        for (const Placement& place : line_) {
            if (figures.has(place.unit)) return place.unit;
        }
        return nobody;
    }

    static Choice melee(const Battle& battle) {
        const UnitId figure = battle.activation.figure;
        if (!battle.activation.may_fight) return {};
        return Choice::fight(
            battle.bases.nearest(battle.enemies_of(figure), battle.at(figure)).index);
    }

    static std::optional<Choice> shot_on_the_move(const Battle& battle) {
        const Activation& activation = battle.activation;
        if (!activation.may_fire) return std::nullopt;
        const auto shot =
            shot_at_nearest(battle, activation.figure, stance_of(activation, March::none), 1);
        return shot && is_open_action(battle, *shot) ? shot : std::nullopt;
    }

private:
    Deployment line_;
};

/// Closes and fights, firing once on the way in.
class Rush final : public Script {
public:
    using Script::Script;

private:
    Choice activate(const Battle& battle) const override {
        if (battle.phase != Phase::manoeuvre) return {};
        const UnitId figure = first_of(may_activate(battle, side()));
        Choice order = Choice::activate(figure);
        order.charge =
            can_charge(battle, figure) &&
            battle.near(battle.enemies_of(figure), figure, march_allowances(battle, figure)[1])
                .any();
        return order;
    }

    Choice act(const Battle& battle) const override {
        const Activation& activation = battle.activation;
        const UnitId figure = activation.figure;
        if (battle.enemies_of(figure).empty()) return {};
        if (!activation.may_move || activation.morale == Morale::no_advance) {
            return shot_on_the_move(battle).value_or(Choice{});
        }
        const auto [enemy, reach] =
            battle.bases.nearest(battle.enemies_of(figure), battle.at(figure));
        const March march = pace(battle, figure, reach - battle.radius(figure));
        const bool coward = battle.is_leader(figure, Reputation::cowardly);
        return coward ? Choice::move(march, battle.at(enemy)) : Choice::close(march, enemy);
    }

    /// The Double March, unless it falls short and a Quick March brings a loaded gun to bear.
    static March pace(const Battle& battle, UnitId figure, float gap) {
        const Activation& activation = battle.activation;
        const Profile& profile = battle.profile(figure);
        const MarchRates rates = march_rates(battle, figure);
        const bool shoots = activation.may_fire && !profile.weapons.empty() &&
                            battle.is_loaded(figure, 0) && gap > rates[0] &&
                            gap - rates[1] <= profile.weapons[0].columns[0].range;
        return std::max(activation.fastest, shoots ? March::quick : March::double_march);
    }
};

/// Takes the objective or cover, and shoots.
class Hold final : public Script {
public:
    using Script::Script;

private:
    Choice activate(const Battle& battle) const override {
        UnitSet able = may_activate(battle, side());
        if (battle.phase == Phase::aimed_fire || battle.phase == Phase::reload)
            able -= gun_crews(battle);
        for (UnitId figure = first_of(able); figure != nobody; figure = first_of(able)) {
            if (const auto order = order_for(battle, figure)) return *order;
            able.remove(figure);
        }
        return {};
    }

    /// Of the guns that have a target.
    UnitSet gun_crews(const Battle& battle) const {
        UnitSet crews;
        for (const UnitId gunner : ready_gunners(battle, side())) {
            if (const auto shot = shot_at_nearest(battle, gunner, {.mode = FireMode::artillery}, 3))
                crews |= crew_of(battle, gunner, shot->weapon);
        }
        return crews;
    }

    /// Where the figure should go, unless it is there: the objective, or else the nearest cover.
    static std::optional<Point> post_for(const Battle& battle, UnitId figure) {
        const Destination goal = goal_of(battle, figure);
        const Table& table = *battle.table;
        const Point at = battle.at(figure);
        if (goal.kind != Destination::Kind::enemy) {
            const bool there =
                distance(at, goal.area.centre) <= goal.area.radius + battle.radius(figure);
            return there && goal.kind == Destination::Kind::objective
                       ? std::nullopt
                       : std::optional{goal.area.centre};
        }
        const PieceSet shelters = table.giving_cover();
        if (shelters.empty() || table.touching(shelters, battle.bases[figure]).any())
            return std::nullopt;
        const Point edge =
            table[table.bounds().nearest(shelters, at).index].shape.nearest_on_outline(at);
        return edge + direction(edge, at) * (battle.radius(figure) / 2);
    }

    static std::optional<Choice> order_for(const Battle& battle, UnitId figure) {
        if (battle.phase == Phase::aimed_fire || battle.phase == Phase::artillery_fire) {
            return shot_at_nearest(battle, figure, {.mode = fire_mode_of(battle.phase)}, 3);
        }
        if (battle.phase == Phase::reload) {
            int weapon = 0;
            while (!can_reload(battle, figure, weapon)) ++weapon;
            return Choice::reload(figure, weapon);
        }
        const Side own = side_of(figure);
        const bool steady = (battle.undisturbed(own) - must_activate(battle, own)).has(figure);
        const bool can_wait = (battle.marksmen | battle.unloaded | battle.gunners).has(figure);
        if (steady && can_wait && !post_for(battle, figure)) return std::nullopt;
        return Choice::activate(figure);
    }

    Choice act(const Battle& battle) const override {
        const Activation& activation = battle.activation;
        const UnitId figure = activation.figure;
        const std::optional<Point> post =
            activation.may_move ? post_for(battle, figure) : std::nullopt;
        if (!post) return shot_on_the_move(battle).value_or(Choice{});

        const bool near =
            distance(battle.at(figure), *post) < 1.5F * march_allowances(battle, figure)[1];
        Choice order = Choice::move(
            std::max(activation.fastest, near ? March::quick : March::double_march), *post);
        if (goal_of(battle, figure).kind == Destination::Kind::exit) order.action = Action::leave;
        return order;
    }
};

} // namespace

std::unique_ptr<Player> script_player(const PlayerConfig& config, Method method) {
    if (method == Method::rush) return std::make_unique<Rush>(config);
    if (method == Method::hold) return std::make_unique<Hold>(config);
    return random_player(config);
}

} // namespace muster::flintloque
