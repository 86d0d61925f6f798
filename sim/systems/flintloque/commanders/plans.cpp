#include "sim/systems/flintloque/commanders/plans.hpp"

#include "core/flintloque/activation.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/movement.hpp"
#include "sim/systems/flintloque/commanders/places.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"

namespace muster::flintloque {
namespace {

Attack melee_in_reach(const Battle& battle, const Outlook& outlook, UnitId figure,
                      const Freedom& freedom, const MarchRates& allowances) {
    if (!freedom.may_fight) return {};
    UnitSet targets = battle.enemies_touching(figure);
    if (targets.empty() && freedom.may_move && freedom.may_advance && freedom.two_actions) {
        const float reach = allowances[static_cast<int>(freedom.fastest)];
        targets = battle.near(battle.enemies_of(figure), figure, reach);
    }
    return targets.empty() ? Attack{}
                           : best_melee(battle, outlook, figure, targets, freedom.charging);
}

/// Turns a survey of places into plans.
class Planner {
public:
    Planner(const Battle& battle, const Outlook& outlook, UnitId figure, const Freedom& freedom)
        : battle_(battle), outlook_(outlook), weights_(outlook.weights()), figure_(figure),
          freedom_(freedom), allowances_(march_allowances(battle, figure)),
          melee_(melee_in_reach(battle, outlook, figure, freedom, allowances_)),
          itinerary_(
              places_for(battle, outlook, figure, freedom, allowances_, melee_.order.target)),
          ground_(worth_of_ground(battle, outlook, figure, itinerary_)),
          engaged_(battle.engaged.has(figure)), armed_(outlook.armed().has(figure)) {
        const bool last_turn = turns_left(battle) == 0;
        caution_ = weights_.caution * (last_turn ? weights_.last_turn_caution : 1);
        loaded_prospect_ = last_turn ? 0 : weights_.prospect;
        empty_prospect_ = turns_left(battle) < 2 ? 0 : weights_.prospect_unloaded;
    }

    Plans plans() {
        constexpr int most_second_thoughts = 3;
        Plans plans;
        UnitSet unseen;
        for (int thought = 0;; ++thought) {
            survey_ = survey(battle_, outlook_, figure_, itinerary_.places, unseen);
            list(plans);
            drop_melee_out_of_reach(plans);
            const Plan& best = best_of(plans);
            const UnitId target = best.attack.target;
            const bool from_here =
                best.kind == Plan::Kind::wait || best.kind == Plan::Kind::fire_then_move;
            if (!from_here || target == nobody || thought == most_second_thoughts) return plans;
            if (line_up_shot(battle_, best.attack, {.mode = FireMode::aimed})) return plans;
            unseen.add(target);
        }
    }

private:
    /// The worth of ending the turn at a place, with or without a shot in hand.
    float standing(int lane, bool loaded) const {
        return ground_[lane] - caution_ * survey_.danger[lane] +
               (loaded ? loaded_prospect_ : empty_prospect_) * survey_.prospect[lane];
    }

    float standing_in_contact(int lane) const {
        return ground_[lane] - caution_ * weights_.contact_shelter * survey_.danger[lane] +
               weights_.contact;
    }

    Choice shot(std::int32_t code) const {
        return Choice::fire(figure_, code % max_weapons, code / max_weapons);
    }

    Plan waiting() const {
        if (engaged_) return {Plan::Kind::wait, standing_in_contact(own_place)};
        Plan plan{Plan::Kind::wait, standing(own_place, armed_)};
        if (!freedom_.may_wait || battle_.hit.has(figure_)) return plan;
        const float undisturbed = 1 / (1 + weights_.interruption * survey_.chance_of_being_hit);
        if (battle_.unloaded.has(figure_) && turns_left(battle_) > 0) {
            plan.worth = standing(own_place, true) + weights_.reload * undisturbed;
        }
        if (survey_.aimed.worth[own_place] > 0 && battle_.marksmen.has(figure_)) {
            const float worth = standing(own_place, false) +
                                weights_.patience * undisturbed * survey_.aimed.worth[own_place];
            if (worth > plan.worth)
                plan = {Plan::Kind::wait, worth, 0, {}, shot(survey_.aimed.code[own_place])};
        }
        return plan;
    }

    Plan moving(int lane) const {
        const Choice& move = itinerary_.moves[lane];
        Plan plan{Plan::Kind::move_then_fire, standing(lane, armed_), 0, move};
        if (freedom_.may_fire && freedom_.two_actions) {
            const float before = survey_.before_moving.worth[lane];
            const float after = survey_.after_moving.worth[lane] * weights_.shot_after_move;
            const float worth = standing(lane, false) + std::max(before, after);
            if (std::max(before, after) > 0 && worth > plan.worth) {
                const BestShots& shots =
                    before >= after ? survey_.before_moving : survey_.after_moving;
                const auto kind =
                    before >= after ? Plan::Kind::fire_then_move : Plan::Kind::move_then_fire;
                plan = {kind, worth, 0, move, shot(shots.code[lane])};
                plan.attack.march = move.march;
            }
        }
        const bool gathers_speed = battle_.mounted.has(figure_) && battle_.profile(figure_).charges;
        plan.worth += (gathers_speed ? weights_.momentum : 0) - weights_.inertia;
        return plan;
    }

    void list(Plans& plans) const {
        plans.clear();
        const bool must_move =
            freedom_.may_move && freedom_.may_advance && must_advance(battle_, figure_);
        plans.push_back(waiting());
        if (must_move) plans.back().worth -= 1000;
        if (const float worth = survey_.after_moving.worth[own_place];
            freedom_.may_fire && worth > 0) {
            Plan plan{Plan::Kind::fire_then_move,
                      standing(own_place, false) + worth,
                      0,
                      {},
                      shot(survey_.after_moving.code[own_place])};
            if (must_move) plan.attack.march = March::half_step;
            plans.push_back(plan);
        }
        for (int lane = 1; lane < place_count; ++lane) {
            const Action action = itinerary_.moves[lane].action;
            if (action == Action::move || action == Action::leave) plans.push_back(moving(lane));
        }
        const Choice& closing = itinerary_.moves[melee_place];
        if (melee_.order.target != nobody && (engaged_ || closing.action == Action::close)) {
            const float worth =
                standing_in_contact(engaged_ ? own_place : melee_place) + melee_.worth;
            plans.push_back(
                {Plan::Kind::fight, worth, melee_.worth_of_orders, closing, melee_.order});
        }
    }

    /// Terrain and other bases may keep the figure from a melee that looked near enough.
    void drop_melee_out_of_reach(Plans& plans) {
        if (engaged_ || best_of(plans).kind != Plan::Kind::fight) return;
        const float allowance = allowances_[static_cast<int>(freedom_.fastest)];
        const Point end = travel_to_contact(battle_, figure_, melee_.order.target, allowance).end();
        if (gap_to_nearest_enemy(battle_, figure_, end) <= contact_gap) return;
        plans.pop_back();
        melee_ = {};
    }

    const Battle& battle_;
    const Outlook& outlook_;
    const Weights& weights_;
    UnitId figure_;
    const Freedom& freedom_;
    MarchRates allowances_;
    Attack melee_;
    Itinerary itinerary_;
    Lanes<float> ground_;
    Survey survey_;
    bool engaged_;
    bool armed_;
    float caution_;
    float loaded_prospect_;
    float empty_prospect_;
};

} // namespace

Freedom Freedom::before_checks(const Battle& battle, UnitId figure) {
    Freedom freedom;
    freedom.charging = can_charge(battle, figure);
    freedom.may_fight = !battle.is_leader(figure, Reputation::cowardly);
    if (const UnitSet touching = battle.enemies_touching(figure); touching.any()) {
        freedom.may_fire = freedom.two_actions = false;
        freedom.may_move = (touching - battle.activated).empty() &&
                           touching.size() < battle.rules().pinned_by_enemies;
        freedom.fastest = March::slow;
    }
    return freedom;
}

Freedom Freedom::of_acting_figure(const Battle& battle) {
    const Activation& activation = battle.activation;
    return {.may_wait = false,
            .may_move = activation.may_move,
            .may_fire = activation.may_fire,
            .may_fight = activation.may_fight,
            .may_advance = activation.morale == Morale::act_freely,
            .two_actions = activation.actions_left > 1,
            .charging = activation.charging,
            .fastest = activation.fastest};
}

Plans plans_for(const Battle& battle, const Outlook& outlook, UnitId figure,
                const Freedom& freedom) {
    if (battle.enemies_of(figure).empty()) return {Plan{}};
    return Planner{battle, outlook, figure, freedom}.plans();
}

} // namespace muster::flintloque
