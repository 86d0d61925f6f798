#include "core/table.hpp"

namespace muster {

void Table::reset(const Box& area) {
    area_ = area;
    all_ = giving_cover_ = hindering_sight_ = {};
    by_going_ = {};
    pieces_.clear();
}

void Table::add(const Piece& piece) {
    const int index = pieces_.size();
    pieces_.push_back(piece);
    bounds_.set(index, piece.shape.bounds());
    all_.add(index);
    by_going_[static_cast<int>(piece.kind.going)].add(index);
    giving_cover_.set(index, piece.kind.cover != Cover::none);
    hindering_sight_.set(index, piece.kind.sight != Sight::open);
}

PieceSet Table::containing(PieceSet among, Point point) const {
    PieceSet found;
    for (const int index : bounds_.within(among, point, 0)) {
        found.set(index, pieces_[index].shape.contains(point));
    }
    return found;
}

PieceSet Table::touching(PieceSet among, Circle circle) const {
    PieceSet found;
    for (const int index : bounds_.within(among, circle.centre, circle.radius)) {
        found.set(index, pieces_[index].shape.distance_to(circle.centre) <= circle.radius);
    }
    return found;
}

Table::Stop Table::first_block(const Ray& ray, float radius) const {
    Stop stop{ray.length, -1};
    for (const int index : bounds_.along(with(Going::blocking), ray, radius)) {
        const float run = pieces_[index].shape.run_until_touching(ray, radius);
        if (run < stop.run) stop = {run, index};
    }
    return stop;
}

float Table::run_inside_block(const Ray& ray) const {
    for (const int index : bounds_.within(with(Going::blocking), ray.from, 0)) {
        const Spans inside = pieces_[index].shape.spans(ray);
        if (!inside.empty() && inside[0].enter == 0) return inside[0].leave;
    }
    return 0;
}

} // namespace muster
