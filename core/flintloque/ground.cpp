#include "core/flintloque/ground.hpp"

namespace muster::flintloque {
namespace {

/// A place on a ray where the ground changes.
struct Change {
    float at;
    Going going;
    int step; ///< +1 into a piece, -1 out of it, 0 over an obstacle
    int piece;
};

using Changes = FixedVector<Change, max_pieces * max_corners + 1>;

void list_changes(const Table& table, PieceSet pieces, const Ray& ray, Changes& changes) {
    for (const int index : pieces) {
        const Piece& piece = table[index];
        const Going going = piece.kind.going;
        if (going == Going::linear) {
            for (const float at : piece.shape.crossings(ray))
                changes.push_back({at, going, 0, index});
            continue;
        }
        for (const Span span : piece.shape.spans(ray)) {
            changes.push_back({span.enter, going, 1, index});
            changes.push_back({span.leave, going, -1, index});
        }
    }
    std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
        return std::tuple{a.at, -a.step, a.going} < std::tuple{b.at, -b.step, b.going};
    });
}

/// Pays for `wanted` cm of even ground, and returns how many were covered.
float advance(MovementLeft& movement, float wanted, float cost) {
    const float covered = std::min({wanted, movement.left / cost, movement.bogged_left});
    movement.left = covered < wanted ? 0 : std::max(movement.left - covered * cost, 0.0F);
    movement.bogged_left -= covered;
    return covered;
}

} // namespace

[[gnu::noinline]] MarchRates changed_march_rates(const Battle& battle, UnitId figure, bool bogged) {
    const Profile& profile = battle.profile(figure);
    const bool rides = battle.rides(figure);
    const int wounded = int{battle.is_heavily_wounded(figure)} +
                        int{rides && battle.is_heavily_wounded(figure, true)};
    const int percent =
        profile.march_percent + special_bonus(battle, figure, Effect{"march_percent"});
    const MarchRates& rates = rides ? profile.mount.march : profile.body.march;
    if (wounded == 0 && !bogged && percent == 0) return rates;
    const auto rules = rules_for(battle, figure);
    int shifts = wounded * rules["heavily_wounded_shifts"];
    float share = static_cast<float>(std::max(100 + percent, 0)) / 100;
    if (bogged) {
        shifts += rules["bogging_shifts"];
        share *= static_cast<float>(rules["bogging_march_percent"]) / 100;
    }
    constexpr int slowest = static_cast<int>(March::half_step);
    MarchRates allowances;
    for (int march = 0; march <= slowest; ++march) {
        allowances[march] = rates[std::min(march + shifts, slowest)] * share;
    }
    return allowances;
}

MarchRates march_allowances(const Battle& battle, UnitId figure) {
    const Table& table = *battle.table;
    const Point at = battle.at(figure);
    if (table.containing(table.with(Going::bogging), at).empty())
        return march_rates(battle, figure);
    return march_rates(battle, figure,
                       table.containing(table.roads(), at).empty() && !flies(battle, figure));
}

float clearance(const Rules& rules, float base_radius) {
    return base_radius * static_cast<float>(rules["gap_percent_of_base"]) / 100;
}

float cross_ground(const Table& table, const Rules& rules, const Ray& ray, float base_radius,
                   MovementLeft& movement) {
    const PieceSet slowing = table.with(Going::difficult) | table.with(Going::bogging) |
                             table.with(Going::linear) | table.paced();
    const PieceSet met = table.bounds().along(slowing, ray, 0);
    if (met.empty()) return advance(movement, ray.length, 1);

    Changes changes;
    list_changes(table, met, ray, changes);
    changes.push_back({ray.length, Going::clear, 0, 0});
    PieceSet inside;
    const auto is_in = [&](Going going) {
        return (inside & table.with(going)).any() && (inside & table.roads()).empty();
    };
    float run = 0;
    for (const Change& change : changes) {
        const float wanted = change.at - run;
        float cost = is_in(Going::difficult) ? rules.real("difficult_ground_cost") : 1;
        if ((inside & table.paced()).any()) cost /= table.pace_on(inside);
        const float covered = advance(movement, wanted, cost);
        if (covered < wanted) return run + covered;
        if (change.step != 0) {
            const bool bogged = is_in(Going::bogging);
            inside.set(change.piece, change.step > 0);
            if (!bogged && is_in(Going::bogging) && change.at > 0 && change.at < ray.length) {
                movement.bogged_left =
                    std::min(movement.bogged_left, rules.real("bogging_entry_distance"));
            }
        } else if (change.going == Going::linear && (inside & table.roads()).empty()) {
            if (movement.left < rules.real("linear_obstacle_cost") - tolerance) {
                movement.left = 0;
                return std::max(change.at - base_radius, run); // its base touches the obstacle
            }
            movement.left = std::max(movement.left - rules.real("linear_obstacle_cost"), 0.0F);
        }
        run = change.at;
    }
    return ray.length;
}

} // namespace muster::flintloque
