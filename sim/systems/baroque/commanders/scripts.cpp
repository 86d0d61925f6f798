#include "core/baroque/firing.hpp"
#include "core/baroque/triggers.hpp"
#include "core/baroque/turn.hpp"
#include "core/baroque/victory.hpp"
#include "sim/systems/baroque/commanders/steering.hpp"
#include "sim/systems/baroque/game.hpp"
#include "sim/systems/common/random_orders.hpp"

// Simple commanders, which the others are measured against.
namespace muster::baroque {
namespace {

/// Gives each waiting unit an order in turn.
class Script : public Player {
public:
    using Player::Player;

    Choice choose(const Battle& battle) final {
        if (battle.decision == Decision::pursue) return Choice::pursuit(pursues());
        if (battle.decision == Decision::fire) return attack(battle);
        const UnitId unit = battle.first_of(side(), battle.waiting);
        if (unit == nobody || battle.enemies_of(unit).empty()) return {};
        const Choice order = order_for(battle, unit);
        return is_legal(battle, order) ? order : Choice{Action::stand, unit};
    }

private:
    virtual bool pursues() = 0;
    /// What the firer does with its attack. Declining has it fire as usual.
    virtual Choice attack(const Battle& /*battle*/) { return {}; }
    virtual Choice order_for(const Battle& battle, UnitId unit) = 0;
};

Circles::Nearest nearest_enemy(const Battle& battle, UnitId unit) {
    return battle.bounds.nearest(battle.enemies_of(unit), battle.base(unit).front());
}

/// Marches at the nearest enemy, and charges whenever it may.
class Rush final : public Script {
public:
    using Script::Script;

private:
    bool pursues() override { return true; }

    Choice order_for(const Battle& battle, UnitId unit) override {
        std::optional<ChargeOrder> shortest;
        for (const UnitId enemy : within_charge(battle, unit)) {
            const std::optional<ChargeOrder> found = find_charge(battle, unit, enemy);
            if (found && (!shortest || found->charge.move.length < shortest->charge.move.length)) {
                shortest = found;
            }
        }
        if (shortest) return Choice::charge(unit, shortest->charge.target, shortest->wheel);
        if (battle.profile(unit).fires_only_at_rest() && line_up_shot(battle, unit)) {
            return {Action::stand, unit};
        }
        const Point goal = battle.base(nearest_enemy(battle, unit).index).centre;
        return turn_toward(battle, unit, goal, 25).value_or(Choice{Action::advance, unit});
    }
};

/// Holds its ground, rallies, and turns to face the enemy.
class Hold final : public Script {
public:
    using Script::Script;

private:
    bool pursues() override { return false; }

    Choice order_for(const Battle& battle, UnitId unit) override {
        constexpr float alarm = 20; // U
        const Choice stand{Action::stand, unit};
        if (battle.disordered.has(unit)) return {Action::rally, unit};
        const auto [enemy, gap] = nearest_enemy(battle, unit);
        if (gap > alarm || line_up_shot(battle, unit)) return stand;
        return turn_toward(battle, unit, battle.base(enemy).centre, 25).value_or(stand);
    }
};

/// Chooses among legal orders at random.
class Random final : public Script {
public:
    using Script::Script;

private:
    bool pursues() override { return generator().one_in(2); }

    Choice attack(const Battle& battle) override {
        const Choice usual{generator().one_in(3) ? Action::hold_fire : Action::decline};
        return any_use_of_attack<Choice>(battle, battle.firer, generator()).value_or(usual);
    }

    Choice order_for(const Battle& battle, UnitId unit) override {
        constexpr int tries = 8;
        const Choice leave{Action::leave, unit};
        if (battle.mission().has_goals() && is_legal(battle, leave) && generator().one_in(2))
            return leave;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Choice order = any_order(battle, unit);
            if (is_legal(battle, order)) return order;
        }
        return {Action::stand, unit};
    }

    Choice any_order(const Battle& battle, UnitId unit) {
        constexpr std::array actions{Action::stand,   Action::rally,        Action::advance,
                                     Action::advance, Action::advance,      Action::charge,
                                     Action::charge,  Action::left,         Action::right,
                                     Action::rear,    Action::oblique_left, Action::oblique_right,
                                     Action::retreat, Action::about_face};
        Choice order{generator().pick(actions), unit};
        if (generator().one_in(3)) order.wheel = generator().between(-45, 45);
        if (generator().one_in(3))
            order.length = generator().one_in(2) ? 0 : generator().between(0.0F, 10.0F);
        order.target = nearest_enemy(battle, unit).index;
        return order;
    }
};

} // namespace

std::unique_ptr<Player> script_player(const PlayerConfig& config, Method method) {
    if (method == Method::rush) return std::make_unique<Rush>(config);
    if (method == Method::hold) return std::make_unique<Hold>(config);
    return std::make_unique<Random>(config);
}

} // namespace muster::baroque
