#include "sim/systems/baroque/commanders/heuristic_policy.hpp"

#include "core/baroque/pursuit.hpp"
#include "sim/systems/baroque/commanders/position_evaluator.hpp"
#include "sim/systems/baroque/commanders/steering.hpp"

namespace muster::baroque {
namespace {

/// Gathers one unit's options.
class Planner {
public:
    Planner(const Battle& battle, const CombatModel& model, const Weights& weights, UnitId unit,
            Options& options)
        : battle_(battle), model_(model), weights_(weights), unit_(unit),
          profile_(battle.profile(unit)), base_(battle.base(unit)),
          disordered_(battle.disordered.has(unit)), evaluator_(battle, model, weights, unit),
          options_(options), standing_(evaluator_.worth_of(base_, {.disordered = disordered_})) {}

    void plan() {
        options_.push_back({{Action::stand, unit_}, standing_});
        if (profile_.is(Type::artillery) && !disordered_ && line_up_shot(battle_, unit_)) return;
        if (disordered_) {
            options_.push_back(
                {{Action::rally, unit_}, evaluator_.worth_of(base_, {.rallied = true})});
        }
        consider_marching();
        if (!evaluator_.is_in_action()) return;
        consider_charges();
        consider_giving_ground();
    }

private:
    /// Returns the move, if it is legal and goes anywhere.
    std::optional<Move> consider(const Choice& order) {
        const std::optional<Move> move = plan_move(battle_, order);
        if (!move || (move->length < 0.5F && move->end.facing == base_.facing)) return std::nullopt;
        if (order.action == Action::advance && halts_at_enemy(*move)) return move;
        const Stance stance{.moved = true,
                            .disordered = (disordered_ && !move->rallies) ||
                                          move->disorder_cause != DisorderCause::none};
        const float cost = move->wheel != 0 && !profile_.is_mounted() ? weights_.wheeling : 0;
        options_.push_back(
            {order, evaluator_.worth_of(move->end, stance, move->advances()) - cost});
        return move;
    }

    /// A unit that stops just short of an enemy only invites a charge.
    bool halts_at_enemy(const Move& move) const {
        return evaluator_.is_in_action() && move.length > 0 &&
               way_ahead(battle_, unit_, move.end, move.end.facing, 1).enemy != nobody;
    }

    void consider_marching() {
        const std::optional<Move> ahead = consider({Action::advance, unit_});
        if (ahead && ahead->length > 6 && evaluator_.is_in_action()) {
            consider({Action::advance, unit_, 0, ahead->length / 2});
        } else if (ahead && weights_.short_step > 0 && evaluator_.is_near_enemy()) {
            const float to_band = evaluator_.to_next_band() + 0.5F;
            consider({Action::advance, unit_, 0,
                      to_band < ahead->length ? to_band : ahead->length * weights_.short_step});
            // Pikes may stop just outside the band, so as to cross it in one move.
            if (profile_.has_pikes() && to_band < ahead->length && to_band > 2)
                consider({Action::advance, unit_, 0, to_band - 1.5F});
        }
        const float angle = turn_needed(base_, evaluator_.goal(), evaluator_.slack());
        const bool hindered = !ahead || ahead->disorder_cause != DisorderCause::none;
        if (std::abs(angle) > 5) {
            const float full = turn_needed(base_, evaluator_.goal(), evaluator_.slack() / 3);
            consider(Choice::wheel_only(unit_, static_cast<int>(full)));
        }
        if (std::abs(angle) > 110) consider({Action::about_face, unit_});
        if (hindered && !evaluator_.is_in_action()) {
            for (const Action way :
                 {Action::oblique_left, Action::oblique_right, Action::left, Action::right}) {
                consider({way, unit_});
            }
        } else if (profile_.is_nimble() && std::abs(angle) > 5) {
            if (!consider({angle > 0 ? Action::oblique_left : Action::oblique_right, unit_})) {
                consider({angle > 0 ? Action::left : Action::right, unit_});
            }
        }
    }

    void consider_giving_ground() {
        const bool spent = 2 * battle_.units[unit_].strength <= profile_.full_strength();
        if (profile_.is_nimble() || spent) consider({Action::rear, unit_});
        if (!disordered_ && (spent || (evaluator_.is_threatened() && profile_.is_unformed()))) {
            consider({Action::retreat, unit_});
        }
    }

    /// Free units that are near the target may join the melee.
    float worth_of_numbers_at(UnitId target) const {
        constexpr float near = 10;
        const UnitSet free = battle_.bounds.within(battle_.on_table - battle_.engaged,
                                                   battle_.base(target).centre, near);
        return weights_.backing * static_cast<float>((free & battle_.friends_of(unit_)).size()) -
               weights_.exposure * static_cast<float>((free & battle_.friends_of(target)).size());
    }

    void consider_charges() {
        for (const UnitId enemy : within_charge(battle_, unit_)) {
            if (options_.size() >= 16) return;
            const std::optional<ChargeOrder> found = find_charge(battle_, unit_, enemy);
            if (!found) continue;
            const Charge& charge = found->charge;
            const bool disorders = charge.move.disorder_cause != DisorderCause::none;
            const Posture defence{
                .disordered = battle_.disordered.has(enemy),
                .flanked = strikes_flank(base_, battle_.base(enemy), battle_.profile(enemy)),
                .advanced = battle_.advanced.has(enemy)};
            const float gain =
                model_.charge(battle_, weights_, unit_, disordered_ || disorders, enemy, defence) -
                (disordered_ || disorders ? weights_.disorder * model_.worth(unit_) : 0) +
                weights_.contact + worth_of_numbers_at(enemy) +
                weights_.outlast * static_cast<float>(battle_.units[unit_].strength -
                                                      battle_.units[enemy].strength);
            float worth = gain + evaluator_.worth_of_progress(charge.move.end);
            if (charge.bonus_needed > 1) {
                const int most = most_charge_bonus(battle_, unit_, enemy);
                float fails = 0;
                for (int die = 1; distance_on(die, most) < charge.bonus_needed; ++die)
                    fails += 1.0F / 6;
                const Base short_of = charge.move.end.moved(charge.move.end.facing * -1.5F);
                worth += fails * (evaluator_.worth_of(short_of, {true, false, true}) - worth);
            }
            options_.push_back({found->order, worth});
        }
    }

    const Battle& battle_;
    const CombatModel& model_;
    const Weights& weights_;
    UnitId unit_;
    const Profile& profile_;
    const Base& base_;
    bool disordered_;
    PositionEvaluator evaluator_;
    Options& options_;
    float standing_;
};

/// The worth of the melee that a pursuit would run into.
float worth_of_pursuit(const Battle& battle, const CombatModel& model, const Weights& weights) {
    const UnitId unit = battle.victor;
    const Base& base = battle.base(unit);
    const int most = most_pursuit(battle.profile(unit), *rules_for(battle, unit));
    const UnitId enemy = way_ahead(battle, unit, base, base.facing, static_cast<float>(most)).enemy;
    const float eagerness = weights.pursuit;
    if (enemy == nobody) return eagerness;
    const bool flank = strikes_flank(base, battle.base(enemy), battle.profile(enemy));
    if (!may_contact(battle, unit, enemy, flank)) return eagerness;
    return eagerness + model.charge(battle, weights, unit, battle.disordered.has(unit), enemy,
                                    {false, battle.disordered.has(enemy), flank});
}

} // namespace

Options HeuristicPolicy::weigh_options(const Battle& battle) const {
    Options options;
    const BattleStage stage = Features::stage(battle, battle.decider);
    if (battle.decision == Decision::pursue) {
        options.push_back({Choice::pursuit(true),
                           worth_of_pursuit(battle, model_, weights_.of(battle.victor, stage))});
        options.push_back({Choice::pursuit(false), 0});
        return options;
    }
    const UnitId unit = battle.first_of(battle.decider, battle.waiting);
    if (unit == nobody || battle.enemies_of(unit).empty()) {
        options.push_back({{}, 0});
    } else {
        Planner{battle, model_, weights_.of(unit, stage), unit, options}.plan();
    }
    return options;
}

std::unique_ptr<Player> heuristic_player(const PlayerConfig& config) {
    return std::make_unique<HeuristicPlayer>(config);
}

} // namespace muster::baroque
