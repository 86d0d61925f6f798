#include "sim/systems/flintloque/commanders/deployment.hpp"

namespace muster::flintloque {
namespace {

using FigureOrder = FixedVector<UnitId, max_side_size>;

Point point_of_interest(const Battle& battle, Side side) {
    const Layout& layout = battle.setup->layout;
    if (layout.objectives.empty()) return battle.zones(other(side)).centre();
    Point sum{0, 0};
    for (const Circle objective : layout.objectives) sum = sum + objective.centre;
    return sum * (1 / static_cast<float>(layout.objectives.size()));
}

/// Those whom others must stand near come first, and the reserves last.
FigureOrder by_station(const Battle& battle, const FigureOrder& figures, UnitSet central) {
    for (const int place : battle.specials().all()) {
        const Special& special = battle.specials()[place];
        if (special.aura > 0 &&
            !(special.effects.empty() && special.trigger && special.trigger->is_on_enemies()))
            central |= special.bearers;
    }
    FigureOrder order;
    const UnitSet present = (units_of(0) | units_of(1)) - battle.reserves;
    for (const UnitSet station : {present & central, present - central, battle.reserves}) {
        for (const UnitId figure : figures) {
            if (station.has(figure)) order.push_back(figure);
        }
    }
    return order;
}

/// The figures that a goal names to leave the table or to be kept alive.
UnitSet named_wards(const Battle& battle, Side side) {
    UnitSet wards;
    for (const Goal& goal : battle.goals(side)) {
        if (goal.who && (goal.kind == Goal::Kind::exit || goal.kind == Goal::Kind::keep))
            wards |= subjects_of(battle, side, goal);
    }
    return wards == battle.force(side) ? UnitSet{} : wards.without(battle.leader_of(side));
}

/// Fills one zone's ranks from the middle outward.
class Ranks {
public:
    Ranks(const Battle& battle, Side side, const Box& zone)
        : zone_(zone), forward_(facing_of_zone(battle.setup->layout, battle.seats[side], zone)),
          frontage_(std::abs(dot(zone.size(), left_of(forward_)))),
          middle_(zone.nearest(point_of_interest(battle, side))) {}

    Point forward() const { return forward_; }

    Point take_middle(float width) {
        wings_ = {width / 2, width / 2};
        return middle_;
    }

    Point take_next(float width, int first_wing) {
        const int wing = (first_wing + taken_++) % 2;
        if (2 * (wings_[wing] + width) > frontage_) { // the next rank
            middle_ = middle_ - forward_ * width;
            wings_ = {0, 0};
        }
        const float offset = wings_[wing] + width / 2;
        wings_[wing] += width;
        return middle_ + left_of(forward_) * (wing == 0 ? offset : -offset);
    }

    /// In file behind the middle, and on the nearest road that crosses the zone there.
    Point take_behind(float width, const Table& table) {
        behind_ += width;
        const Point usual = middle_ - forward_ * behind_;
        const Ray across{usual - left_of(forward_) * frontage_, left_of(forward_), 2 * frontage_};
        std::optional<Point> best;
        for (const int road : table.roads()) {
            for (const Span span : table[road].shape.spans(across)) {
                const Point spot = across.at((span.enter + span.leave) / 2);
                if (zone_.contains(spot) &&
                    (!best || distance(spot, usual) < distance(*best, usual)))
                    best = spot;
            }
        }
        return best.value_or(usual);
    }

private:
    Box zone_;
    Point forward_;
    float frontage_;
    Point middle_;
    std::array<float, 2> wings_{};
    float behind_ = 0;
    int taken_ = 0;
};

} // namespace

Deployment line_facing_goal(const Battle& battle, Side side, float spacing, Generator& generator) {
    const Section& section = battle.section(side);
    std::array<std::optional<Ranks>, max_zones> zones;
    for (int at = 0; const Box& zone : battle.zones(side)) zones[at++].emplace(battle, side, zone);
    const UnitSet wards = named_wards(battle, side);

    FigureOrder order;
    for (const UnitId figure : section.figures.without(section.leader)) order.push_back(figure);
    generator.shuffle(order);
    order = by_station(battle, order, battle.gunners);

    const auto width = [&](UnitId figure) { return spacing + 2 * battle.base_radius(figure); };
    Deployment line{{section.leader, zones[0]->take_middle(width(section.leader))}};
    const int first_wing = generator.below(2);
    for (const UnitId figure : order) {
        Ranks& ranks = *zones[line.size() % battle.zones(side).size()];
        const Point place = wards.has(figure) ? ranks.take_behind(width(figure), *battle.table)
                                              : ranks.take_next(width(figure), first_wing);
        line.push_back({figure, place + ranks.forward() * infiltration_of(battle, figure)});
    }
    // The leader infiltrates only if all his figures do.
    float shared = far_away;
    for (const UnitId figure : section.figures)
        shared = std::min(shared, infiltration_of(battle, figure));
    line[0].at = line[0].at + zones[0]->forward() * shared;
    return line;
}

} // namespace muster::flintloque
