#include "sim/systems/baroque/commanders/heuristic_policy.hpp"

#include "core/baroque/pursuit.hpp"
#include "core/baroque/turn.hpp"
#include "sim/systems/baroque/commanders/position_evaluator.hpp"
#include "sim/systems/baroque/commanders/steering.hpp"
#include "sim/systems/baroque/commanders/trigger_values.hpp"

namespace muster::baroque {
namespace {

/// Gathers one unit's options.
class Planner {
public:
    Planner(const Battle& battle, const CombatModel& model, const Troops& troops,
            const Weights& weights, UnitId unit, const Orders& orders, Options& options)
        : battle_(battle), model_(model), weights_(weights), unit_(unit),
          profile_(battle.profile(unit)), base_(battle.base(unit)),
          disordered_(battle.disordered.has(unit)),
          evaluator_(battle, model, troops, weights, unit, orders), moves_(battle, unit),
          options_(options) {}

    void plan() {
        add_option(Action::stand);
        may_end(base_, {.disordered = disordered_});
        if (disordered_) {
            add_option(Action::rally);
            may_end(base_, {.rallied = true});
        }
        consider_marching();
        if (evaluator_.is_in_action()) {
            consider_charges();
            if (!prunes_ || evaluator_.is_exposed()) consider_giving_ground();
        }
        score_positions();
    }

private:
    /// Notes a position in which the latest option may end, to be scored along with the others.
    void may_end(const Base& base, Stance stance, bool advanced = false, float chance = 1) {
        if (positions_.count == simd::lane_count) score_positions();
        outcomes_[positions_.count] = {options_.size() - 1, chance};
        positions_.add(base, stance, advanced);
    }

    void score_positions() {
        const simd::Lanes worths = evaluator_.worths_of(positions_);
        for (int lane = 0; lane < positions_.count; ++lane)
            options_[outcomes_[lane].option].worth += outcomes_[lane].chance * worths[lane];
        positions_.clear();
    }

    /// It is built in its place, since copying what has just been written stalls the processor.
    Option& add_option(Action action, int wheel = 0, float length = far_away) {
        static constexpr Option blank{};
        options_.push_back(blank);
        Choice& order = options_.back().choice;
        order.action = action;
        order.unit = unit_;
        order.wheel = wheel;
        order.length = length;
        return options_.back();
    }

    struct Trial {
        bool moves = false; ///< the order is legal, and goes somewhere
        bool disorders = false;
        float length = 0;
    };

    Trial consider(Action action, float length = far_away, int wheel = 0) {
        Option& option = add_option(action, wheel, length);
        const Move& move = option.choice.checked.move();
        if (!moves_.check(option.choice) ||
            (move.length < 0.5F && move.end.facing == base_.facing)) {
            options_.pop_back();
            return {};
        }
        const Trial trial{true, move.disorder_cause != DisorderCause::none, move.length};
        if (move.advances() && evaluator_.is_in_action() && moves_.ends_before_enemy(move)) {
            options_.pop_back(); // to stop just short of an enemy only invites a charge
            return trial;
        }
        if (move.wheel != 0 && !profile_.is_mounted()) option.worth = -weights_["wheeling"];
        may_end(move.end,
                {.moved = true, .disordered = (disordered_ && !move.rallies) || trial.disorders},
                move.advances());
        return trial;
    }

    /// Moves that stop short of the `longest` straight ahead.
    void consider_steps(float longest) {
        if (longest > 6 && evaluator_.is_in_action()) {
            consider(Action::advance, longest / 2);
            return;
        }
        if (weights_["short_step"] == 0 || !evaluator_.is_near_enemy()) return;
        const float to_band = evaluator_.to_next_band() + 0.5F;
        consider(Action::advance, to_band < longest ? to_band : longest * weights_["short_step"]);
        // Pikes may stop just outside the band, so as to cross it in one move.
        if (profile_.has_pikes() && to_band < longest && to_band > 2)
            consider(Action::advance, to_band - 1.5F);
    }

    void consider_marching() {
        const Trial ahead = consider(Action::advance);
        if (ahead.moves) consider_steps(ahead.length);
        if (evaluator_.seeks_place()) {
            const float to_go = base_.seen(evaluator_.goal()).x - 1;
            if (to_go > 0 && to_go < ahead.length) consider(Action::advance, to_go);
        }
        const float angle = turn_needed(base_, evaluator_.goal(), evaluator_.slack());
        if (std::abs(angle) > weights_["least_turn"]) {
            const float full = turn_needed(base_, evaluator_.goal(), evaluator_.slack() / 3);
            consider(Action::advance, 0, static_cast<int>(full));
        }
        if (std::abs(angle) > 110) consider(Action::about_face);
        // Only nimble units can go round bad ground and keep their order.
        const bool hindered =
            !ahead.moves || (ahead.disorders && (!prunes_ || profile_.is_nimble()));
        if (hindered && !evaluator_.is_in_action()) {
            for (const Action way :
                 {Action::oblique_left, Action::oblique_right, Action::left, Action::right}) {
                consider(way);
            }
        } else if (profile_.is_nimble() && std::abs(angle) > weights_["least_turn"]) {
            if (!consider(angle > 0 ? Action::oblique_left : Action::oblique_right).moves)
                consider(angle > 0 ? Action::left : Action::right);
        }
    }

    /// A step back looks safe each time, because the enemy has yet to follow. So the ground that a
    /// unit gives is limited, whatever the worths. After that it may only slip aside.
    void consider_giving_ground() {
        const float limit = weights_["give_ground"] * battle_.move_of(unit_);
        if (limit > 0 && battle_.units[unit_].ground_given + stop_margin > limit) {
            if (!profile_.is_nimble()) return;
            consider(Action::left);
            consider(Action::right);
            return;
        }
        const bool spent = 2 * battle_.units[unit_].strength <= profile_.full_strength();
        if (profile_.is_nimble() || spent) consider(Action::rear);
        if (!disordered_ && (spent || (profile_.is_unformed() && evaluator_.is_threatened())))
            consider(Action::retreat);
    }

    /// Free units that are near the target may join the melee.
    float worth_of_numbers_at(UnitId target) const {
        constexpr float near = 10;
        const UnitSet free = battle_.bounds.within(battle_.on_table - battle_.engaged,
                                                   battle_.base(target).centre, near);
        return weights_["backing"] * static_cast<float>((free & battle_.friends_of(unit_)).size()) -
               weights_["exposure"] *
                   static_cast<float>((free & battle_.friends_of(target)).size());
    }

    float worth_of_melee(UnitId enemy, bool disordered, UnitSet supports = {}) const {
        const Posture defence{.disordered = battle_.disordered.has(enemy),
                              .flanked =
                                  strikes_flank(base_, battle_.base(enemy), battle_.profile(enemy)),
                              .advanced = battle_.advanced.has(enemy)};
        return model_.charge(battle_, weights_, unit_, disordered, enemy, defence, supports);
    }

    /// A charge at a line may strike two units. It fights the one most squarely before it, and the
    /// other supports him.
    float worth_of_melee(const Charge& charge, bool disordered) const {
        const float alone = worth_of_melee(charge.target, disordered);
        if (weights_["supports"] == 0 || battle_.engaged.has(charge.target)) return alone;
        const Base& end = charge.move.end;
        const auto aside = [&](UnitId enemy) {
            return std::abs(end.seen(battle_.base(enemy).centre).y);
        };
        UnitSet struck;
        UnitId main = nobody;
        for (const UnitId enemy : enemies_struck(battle_, unit_, base_, end) - battle_.engaged) {
            if (overruns(profile_, battle_.profile(enemy))) continue;
            struck.add(enemy);
            if (main == nobody || aside(enemy) < aside(main)) main = enemy;
        }
        if (struck.size() < 2) return alone;
        return alone + weights_["supports"] *
                           (worth_of_melee(main, disordered, struck.without(main)) - alone);
    }

    void consider_charges() {
        for (const UnitId enemy : within_charge(battle_, unit_)) {
            if (options_.size() >= 16) return;
            // The wheel toward an enemy who is to one side would disorder it.
            if (prunes_ && is_beside(base_, battle_.base(enemy)) &&
                worth_of_melee(enemy, true) <= 0)
                continue;
            const std::optional<ChargeOrder> found = find_charge(battle_, unit_, enemy);
            if (!found) continue;
            const Charge& charge = found->charge;
            const bool disordered =
                disordered_ || charge.move.disorder_cause != DisorderCause::none;
            const float gain =
                worth_of_melee(charge, disordered) -
                (disordered ? weights_["disorder"] * model_.worth(unit_) : 0) +
                weights_["contact"] + worth_of_numbers_at(enemy) +
                weights_["outlast"] * static_cast<float>(battle_.units[unit_].strength -
                                                         battle_.units[enemy].strength);
            const float worth = gain + evaluator_.worth_of_progress(charge.move.end);
            const int most = most_charge_bonus(battle_, unit_, enemy);
            float fails = 0;
            for (int die = 1; distance_on(die, most) < charge.bonus_needed; ++die)
                fails += 1.0F / 6;
            Option& option = add_option(Action::charge, found->wheel);
            option.choice.target = enemy;
            option.worth = (1 - fails) * worth;
            if (fails > 0) {
                const Base short_of = charge.move.end.moved(charge.move.end.facing * -1.5F);
                may_end(short_of, {.moved = true, .disordered = true}, false, fails);
            }
        }
    }

    const Battle& battle_;
    const CombatModel& model_;
    const Weights& weights_;
    UnitId unit_;
    const Profile& profile_;
    const Base& base_;
    bool disordered_;
    bool prunes_ = weights_["pruning"] > 0;
    PositionEvaluator evaluator_;
    MovePlanner moves_;
    Options& options_;
    Positions positions_;
    struct Outcome {
        int option;
        float chance;
    };
    std::array<Outcome, simd::lane_count> outcomes_; ///< of those positions
};

/// The worth of the melee that a pursuit would run into.
float worth_of_pursuit(const Battle& battle, const CombatModel& model, const Weights& weights) {
    const UnitId unit = battle.victor;
    const Base& base = battle.base(unit);
    const int most = most_pursuit(battle.profile(unit), *rules_for(battle, unit));
    const UnitId enemy = way_ahead(battle, unit, base, static_cast<float>(most)).enemy;
    const float eagerness = weights["pursuit"];
    if (enemy == nobody) return eagerness;
    const bool flank = strikes_flank(base, battle.base(enemy), battle.profile(enemy));
    if (!may_contact(battle, unit, enemy, flank)) return eagerness;
    return eagerness + model.charge(battle, weights, unit, battle.disordered.has(unit), enemy,
                                    {false, battle.disordered.has(enemy), flank});
}

/// A share of the unit's best volley at this target, if it has few left, or else of the worst
/// volley that it is hiding from.
float worth_of_holding_fire(const Battle& battle, const CombatModel& model, const Weights& weights,
                            const Shot& shot) {
    const auto volley = [&](UnitId unit, UnitId target, float range) {
        return model.shot(battle, unit, fire_dice(battle, unit, {}, target, range).total(), range,
                          target, bearing_of(battle, target));
    };
    const Weapon& weapon = battle.profile(shot.unit).weapon;
    const int turns_left = battle.mission().turns - battle.turn;
    const int volleys_left = weapon.ammo - battle.units[shot.unit].volleys;
    float worth = 0;
    if (weapon.ammo > 0 && volleys_left <= turns_left)
        worth = volley(shot.unit, shot.target, weapon.bands[0].range) /
                static_cast<float>(volleys_left);
    for (const UnitId enemy : battle.enemies_of(shot.unit) - battle.engaged) {
        const float range = battle.base(shot.unit).distance_to(battle.base(enemy).front());
        if (range > exposure_of(battle, shot.unit))
            worth = std::max(worth, volley(enemy, shot.unit, range));
    }
    return turns_left == 0 ? 0 : weights["holding_fire"] * worth;
}

/// For the unit that is about to fire: its shot, none, its best action, and an objective to take.
[[gnu::noinline]] void weigh_attacks(const Battle& battle, const CombatModel& model,
                                     const Weights& weights, Options& options) {
    const UnitId unit = battle.firer;
    options.push_back({{Action::hold_fire}, 0});
    if (const std::optional<Shot> shot = line_up_shot(battle, unit)) {
        options.push_back({{},
                           model.shot(battle, unit, shot->dice.total(), shot->range, shot->target,
                                      bearing_of(battle, shot->target)) -
                               worth_of_holding_fire(battle, model, weights, *shot)});
    }
    if (const TriggerUse use = trigger_worth(battle, model).best_action(unit); use.special >= 0)
        options.push_back({Choice::use(use.special, use.target), use.worth});
    if (const std::optional<int> objective = Errands<Battle>::worth_taking(battle, unit))
        options.push_back({Choice::take(*objective), model.worth(unit)});
}

/// It turns toward the point, or else advances, or else steps aside from whoever is in its way.
std::optional<Choice> order_to_march(const Battle& battle, UnitId unit, Point point, float least) {
    const Base& base = battle.base(unit);
    MovePlanner moves{battle, unit};
    const auto goes = [&](Choice order) {
        return moves.check(order) &&
               (order.checked.move().length >= 1 || order.checked.move().end.facing != base.facing);
    };
    if (const std::optional<Choice> turn = turn_toward(battle, unit, point, least);
        turn && goes(*turn))
        return turn;
    const Point before = base.front() + base.facing * base.half_depth;
    const UnitId nearest = battle.bounds.nearest(battle.on_table.without(unit), before).index;
    const bool leftward = nearest != nobody && base.seen(battle.at(nearest)).y < 0;
    for (const Action way : {Action::advance, leftward ? Action::left : Action::right}) {
        if (goes({way, unit})) return Choice{way, unit};
    }
    return std::nullopt;
}

/// The order that needs no weighing: to make for the exit, or with no enemy on the table to march
/// to its post.
[[gnu::noinline]] std::optional<Choice>
order_of_errand(const Battle& battle, const Errands<Battle>& errands, UnitId unit) {
    const Errand& errand = errands.of(unit);
    if (errand.kind == Errand::Kind::exit) {
        if (const Choice leave{Action::leave, unit}; is_legal(battle, leave)) return leave;
        return order_to_march(battle, unit, battle.at(unit) + outward(errand.edge) * 1000, 15);
    }
    if (battle.enemies_of(unit).any()) return std::nullopt;
    const Choice stand{Action::stand, unit};
    if (errand.kind == Errand::Kind::none) return stand;
    const Circle place = errands.place_of(battle, unit);
    if (gap_to_point(battle, unit, place.centre) <= place.radius) return stand;
    return order_to_march(battle, unit, place.centre, 1).value_or(stand);
}

} // namespace

void HeuristicPolicy::assign_errands(const Battle& battle) const {
    PerUnit<float> speeds{};
    for (const UnitId unit : battle.standing(battle.decider))
        speeds[unit] = battle.profile(unit).is(Type::artillery) && !battle.carrying.has(unit) &&
                               battle.profile(unit).weapon.reach() > 0
                           ? 0
                           : battle.move_of(unit);
    errands_.assign(battle, battle.decider, speeds, model_.weights()["fighting"]);
    orders_.errands = &errands_;
    const Side winner = side_that_wins_on_time(battle);
    orders_.behind = winner == other(battle.decider);
    orders_.waits = winner == battle.decider && errands_.is_empty();
}

/// It changes only with the turn, and when a unit routs. So do the orders.
BattleStage HeuristicPolicy::stage_of(const Battle& battle) const {
    if (const std::pair now{battle.turn, battle.routed}; std::exchange(staged_at_, now) != now) {
        stage_ = Features::stage(battle, battle.decider);
        orders_ = {.ahead = stage_.lead > 0};
        if (battle.mission().has_goals() || !battle.setup->layout.objectives.empty())
            assign_errands(battle);
    }
    return stage_;
}

const Options& HeuristicPolicy::weigh_options(const Battle& battle) const {
    options_.clear();
    const BattleStage stage = stage_of(battle);
    if (battle.decision == Decision::pursue) {
        options_.push_back({Choice::pursuit(true),
                            worth_of_pursuit(battle, model_, weights_.of(battle.victor, stage))});
        options_.push_back({Choice::pursuit(false), 0});
        return options_;
    }
    if (battle.decision == Decision::fire) {
        weigh_attacks(battle, model_, weights_.of(battle.firer, stage), options_);
        return options_;
    }
    const UnitId unit = battle.first_of(battle.decider, battle.waiting);
    if (orders_.errands != nullptr && unit != nobody) {
        if (const std::optional<Choice> order = order_of_errand(battle, errands_, unit)) {
            options_.push_back({*order, 0});
            return options_;
        }
    }
    if (unit == nobody || battle.enemies_of(unit).empty()) {
        options_.push_back({{}, 0});
    } else if (battle.profile(unit).is(Type::artillery) && !battle.disordered.has(unit) &&
               line_up_shot(battle, unit)) {
        options_.push_back({{Action::stand, unit}, 0});
    } else {
        Planner{battle, model_, troops_, weights_.of(unit, stage), unit, orders_, options_}.plan();
    }
    return options_;
}

std::unique_ptr<Player> heuristic_player(const PlayerConfig& config) {
    return std::make_unique<HeuristicPlayer>(config);
}

} // namespace muster::baroque
