#include "core/baroque/movement.hpp"

#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

/// The Move that one degree costs: the outer corner's path.
float cost_of_degree(const Battle& battle, UnitId unit, const Rules& rules) {
    const float path = rules.real("frontage") * radians_per_degree;
    return battle.in_difficult.has(unit) ? path / share_of(rules["difficult_move_percent"]) : path;
}

bool may_wheel(const Battle& battle, UnitId unit, int degrees) {
    const UnitSet controllers = controllers_of(battle, unit);
    for (const UnitId enemy : controllers) {
        const float aside = battle.base(unit).seen(battle.base(enemy).centre).y;
        if ((degrees > 0 ? aside : -aside) > 0) return true;
    }
    return controllers.empty();
}

} // namespace

UnitSet controllers_of(const Battle& battle, UnitId unit) {
    const Base& base = battle.base(unit);
    const UnitSet able = battle.enemies_of(unit) - battle.disordered - battle.engaged;
    const float deepest =
        battle.specials().changing_rules().any() ? far_away : battle.rules().real("control_zone");
    UnitSet found;
    for (const UnitId enemy :
         battle.bounds.within(able, base.centre, battle.bounds.radius(unit) + deepest)) {
        const float depth = rules_for(battle, enemy)->real("control_zone");
        found.set(enemy,
                  depth > 0 && overlap(base, battle.base(enemy).zone(depth + 2 * tolerance)));
    }
    return found;
}

int widest_wheel(const Battle& battle, UnitId unit, const Circumstances& now) {
    const auto rules = rules_for(battle, unit, now);
    const float paid =
        (battle.move_of(unit, now) + tolerance) / cost_of_degree(battle, unit, *rules);
    return std::min(static_cast<int>(paid), rules["max_wheel"]);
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
    wheel.disorders = ground_along(battle, unit, path).disorders(profile, path.length);
    return wheel;
}

MovePlanner::Straight::Straight(const Battle& battle, UnitId unit, const Base& from,
                                Point direction, float allowance, bool through_all_friends)
    : heading(direction), ground(ground_along(battle, unit, {from.centre, heading, allowance})),
      reach(ground.reach(allowance, *rules_for(battle, unit))),
      corridor(battle, unit, from, heading, reach + lookout, through_all_friends) {}

const MovePlanner::Straight& MovePlanner::ahead() {
    const Base& base = battle_.base(unit_);
    if (!ahead_) ahead_.emplace(battle_, unit_, base, base.facing, battle_.move_of(unit_));
    return *ahead_;
}

/// Adds a straight part to the move. Returns whether nothing but its allowance ended it.
bool MovePlanner::go_along(const Straight& straight, float length, Move& move) const {
    const float wanted = std::min(length, straight.reach);
    const float free = straight.corridor.way(wanted).length;
    // A unit that is up against something may have that margin left, which is no room to move in.
    move.length = free > stop_margin ? free : 0;
    move.end = move.end.moved(straight.heading * move.length);
    if (straight.ground.disorders(battle_.profile(unit_), move.length))
        move.disorder_cause = DisorderCause::ground;
    return free >= wanted - stop_margin - tolerance;
}

void MovePlanner::plan_straight_ahead(float length, Move& move) {
    go_along(ahead(), length, move);
    move.rallies = battle_.disordered.has(unit_) && move.advances() &&
                   move.disorder_cause == DisorderCause::none &&
                   !battle_.profile(unit_).is_mounted() &&
                   rules_for(battle_, unit_)["advance_rallies"];
}

bool MovePlanner::plan_wheeling(const Choice& order, Move& move) const {
    const std::optional<Wheel> wheel = plan_wheel(battle_, unit_, order.wheel);
    if (!wheel || (battle_.disordered.has(unit_) && order.length != 0)) return false;
    move.end = wheel->end;
    move.wheel = wheel->degrees;
    if (wheel->disorders) move.disorder_cause = DisorderCause::ground;
    if (order.length == 0) return true;
    go_along({battle_, unit_, move.end, move.end.facing, wheel->allowance}, order.length, move);
    if (move.wheel != 0 && move.length > 0) move.disorder_cause = DisorderCause::manoeuvre;
    return true;
}

/// A side, oblique or rear move, which keeps the unit's facing.
bool MovePlanner::plan_shift(float length, MoveKind kind, Point turn, int percent,
                             Move& move) const {
    if (kind != MoveKind::rear && controllers_of(battle_, unit_).any()) return false;
    move.kind = kind;
    const float allowance = battle_.move_of(unit_) * share_of(percent);
    go_along({battle_, unit_, move.end, rotated(move.end.facing, turn), allowance}, length, move);
    if (move.length > 0 && !battle_.profile(unit_).is_nimble())
        move.disorder_cause = DisorderCause::manoeuvre;
    return true;
}

bool MovePlanner::plan_retreat(Move& move) const {
    move.kind = MoveKind::retreat;
    const float allowance =
        battle_.move_of(unit_) * share_of(rules_for(battle_, unit_)["retreat_move_percent"]);
    const bool whole =
        go_along({battle_, unit_, move.end, -move.end.facing, allowance, true}, far_away, move);
    move.disorder_cause = DisorderCause::manoeuvre;
    return whole;
}

bool MovePlanner::plan_manoeuvre(const Choice& order, Move& move) const {
    const auto rules = rules_for(battle_, unit_);
    const auto side = [&](float way) {
        return plan_shift(order.length, MoveKind::side, {0, way}, rules["side_move_percent"], move);
    };
    const auto oblique = [&](int way) {
        return plan_shift(order.length, MoveKind::oblique, turn_of(way * rules["oblique_angle"]),
                          100, move);
    };
    switch (order.action) {
    case Action::advance: return plan_wheeling(order, move);
    case Action::left: return side(1);
    case Action::right: return side(-1);
    case Action::oblique_left: return oblique(1);
    case Action::oblique_right: return oblique(-1);
    case Action::rear:
        return plan_shift(order.length, MoveKind::rear, {-1, 0}, rules["rear_move_percent"], move);
    case Action::about_face:
        move = {.kind = MoveKind::about_face,
                .end = move.end.reversed(),
                .disorder_cause = DisorderCause::manoeuvre};
        return controllers_of(battle_, unit_).empty();
    case Action::retreat: return plan_retreat(move);
    default: return false;
    }
}

bool MovePlanner::check(Choice& order) {
    CheckedMove& checked = order.checked;
    checked.move_ = {};
    checked.move_.end = battle_.base(unit_);
    bool legal = order.length >= 0;
    if (legal && order.action == Action::advance && order.wheel == 0) {
        plan_straight_ahead(order.length, checked.move_);
    } else if (order.action == Action::leave) {
        plan_straight_ahead(far_away, checked.move_);
        legal = exit_reached(battle_, unit_, checked.move_.end).has_value();
    } else {
        legal = legal && plan_manoeuvre(order, checked.move_);
    }
    checked.unit_ = legal ? unit_ : nobody;
    checked.turn_ = battle_.turn;
    checked.waiting_ = battle_.waiting;
    return legal;
}

void make_move(Battle& battle, UnitId unit, const Move& move, const Referee& referee) {
    if (move.end == battle.base(unit)) return;
    use_specials(battle, unit, applying(battle, unit, set_of(Effect{"move"})), referee.stats);
    if (battle.crafty.has(unit)) use_fieldcraft(battle, unit, &Fieldcraft::flies, referee.stats);
    battle.moved.add(unit);
    battle.advanced.set(unit, move.advances());
    const float gain = dot(move.end.centre - battle.base(unit).centre, battle.base(unit).facing);
    battle.units[unit].ground_given = std::max(battle.units[unit].ground_given - gain, 0.0F);
    move_unit(battle, {unit, move.kind, battle.base(unit), move.wheel, move.length}, move.end,
              referee);
    if (move.kind == MoveKind::retreat) {
        referee.stats.count(side_of(unit), "retreat_move");
        const int losses =
            battle.disordered.has(unit) ? rules_for(battle, unit)["disorder_losses"] : 0;
        take_losses(battle, unit, losses, {nobody, Cause::retreat}, referee);
    }
    disorder(battle, unit, move.disorder_cause, referee);
    if (move.rallies) rally(battle, unit, referee);
}

std::optional<Edge> exit_reached(const Battle& battle, UnitId unit, const Base& end) {
    for (const Edge edge : all_edges) {
        const Point way = outward(edge);
        const float to_go =
            run_within({end.centre, way, far_away}, battle.table->area()) - end.extent(way);
        if (to_go <= 2 * stop_margin && may_exit_by(battle, unit, edge)) return edge;
    }
    return std::nullopt;
}

void rally(Battle& battle, UnitId unit, const Referee& referee) {
    battle.disordered.remove(unit);
    battle.rallied.add(unit);
    referee.stats.count(side_of(unit), "rally");
    referee.tell(battle, Rallied{unit});
}

} // namespace muster::baroque
