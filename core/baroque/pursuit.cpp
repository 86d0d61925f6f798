#include "core/baroque/pursuit.hpp"

#include "core/baroque/charge.hpp"
#include "core/baroque/melee.hpp"
#include "core/baroque/units.hpp"

namespace muster::baroque {
namespace {

/// A retreating unit and the friends that it pushes before it.
class RetreatChain {
public:
    RetreatChain(const Battle& battle, UnitId unit, float wanted)
        : battle_(battle), unit_(unit), heading_(-battle.base(unit).facing), length_(wanted) {
        slack_[unit] = 0;
        moving_.add(unit);
        for (UnitSet done; moving_ != done;) {
            UnitId next = (moving_ - done).first();
            for (const UnitId mover : moving_ - done) {
                if (slack_[mover] < slack_[next]) next = mover;
            }
            done.add(next);
            push_from(next);
        }
        end_clear_of_passed();
    }

    float length() const { return std::max(length_, 0.0F); }
    Point heading() const { return heading_; }
    UnitSet passed() const { return passed_; }
    UnitSet moving() const { return moving_; }
    float length_of(UnitId mover) const { return length_ - slack_[mover]; }

private:
    void push_from(UnitId mover) {
        const Base& base = battle_.base(mover);
        const float slack = slack_[mover];
        if (slack >= length_) return;
        length_ = slack + open_ground(*battle_.table, base, heading_, length_ - slack);
        const Ray ray{base.centre, heading_, length_ - slack};
        const UnitSet others = battle_.on_table.without(mover).without(unit_);
        for (const UnitId near : battle_.bounds.along(others, ray, base.radius() + stop_margin)) {
            const Span span = sweep(base, heading_, battle_.base(near));
            const float meets = slack + std::max(span.enter - stop_margin, 0.0F);
            if (meets >= length_) continue;
            const bool friendly = side_of(near) == side_of(unit_);
            if (friendly && mover == unit_ && span.leave <= length_ &&
                passes_through(battle_.profile(mover), battle_.profile(near))) {
                passed_.add(near);
            } else if (!friendly || battle_.engaged.has(near) || passed_.has(near)) {
                length_ = meets;
            } else {
                slack_[near] = moving_.has(near) ? std::min(slack_[near], meets) : meets;
                moving_.add(near);
            }
        }
    }

    void end_clear_of_passed() {
        for (UnitSet before; before != passed_;) {
            before = passed_;
            for (const UnitId near : before) {
                const Span span = sweep(battle_.base(unit_), heading_, battle_.base(near));
                if (span.leave <= length_) continue;
                length_ = std::min(length_, span.enter - stop_margin);
                passed_.remove(near);
            }
        }
    }

    const Battle& battle_;
    UnitId unit_;
    Point heading_;
    float length_;
    UnitSet moving_;
    UnitSet passed_;
    PerUnit<float> slack_{}; ///< how far the retreat goes before each friend starts to move
};

/// Returns whether the unit could start.
bool drive_back(Battle& battle, UnitId unit, float wanted, const Referee& referee) {
    const RetreatChain chain{battle, unit, wanted};
    if (chain.length() < stop_margin) return false;
    disengage(battle, unit);
    const auto shift = [&](UnitId mover) { return chain.heading() * chain.length_of(mover); };
    PerUnit<Base> from; // NOLINT(cppcoreguidelines-pro-type-member-init): set before it is read
    UnitSet movers;
    for (const UnitId mover : chain.moving()) {
        if (chain.length_of(mover) <= 0) continue;
        movers.add(mover);
        from[mover] = battle.base(mover);
        place(battle, mover, from[mover].moved(shift(mover)));
    }
    referee.tell(battle, Moved{unit, MoveKind::driven_back, from[unit], 0, chain.length()});
    for (const UnitId mover : movers.without(unit)) {
        referee.tell(battle,
                     Moved{mover, MoveKind::pushed, from[mover], 0, chain.length_of(mover)});
    }
    for (const UnitId near : chain.passed())
        disorder(battle, near, DisorderCause::passed_through, referee);
    return true;
}

/// A pike block has no rear, so an enemy at its back does not trap it.
bool faces_about(const Battle& battle, UnitId unit) {
    if (!battle.profile(unit).is_pike_block()) return false;
    const Base& base = battle.base(unit);
    for (const UnitId enemy : battle.units[unit].contacts) {
        if (sweep(base, -base.facing, battle.base(enemy)).enter <= 2 * stop_margin) return true;
    }
    return false;
}

} // namespace

void retreat_from_melee(Battle& battle, const Party& beaten, UnitId winner,
                        const Referee& referee) {
    const UnitId roller =
        battle.on_table.has(beaten.main)
            ? beaten.main
            : battle.first_of(side_of(beaten.main), beaten.supports & battle.on_table);
    if (roller == nobody) return;
    const auto rules = rules_for(battle, roller);
    const int most =
        battle.profile(roller).is_mounted() ? rules["mounted_retreat"] : rules["foot_retreat"];
    const float length = roll_distance(battle, roller, MoveKind::driven_back, most, referee);
    for (UnitSet left = beaten.supports & battle.on_table; left.any();) {
        const UnitId support = battle.first_of(side_of(beaten.main), left);
        left.remove(support);
        drive_back(battle, support, length, referee);
    }
    if (battle.on_table.has(beaten.main) && !drive_back(battle, beaten.main, length, referee) &&
        !faces_about(battle, beaten.main)) {
        rout_from_melee(battle, beaten.main, winner, Cause::trapped, referee);
    }
}

bool may_pursue(const Battle& battle, UnitId winner, UnitId loser) {
    const Profile& profile = battle.profile(winner);
    if ((battle.engaged | battle.routed).has(winner) || profile.is(Type::reiters, Type::artillery))
        return false;
    if (profile.shuns_mounted() && battle.profile(loser).is_mounted()) return false;
    if (must_pursue(profile)) return true;
    return has_impetus(battle, winner, loser) &&
           battle.base(winner).seen(battle.base(loser).centre).x > 0;
}

void pursue(Battle& battle, UnitId winner, const Referee& referee) {
    const auto own_rules = rules_for(battle, winner);
    const Rules& rules = *own_rules;
    const Profile& profile = battle.profile(winner);
    const Base start = battle.base(winner);
    const int most = most_pursuit(profile, rules);
    const float rolled = roll_distance(battle, winner, MoveKind::pursuit, most, referee);
    const GroundAhead ground = ground_along(battle, winner, {start.centre, start.facing, rolled});
    // The winner stood `stop_margin` from the loser, so an equal roll catches it.
    const Way way = way_ahead(battle, winner, start, ground.reach(rolled, rules) + tolerance);
    referee.stats.count(side_of(winner), "pursuit");
    move_unit(battle, {winner, MoveKind::pursuit, start, 0, way.length},
              start.moved(start.facing * way.length), referee);
    if (ground.disorders(profile, way.length))
        disorder(battle, winner, DisorderCause::ground, referee);
    if (way.enemy == nobody) return;
    make_contact(battle, winner, start, referee);
    battle.yet_to_fight |= battle.units[winner].contacts | UnitSet::only(winner);
}

} // namespace muster::baroque
