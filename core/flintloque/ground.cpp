#include "core/flintloque/ground.hpp"

namespace muster::flintloque {
namespace {

/// A place on a ray where the ground changes.
struct Change {
    float at;
    Going going;
    int step; ///< +1 into a piece, -1 out of it, 0 over an obstacle
};

using Changes = FixedVector<Change, max_pieces * max_corners + 1>;

void list_changes(const Table& table, PieceSet pieces, const Ray& ray, Changes& changes) {
    for (const int index : pieces) {
        const Piece& piece = table[index];
        const Going going = piece.kind.going;
        if (going == Going::linear) {
            for (const float at : piece.shape.crossings(ray)) changes.push_back({at, going, 0});
            continue;
        }
        for (const Span span : piece.shape.spans(ray)) {
            changes.push_back({span.enter, going, 1});
            changes.push_back({span.leave, going, -1});
        }
    }
    std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
        return a.at != b.at ? a.at < b.at : a.step > b.step;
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
    return march_rates(battle, figure,
                       table.containing(table.with(Going::bogging), battle.at(figure)).any());
}

float clearance(const Rules& rules, float base_radius) {
    return base_radius * static_cast<float>(rules["gap_percent_of_base"]) / 100;
}

float cross_ground(const Table& table, const Rules& rules, const Ray& ray, float base_radius,
                   MovementLeft& movement) {
    const PieceSet slowing =
        table.with(Going::difficult) | table.with(Going::bogging) | table.with(Going::linear);
    const PieceSet met = table.bounds().along(slowing, ray, 0);
    if (met.empty()) return advance(movement, ray.length, 1);

    Changes changes;
    list_changes(table, met, ray, changes);
    changes.push_back({ray.length, Going::clear, 0});
    int difficult = 0;
    int bogging = 0;
    float run = 0;
    for (const Change& change : changes) {
        const float wanted = change.at - run;
        const float covered =
            advance(movement, wanted, difficult > 0 ? rules.real("difficult_ground_cost") : 1);
        if (covered < wanted) return run + covered;
        if (change.going == Going::difficult) {
            difficult += change.step;
        } else if (change.going == Going::bogging) {
            if (bogging == 0 && change.at > 0) {
                movement.bogged_left =
                    std::min(movement.bogged_left, rules.real("bogging_entry_distance"));
            }
            bogging += change.step;
        } else if (change.going == Going::linear) {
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
