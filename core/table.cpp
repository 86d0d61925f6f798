#include "core/table.hpp"

namespace muster {

void Table::reset(const Box& area) {
    area_ = area;
    all_ = giving_cover_ = hindering_sight_ = high_ = paced_ = roads_ = {};
    top_pace_ = 1;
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
    high_.set(index, piece.kind.high);
    if (piece.kind.move_percent == 100) return;
    paced_.add(index);
    roads_.set(index, piece.kind.is_road());
    top_pace_ = std::max(top_pace_, pace_on(PieceSet::only(index)));
}

float Table::pace_on(PieceSet pieces) const {
    int best = 100;
    int worst = 100;
    for (const int index : pieces& paced_) {
        best = std::max(best, pieces_[index].kind.move_percent);
        worst = std::min(worst, pieces_[index].kind.move_percent);
    }
    return static_cast<float>(best > 100 ? best : worst) / 100;
}

float Table::paced_run(Point from, Point heading, float movement) const {
    const Ray ray{from, heading, movement * top_pace_};
    const PieceSet met = bounds_.along(paced_, ray, 0);
    float run = 0;
    while (true) { // over one stretch of even ground at a time
        PieceSet under;
        float end = far_away;
        for (const int index : met) {
            for (const Span span : pieces_[index].shape.spans(ray)) {
                if (span.enter <= run && run < span.leave) under.add(index);
                if (span.leave > run)
                    end = std::min(end, span.enter > run ? span.enter : span.leave);
            }
        }
        const float pace = pace_on(under);
        if (run + movement * pace <= end) return run + movement * pace;
        movement -= (end - run) / pace;
        run = end;
    }
}

float Table::first_off_road(const Ray& ray, Span stretch) const {
    for (float before = -1; before != stretch.enter;) {
        before = stretch.enter;
        for (const int index : roads_) {
            for (const Span road : pieces_[index].shape.spans(ray)) {
                if (road.enter <= stretch.enter && stretch.enter < road.leave)
                    stretch.enter = road.leave;
            }
        }
    }
    return stretch.empty() ? far_away : stretch.enter;
}

PieceSet Table::overlooked(Point a, Point b) const {
    if (high_.empty()) return {};
    const PieceSet under = containing(high_, a) | containing(high_, b);
    return under.empty() ? under : under | (all_ - high_);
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
