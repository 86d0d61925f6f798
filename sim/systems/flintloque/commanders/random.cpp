#include "core/flintloque/command.hpp"
#include "core/flintloque/triggers.hpp"
#include "core/flintloque/turn.hpp"
#include "core/flintloque/victory.hpp"
#include "sim/systems/common/random_orders.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {
namespace {

/// Chooses among legal orders at random.
class Random final : public Player {
public:
    using Player::Player;

    Deployment deploy(const Battle& battle) override {
        Deployment deployment;
        for (const UnitId figure : battle.section(side()).figures) {
            // The rules take a figure to the nearest place at which it may deploy.
            const Zones& zones = battle.reserves.has(figure) ? battle.reserve_plan(side()).zones
                                                             : battle.zones(side());
            const bool free = zones.size() > 1 || infiltration_of(battle, figure) > 0;
            deployment.push_back(
                {figure, anywhere_in(free ? battle.table->area() : battle.zone(side()))});
        }
        return deployment;
    }

    Choice choose(const Battle& battle) override {
        while (true) {
            const Choice choice = any_answer(battle);
            if (is_legal(battle, choice)) return choice;
        }
    }

private:
    Point anywhere_in(const Box& box) {
        const float x = generator().between(box.low.x, box.high.x);
        const float y = generator().between(box.low.y, box.high.y);
        return {x, y};
    }

    UnitId any_of(UnitSet figures) {
        return figures.empty() ? nobody : figures.nth(generator().below(figures.size()));
    }

    Choice any_shot(const Battle& battle, UnitId firer, UnitId target) {
        const int weapons = std::max(battle.profile(firer).weapons.size(), 1);
        Choice shot = Choice::fire(firer, generator().below(weapons), target);
        shot.at_rider = generator().one_in(2);
        return shot;
    }

    Choice any_activation(const Battle& battle) {
        if (generator().one_in(8)) return {};
        if (generator().one_in(40)) return {.action = Action::coordinate};
        const UnitId figure = any_of(may_activate(battle, side()));
        Choice order = Choice::activate(figure);
        if (battle.phase == Phase::manoeuvre) order.charge = generator().one_in(8);
        if (battle.phase == Phase::reload)
            order = Choice::reload(figure, generator().below(max_weapons));
        if (battle.phase == Phase::aimed_fire || battle.phase == Phase::artillery_fire) {
            order = any_shot(battle, figure, any_of(battle.enemies_of(figure)));
        }
        order.direct_orders = generator().one_in(30);
        return order;
    }

    Choice any_action(const Battle& battle) {
        constexpr std::array actions{Action::decline, Action::move,  Action::move, Action::close,
                                     Action::leave,   Action::fire,  Action::fire, Action::fire,
                                     Action::fight,   Action::fight, Action::rally};
        const UnitId figure = battle.activation.figure;
        if (const std::optional<Choice> instead =
                any_use_of_attack<Choice>(battle, figure, generator()))
            return *instead;
        const UnitSet touching = battle.enemies_touching(figure);
        const UnitId target = any_of(touching.any() ? touching : battle.enemies_of(figure));
        Choice order = any_shot(battle, figure, target);
        order.action = generator().pick(actions);
        order.march = static_cast<March>(generator().between(0, static_cast<int>(March::none)));
        order.goal = anywhere_in(battle.table->area().shrunk(-10));
        return order;
    }

    Choice any_answer(const Battle& battle) {
        const Activation& activation = battle.activation;
        switch (battle.decision) {
        case Decision::activate: return any_activation(battle);
        case Decision::act: return any_action(battle);
        case Decision::interrupt_fire:
            if (generator().one_in(2)) return {};
            return any_shot(battle, any_of(activation.interrupters), activation.figure);
        case Decision::pass_hits:
            if (generator().one_in(2)) return {};
            return {.action = Action::pass_hits, .target = any_of(hit_recipients(battle, side()))};
        default: return Choice::answer(generator().one_in(2));
        }
    }
};

} // namespace

std::unique_ptr<Player> random_player(const PlayerConfig& config) {
    return std::make_unique<Random>(config);
}

} // namespace muster::flintloque
