#include "sim/systems/flintloque/commanders/planner.hpp"

#include "core/flintloque/activation.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/movement.hpp"
#include "core/flintloque/sight.hpp"
#include "sim/systems/flintloque/commanders/candidate_moves.hpp"
#include "sim/systems/flintloque/commanders/gun_crews.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"

namespace muster::flintloque {
namespace {

BestAttack melee_in_reach(const Battle& battle, EvaluationCache& cache, const Situation& situation,
                          const MarchRates& allowances) {
    const UnitId figure = situation.figure;
    const Activation& allowed = situation.allowed;
    const float reach = allowances[static_cast<int>(allowed.fastest)];
    if (!allowed.may_fight || situation.gap > reach) return {};
    UnitSet targets = battle.enemies_touching(figure);
    if (targets.empty() && allowed.may_move && allowed.may_advance() && allowed.actions_left > 1 &&
        !cache.is_hunted(figure) && cache.errand_of(figure) != Errand::Kind::exit) {
        targets = battle.near(battle.enemies_of(figure), figure,
                              std::min(reach, situation.gap + cache.weights(figure)["attention"])) |
                  battle.near(cache.quarry() & battle.on_table, figure, reach);
    }
    return targets.empty() ? BestAttack{}
                           : best_melee(battle, cache, figure, targets, allowed.charging);
}

/// The few enemies that are not much further off than the nearest.
UnitSet enemies_that_matter(const Battle& battle, const Weights& weights,
                            const Situation& situation) {
    constexpr int most = 5;
    UnitSet enemies = battle.enemies_of(situation.figure);
    for (float beyond = weights["attention"]; beyond > 0.1F; beyond *= 0.55F) {
        enemies = battle.near(enemies, situation.figure, situation.gap + beyond);
        if (enemies.size() <= most) return enemies | UnitSet::only(situation.nearest_enemy);
    }
    return UnitSet::only(situation.nearest_enemy);
}

UnitSet nearest_quarry(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    const UnitSet quarry = cache.quarry() & battle.on_table;
    return quarry.empty() ? quarry
                          : UnitSet::only(battle.bases.nearest(quarry, battle.at(figure)).index);
}

/// Turns the scores of places into plans. A figure may move to any place, or stand and fire.
class Planner {
public:
    static constexpr int standing_fire = place_count;
    static constexpr int option_count = place_count + 1;
    /// Terrain further than this from the line to the nearest enemy is ignored.
    static constexpr float disc_margin = 12;

    Planner(const Battle& battle, EvaluationCache& cache, const Situation& situation,
            const MarchRates& allowances, const BestAttack& melee)
        : battle_(battle), cache_(cache), weights_(cache.weights(situation.figure)),
          situation_(situation), figure_(situation.figure), allowed_(situation.allowed),
          allowances_(allowances), melee_(melee),
          moves_(battle, cache, situation, allowances_, melee_.order.target),
          engaged_(battle.engaged.has(figure_)), armed_(battle.armed.has(figure_)),
          must_move_(allowed_.may_move && allowed_.may_advance() && must_advance(battle, figure_)),
          query_{battle,
                 cache,
                 figure_,
                 stance_of(allowed_, March::none),
                 moves_.places(),
                 cache.terrain().circles.along(cache.terrain().all, moves_.to_enemy(), disc_margin),
                 enemies_that_matter(battle, weights_, situation) |
                     nearest_quarry(battle, cache, figure_),
                 {}} {
        weigh();
    }

    float worth(int option) const { return worths_[option]; }

    /// The best option that the real table allows.
    int best() {
        constexpr int most_retries = 2;
        for (int retry = 0;; ++retry) {
            const int option = first_greatest(worths_, std::identity{});
            if (is_melee(option) && !can_reach_melee()) {
                worths_[option] = -far_away;
                continue;
            }
            const float shot = shot_from_here(option);
            if (shot <= 0 || retry >= most_retries || is_in_sight(target_of(shot))) return option;
            query_.unseen.add(target_of(shot));
            weigh();
        }
    }

    FigurePlan plan(int option) const {
        FigurePlan plan{FigurePlan::Kind::wait, worths_[option]};
        plan.copy = CandidateMoves::copy_of(option == standing_fire ? own_place : option);
        if (option == own_place) {
            if (aims_) plan.attack.target = target_of(scores_.aimed_shot);
            return plan;
        }
        if (option != standing_fire && !(engaged_ && is_melee(option)))
            plan.move = moves_.move_to(option);
        if (is_melee(option))
            return {FigurePlan::Kind::fight, plan.worth, melee_.worth_of_orders, plan.move,
                    melee_.order};
        plan.kind = FigurePlan::Kind::move_then_fire;
        if (acting_.has(option)) {
            if (acting_first_.has(option))
                plan = {FigurePlan::Kind::fire_then_move, plan.worth, 0, plan.move, action_.order};
            return plan;
        }
        if (const float shot = shot_from_here(option); shot > 0) {
            plan.kind = FigurePlan::Kind::fire_then_move;
            plan.attack = Choice::fire(figure_, weapon_of(shot), target_of(shot));
            plan.attack.march =
                option == standing_fire && must_move_ ? March::half_step : plan.move.march;
        } else if (const float later = scores_.shot_after_moving[option];
                   later > 0 && fires_[option] > 0) {
            plan.attack = Choice::fire(figure_, weapon_of(later), target_of(later));
        }
        return plan;
    }

private:
    bool is_melee(int option) const {
        return option == melee_place && melee_.order.target != nobody;
    }

    /// The shot that the option takes from where the figure stands, or 0.
    float shot_from_here(int option) const {
        if (option == own_place) return aims_ ? scores_.aimed_shot : 0;
        if (acting_.has(option)) return 0;
        if (option == standing_fire) return scores_.shot_after_moving[own_place];
        const float before = scores_.shot_before_moving[option];
        const bool first =
            before >= scores_.shot_after_moving[option] * weights_["shot_after_move"];
        return first && fires_[option] > 0 && !is_melee(option) ? before : 0;
    }

    float cost_of_danger() const {
        return weights_["caution"] *
                   (turns_left(battle_) == 0 ? weights_["last_turn_caution"] : 1) *
                   (battle_.is_leader(figure_) ? weights_["leader_caution"] : 1) *
                   (battle_.mounted.has(figure_) ? weights_["mounted_caution"] : 1) +
               (cache_.is_hunted(figure_) ? weights_["hunted"] : 0) +
               (cache_.is_ward(figure_) ? weights_["ward"] : 0);
    }

    void weigh() {
        cache_.refresh(battle_, query_.enemies);
        score_places(query_, scores_);
        const int turns = turns_left(battle_);
        const bool mounted = battle_.mounted.has(figure_);
        const float caution = cost_of_danger();
        const float if_loaded = turns == 0 ? 0 : weights_["prospect"];
        const float if_empty = turns < 2 ? 0 : weights_["prospect_unloaded"];
        const float if_held = armed_ ? if_loaded : if_empty;
        const float shoots = situation_.may_move_and_fire() ? 1 : 0;
        const float trust = weights_["shot_after_move"];
        const bool gathers_speed = mounted && battle_.profile(figure_).charges;
        const float moving = (gathers_speed ? weights_["momentum"] : 0) - weights_["inertia"];
        Lanes ground;
        simd::run([&]<typename Floats>() {
            const Floats place =
                Floats{moves_.ground()} + Floats{scores_.cover} * (weights_["shelter"] / 10);
            place.store(ground);
            const Floats prospect = scores_.prospect;
            const Floats shot =
                max(scores_.shot_before_moving, Floats{scores_.shot_after_moving} * trust);
            const Floats fires = max(shot * shoots - (if_held - if_empty) * prospect, 0);
            fires.store(fires_);
            (place - caution * Floats{scores_.danger} + if_held * prospect + fires + moving)
                .store(worths_.data());
        });

        const auto in_contact = [&](int place) {
            return ground[place] - caution * weights_["contact_shelter"] * scores_.danger[place] +
                   weights_["contact"];
        };
        const float here = ground[own_place] - caution * scores_.danger[own_place];
        const float loaded = here + if_loaded * scores_.prospect[own_place];
        const float empty = here + if_empty * scores_.prospect[own_place];
        const float shot = scores_.shot_after_moving[own_place];
        worths_[standing_fire] = allowed_.may_fire && shot > 0 ? empty + shot : -far_away;
        worths_[own_place] = engaged_ ? in_contact(own_place) : worth_of_waiting(loaded, empty);
        if (must_move_) worths_[own_place] -= 1000;
        if (is_melee(melee_place))
            worths_[melee_place] = in_contact(engaged_ ? own_place : melee_place) + melee_.worth +
                                   (mounted ? weights_["mounted_melee"] : 0) -
                                   (armed_ && !engaged_ ? weights_["loaded_melee"] : 0);
        if (cache_.model().has_reach(figure_) && allowed_.may_fire)
            weigh_actions(armed_ ? loaded : empty);
    }

    /// An action takes the place of any shot that is worth less, before the move or after it.
    /// `standing` is the worth of ending the turn here without either.
    [[gnu::noinline]] void weigh_actions(float standing) {
        acting_ = acting_first_ = {};
        action_ = best_use_of_attack(battle_, cache_, figure_);
        if (action_.worth > 0 && !must_move_ && standing + action_.worth > worths_[standing_fire]) {
            worths_[standing_fire] = standing + action_.worth;
            acting_ = acting_first_ = IndexSet::only(standing_fire);
        }
        for (int option = own_place + 1; option < place_count && allowed_.actions_left > 1;
             ++option) {
            if (is_melee(option) || worths_[option] < -far_away / 2 ||
                moves_.march_to(option) == March::double_march)
                continue;
            const Point place = moves_.place_at(option);
            const float later = weights_["shot_after_move"] *
                                best_use_of_attack(battle_, cache_, figure_, &place).worth;
            const float gain = std::max(action_.worth, later) - fires_[option];
            if (gain <= 0) continue;
            worths_[option] += gain;
            acting_.add(option);
            acting_first_.set(option, action_.worth >= later);
        }
    }

    /// `loaded` and `empty` are the worth of ending the turn here, with and without a shot in hand.
    float worth_of_waiting(float loaded, float empty) {
        float worth = armed_ ? loaded : empty;
        aims_ = false;
        if (!situation_.may_wait || battle_.hit.has(figure_)) return worth;
        const float undisturbed = 1 / (1 + weights_["interruption"] * scores_.chance_of_being_hit);
        if (battle_.unloaded.has(figure_) && turns_left(battle_) > 0)
            worth = loaded + weights_["reload"] * undisturbed;
        const float aimed = empty + weights_["patience"] * undisturbed * scores_.aimed_shot;
        aims_ = scores_.aimed_shot > 0 && battle_.marksmen.has(figure_) && aimed > worth;
        return aims_ ? aimed : worth;
    }

    bool is_in_sight(UnitId target) const {
        return concealment(battle_, battle_.rules(), figure_, target) != Concealment::hidden;
    }

    /// Terrain and other bases may keep the figure from a melee that looked near enough.
    bool can_reach_melee() const {
        if (engaged_) return true;
        const float allowance = allowances_[static_cast<int>(allowed_.fastest)];
        return path_to_contact(battle_, figure_, melee_.order.target, allowance).has_value();
    }

    const Battle& battle_;
    EvaluationCache& cache_;
    const Weights& weights_;
    const Situation& situation_;
    UnitId figure_;
    const Activation& allowed_;
    const MarchRates& allowances_;
    const BestAttack& melee_;
    CandidateMoves moves_;
    bool engaged_;
    bool armed_;
    bool must_move_;
    bool aims_ = false;
    BestAttack action_;     ///< from where he stands
    IndexSet acting_;       ///< the options in which he uses an action
    IndexSet acting_first_; ///< before any move
    PlaceQuery query_;
    PlaceScores scores_;
    Lanes fires_; ///< what a shot adds to each move
    std::array<float, option_count> worths_;
};

/// In contact there is only the melee to weigh, unless it is bad enough to walk away from.
std::optional<FigurePlan> plan_in_contact(const Battle& battle, EvaluationCache& cache,
                                          const Situation& situation) {
    if (!situation.allowed.may_fight) return std::nullopt;
    const UnitId figure = situation.figure;
    const BestAttack melee =
        best_melee(battle, cache, figure, battle.enemies_touching(figure), false);
    if (cache.model().has_reach(figure) && !situation.allowed.charging) {
        const BestAttack action = best_use_of_attack(battle, cache, figure);
        if (action.worth > std::max(melee.worth, 0.0F))
            return FigurePlan{FigurePlan::Kind::fire_then_move, action.worth, 0, {}, action.order};
    }
    if (melee.worth > 0)
        return FigurePlan{
            FigurePlan::Kind::fight, melee.worth, melee.worth_of_orders, {}, melee.order};
    const bool may_leave = situation.allowed.may_move && !must_gain_ground(battle, figure);
    return may_leave ? std::nullopt : std::optional{FigurePlan{}};
}

/// Whether the figure is on foot and empty, and nothing but an enemy would keep him from reloading.
bool is_free_to_reload(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    return (battle.unloaded - battle.armed - battle.mounted).has(figure) &&
           turns_left(battle) > 0 && !is_pressed_for_time(battle, cache, figure);
}

/// Near the enemy too he reloads, unless he leads or has a good melee in reach.
bool reloads_first(const Battle& battle, const EvaluationCache& cache, const Situation& situation,
                   const BestAttack& melee) {
    const UnitId figure = situation.figure;
    const Weights& weights = cache.weights(figure);
    const bool tempted =
        melee.order.target != nobody &&
        melee.worth + weights["contact"] >= weights["reload_first"] * weights["reload"];
    return weights["reload_first"] > 0 && !tempted && situation.may_wait &&
           !battle.is_leader(figure) && !battle.engaged.has(figure) &&
           is_free_to_reload(battle, cache, figure) && !is_needed_by_friends(battle, cache, figure);
}

/// A figure takes what he has come to fetch, and steps up to it or off the table if he can. With no
/// enemy on the table, he simply goes about his errand.
[[gnu::noinline]] std::optional<FigurePlan>
plan_of_errand(const Battle& battle, const EvaluationCache& cache, const Situation& situation) {
    const UnitId figure = situation.figure;
    const Activation& allowed = situation.allowed;
    if (battle.engaged.has(figure)) return std::nullopt;
    if (const BestAttack use = best_use_of_attack(battle, cache, figure);
        allowed.may_fire && use.order.action == Action::take)
        return FigurePlan{FigurePlan::Kind::fire_then_move, use.worth, 0, {}, use.order};
    const Destination goal = goal_of(battle, cache, figure);
    if (goal.errand == Errand::Kind::none || !allowed.may_move) return std::nullopt;
    const bool fetches = goal.errand == Errand::Kind::fetch;
    const March march = std::max(fetches ? March::quick : March::double_march, allowed.fastest);
    const float to_go = gap_to_point(battle, figure, goal.area.centre) - goal.area.radius;
    const bool arrives = to_go < march_allowances(battle, figure)[static_cast<int>(march)] &&
                         (fetches || goal.errand == Errand::Kind::exit) && allowed.may_advance();
    if (!arrives && situation.nearest_enemy != nobody) return std::nullopt;
    Choice move = Choice::move(march, goal.area.centre);
    if (goal.errand == Errand::Kind::exit) move.action = Action::leave;
    return FigurePlan{FigurePlan::Kind::move_then_fire, 0, 0, move, {}};
}

} // namespace

bool is_needed_by_friends(const Battle& battle, const EvaluationCache& cache, UnitId figure) {
    if (cache.model().is_plain() && battle.gunners.empty()) [[likely]]
        return false;
    const AuraModel& auras = cache.model().auras();
    return cache.model().has_reach(figure) ||
           (battle.gunners.any() && gunner_served_by(battle, figure) != nobody) ||
           (auras.heals(battle.specials(), figure) &&
            auras.attraction(battle, figure).to != nobody);
}

// They are a melee in contact, and a reload or a march far from the enemy.
std::optional<FigurePlan> obvious_plan(const Battle& battle, EvaluationCache& cache,
                                       const Situation& situation) {
    const UnitId figure = situation.figure;
    const Weights& weights = cache.weights(figure);
    if (cache.errands() != nullptr) {
        if (const std::optional<FigurePlan> plan = plan_of_errand(battle, cache, situation))
            return plan;
    }
    if (situation.nearest_enemy == nobody) return FigurePlan{};
    if (battle.engaged.has(figure)) return plan_in_contact(battle, cache, situation);
    if (cache.is_hunted(figure) || is_needed_by_friends(battle, cache, figure)) return std::nullopt;
    const Activation& allowed = situation.allowed;
    if (!situation.may_wait) {
        const bool helpless = !(allowed.may_fire && battle.armed.has(figure)) &&
                              !(allowed.may_advance() && allowed.may_fight);
        const bool rests = helpless && situation.gap > weights["rest_beyond"] &&
                           !is_pressed_for_time(battle, cache, figure);
        return rests ? std::optional{FigurePlan{}} : std::nullopt;
    }
    if (situation.gap > weights["reload_beyond"] && is_free_to_reload(battle, cache, figure))
        return FigurePlan{};
    if (situation.gap <
        std::max(cache.model().main_weapon(figure).end_range, weights["march_beyond"]))
        return std::nullopt;
    const Destination goal = goal_of(battle, cache, figure);
    const MarchRates rates = march_rates(battle, figure);
    const bool far_off = squared_distance(battle.at(figure), goal.area.centre) >
                         squared(goal.area.radius + rates[1]);
    if (goal.kind != Destination::Kind::objective || !far_off || goal.errand != Errand::Kind::none)
        return std::nullopt;
    const March march = battle.mounted.has(figure) ? March::slow : March::quick;
    Ray way = Ray::between(battle.at(figure), goal.area.centre);
    way.heading = cache.terrain().round_bog(way, rates[0]);
    return FigurePlan{FigurePlan::Kind::move_then_fire, 0, 0, Choice::move(march, way.end()), {}};
}

Situation Situation::of(const Battle& battle, const Activation& allowed, bool may_wait) {
    const UnitId figure = allowed.figure;
    const auto [enemy, reach] = battle.bases.nearest(battle.enemies_of(figure), battle.at(figure));
    return {figure, allowed, may_wait, enemy, reach - battle.radius(figure)};
}

Situation Situation::before_activation(const Battle& battle, UnitId figure) {
    Situation situation = of(battle, {.figure = figure}, true);
    open_actions(battle, situation.allowed);
    // It is declared only if the plan is a melee.
    situation.allowed.charging = gains_by_charging(battle, figure);
    return situation;
}

FigurePlan best_plan(const Battle& battle, EvaluationCache& cache, const Situation& situation) {
    cache.refresh(battle, UnitSet::only(situation.figure) | UnitSet::only(situation.nearest_enemy));
    const MarchRates allowances = march_allowances(battle, situation.figure);
    const BestAttack melee = melee_in_reach(battle, cache, situation, allowances);
    if (reloads_first(battle, cache, situation, melee)) return {};
    Planner planner{battle, cache, situation, allowances, melee};
    return planner.plan(planner.best());
}

FigurePlans all_plans(const Battle& battle, EvaluationCache& cache, const Situation& situation) {
    if (cache.errands() != nullptr) {
        if (const std::optional<FigurePlan> plan = plan_of_errand(battle, cache, situation))
            return {*plan};
    }
    if (situation.nearest_enemy == nobody) return {FigurePlan{}};
    cache.refresh(battle, UnitSet::only(situation.figure) | UnitSet::only(situation.nearest_enemy));
    const MarchRates allowances = march_allowances(battle, situation.figure);
    const BestAttack melee = melee_in_reach(battle, cache, situation, allowances);
    Planner planner{battle, cache, situation, allowances, melee};
    const int best = planner.best();
    FigurePlans plans;
    for (int option = 0; option < Planner::option_count; ++option) {
        if (planner.worth(option) > planner.worth(best) - 100)
            plans.push_back(planner.plan(option));
    }
    return plans;
}

} // namespace muster::flintloque
