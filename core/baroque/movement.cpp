#include "core/baroque/movement.hpp"

#include "core/baroque/ground.hpp"
#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

/// The Move that one degree costs: the outer corner's path.
float cost_of_degree(const Battle& battle, UnitId unit, const Rules& rules) {
    const float path = rules.frontage * radians_per_degree;
    return battle.in_difficult.has(unit) ? path / share_of(rules.difficult_move_percent) : path;
}

bool may_wheel(const Battle& battle, UnitId unit, int degrees) {
    const UnitSet controllers = controllers_of(battle, unit);
    for (const UnitId enemy : controllers) {
        const float aside = battle.base(unit).seen(battle.base(enemy).centre).y;
        if ((degrees > 0 ? aside : -aside) > 0) return true;
    }
    return controllers.empty();
}

/// Adds a straight part to the move. Returns whether nothing but its allowance ended it.
bool go_straight(const Battle& battle, const Choice& order, Point heading, float allowance,
                 Move& move) {
    const GroundAhead ground = ground_along(*battle.table, {move.end.centre, heading, allowance});
    const float wanted =
        std::min(order.length, ground.reach(allowance, *rules_for(battle, order.unit)));
    const bool retreat = move.kind == MoveKind::retreat;
    const float length = way_ahead(battle, order.unit, move.end, heading, wanted, retreat).length;
    // A unit that is up against something may have that margin left, which is no room to move in.
    move.length = length > stop_margin ? length : 0;
    move.end = move.end.moved(heading * move.length);
    if (ground.disorders(battle.profile(order.unit), move.length))
        move.disorder_cause = DisorderCause::ground;
    return length >= wanted - stop_margin - tolerance;
}

std::optional<Move> plan_advance(const Battle& battle, const Choice& order) {
    const std::optional<Wheel> wheel = plan_wheel(battle, order.unit, order.wheel);
    if (!wheel) return std::nullopt;
    Move move{MoveKind::advance, wheel->end, wheel->degrees};
    if (wheel->disorders) move.disorder_cause = DisorderCause::ground;
    if (order.length == 0) return move;
    if (order.wheel != 0 && battle.disordered.has(order.unit)) return std::nullopt;
    go_straight(battle, order, move.end.facing, wheel->allowance, move);
    if (move.wheel != 0 && move.length > 0) move.disorder_cause = DisorderCause::manoeuvre;
    move.rallies = battle.disordered.has(order.unit) && move.advances() &&
                   move.disorder_cause == DisorderCause::none &&
                   !battle.profile(order.unit).is_mounted() &&
                   rules_for(battle, order.unit)->advance_rallies;
    return move;
}

/// A side, oblique or rear move, which keeps the unit's facing.
std::optional<Move> plan_shift(const Battle& battle, const Choice& order, MoveKind kind, Point turn,
                               int percent) {
    if (kind != MoveKind::rear && controllers_of(battle, order.unit).any()) return std::nullopt;
    const Profile& profile = battle.profile(order.unit);
    Move move{kind, battle.base(order.unit)};
    go_straight(battle, order, rotated(move.end.facing, turn),
                battle.move_of(order.unit) * share_of(percent), move);
    if (move.length > 0 && !profile.is_nimble()) move.disorder_cause = DisorderCause::manoeuvre;
    return move;
}

std::optional<Move> plan_about_face(const Battle& battle, UnitId unit) {
    if (controllers_of(battle, unit).any()) return std::nullopt;
    return Move{.kind = MoveKind::about_face,
                .end = battle.base(unit).reversed(),
                .disorder_cause = DisorderCause::manoeuvre};
}

std::optional<Move> plan_retreat(const Battle& battle, UnitId unit) {
    Move move{MoveKind::retreat, battle.base(unit)};
    const float allowance =
        battle.move_of(unit) * share_of(rules_for(battle, unit)->retreat_move_percent);
    if (!go_straight(battle, {Action::retreat, unit}, -move.end.facing, allowance, move)) {
        return std::nullopt;
    }
    move.disorder_cause = DisorderCause::manoeuvre;
    return move;
}

} // namespace

UnitSet controllers_of(const Battle& battle, UnitId unit) {
    const Base& base = battle.base(unit);
    const UnitSet able = battle.enemies_of(unit) - battle.disordered - battle.engaged;
    const float deepest =
        battle.specials().changing_rules().any() ? far_away : battle.rules().control_zone;
    UnitSet found;
    for (const UnitId enemy :
         battle.bounds.within(able, base.centre, battle.bounds.radius(unit) + deepest)) {
        const float depth = rules_for(battle, enemy)->control_zone;
        found.set(enemy,
                  depth > 0 && overlap(base, battle.base(enemy).zone(depth + 2 * tolerance)));
    }
    return found;
}

int widest_wheel(const Battle& battle, UnitId unit, const Circumstances& now) {
    const auto rules = rules_for(battle, unit, now);
    const float paid =
        (battle.move_of(unit, now) + tolerance) / cost_of_degree(battle, unit, *rules);
    return std::min(static_cast<int>(paid), rules->max_wheel);
}

std::optional<Wheel> plan_wheel(const Battle& battle, UnitId unit, int degrees,
                                const Circumstances& now) {
    const Profile& profile = battle.profile(unit);
    const Base& base = battle.base(unit);
    Wheel wheel{base, 0, battle.move_of(unit, now), false};
    if (degrees == 0) return wheel;
    if (!may_wheel(battle, unit, degrees)) return std::nullopt;
    const int widest = widest_wheel(battle, unit, now);
    wheel.degrees = room_to_wheel(battle, unit, std::clamp(degrees, -widest, widest));
    if (wheel.degrees == 0) return wheel;
    wheel.end = base.wheeled(wheel.degrees);
    const float cost = static_cast<float>(std::abs(wheel.degrees)) *
                       cost_of_degree(battle, unit, *rules_for(battle, unit, now));
    wheel.allowance = std::max(wheel.allowance - cost, 0.0F);
    const Ray path = Ray::between(base.centre, wheel.end.centre);
    wheel.disorders = ground_along(*battle.table, path).disorders(profile, path.length);
    return wheel;
}

std::optional<Move> plan_move(const Battle& battle, const Choice& order) {
    const auto own_rules = rules_for(battle, order.unit);
    const Rules& rules = *own_rules;
    if (!(order.length >= 0)) return std::nullopt;
    const auto side = [&](float way) {
        return plan_shift(battle, order, MoveKind::side, {0, way}, rules.side_move_percent);
    };
    const auto oblique = [&](int way) {
        return plan_shift(battle, order, MoveKind::oblique, turn_of(way * rules.oblique_angle),
                          100);
    };
    switch (order.action) {
    case Action::advance: return plan_advance(battle, order);
    case Action::left: return side(1);
    case Action::right: return side(-1);
    case Action::oblique_left: return oblique(1);
    case Action::oblique_right: return oblique(-1);
    case Action::rear:
        return plan_shift(battle, order, MoveKind::rear, {-1, 0}, rules.rear_move_percent);
    case Action::about_face: return plan_about_face(battle, order.unit);
    case Action::retreat: return plan_retreat(battle, order.unit);
    default: return std::nullopt;
    }
}

void make_move(Battle& battle, UnitId unit, const Move& move, const Referee& referee) {
    if (move.end == battle.base(unit)) return;
    use_specials(battle, unit, applying(battle, unit, set_of(Effect::move)), referee.stats);
    battle.moved.add(unit);
    battle.advanced.set(unit, move.advances());
    move_unit(battle, {unit, move.kind, battle.base(unit), move.wheel, move.length}, move.end,
              referee);
    if (move.kind == MoveKind::retreat) {
        referee.stats.count(side_of(unit), "retreat_move");
        const int losses =
            battle.disordered.has(unit) ? rules_for(battle, unit)->disorder_losses : 0;
        take_losses(battle, unit, losses, {nobody, Cause::retreat}, referee);
    }
    disorder(battle, unit, move.disorder_cause, referee);
    if (move.rallies) rally(battle, unit, referee);
}

void rally(Battle& battle, UnitId unit, const Referee& referee) {
    battle.disordered.remove(unit);
    battle.rallied.add(unit);
    referee.stats.count(side_of(unit), "rally");
    referee.tell(battle, Rallied{unit});
}

} // namespace muster::baroque
