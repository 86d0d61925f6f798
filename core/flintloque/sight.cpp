#include "core/flintloque/sight.hpp"

namespace muster::flintloque {
namespace {

bool touches(const Shape& shape, Circle base) {
    return shape.distance_to(base.centre) <= base.radius + 2 * contact_gap;
}

/// What one piece puts on a line of sight.
struct Obstruction {
    bool in_between = false;
    bool holds_target = false;
    float depth = 0; ///< cm of area terrain that count
};

Obstruction obstruction(const Piece& piece, const Ray& line, Circle firer, const Rules& rules) {
    const Shape& shape = piece.shape;
    if (piece.kind.going == Going::linear) {
        return {.in_between = !shape.crossings(line).empty() && !touches(shape, firer)};
    }
    if (shape.form() == Shape::Form::line) return {.in_between = !shape.crossings(line).empty()};

    Obstruction found;
    const Spans spans = shape.spans(line);
    if (spans.empty()) return found;
    for (const Span span : spans) found.depth += span.leave - span.enter;
    if (spans[0].enter == 0 && piece.kind.sight != Sight::blocking) {
        found.depth -= std::min(spans[0].leave, rules.sight_out_of_area);
    }
    found.in_between = found.depth > tolerance;
    found.holds_target = spans.back().leave == line.length;
    return found;
}

Concealment concealment_of(Cover cover) {
    return cover == Cover::heavy ? Concealment::heavy : Concealment::light;
}

} // namespace

Concealment concealment(const Table& table, const Rules& rules, Circle firer, Circle target) {
    const Ray line = Ray::between(firer.centre, target.centre);
    const PieceSet relevant = table.hindering_sight() | table.giving_cover();
    Concealment worst = Concealment::none;
    float area = 0;
    for (const int index : table.bounds().along(relevant, line, 0)) {
        const Piece& piece = table[index];
        const Obstruction found = obstruction(piece, line, firer, rules);
        if (found.in_between && piece.kind.sight != Sight::open) {
            const bool linear = piece.kind.going == Going::linear;
            if (piece.kind.sight == Sight::blocking && !linear) return Concealment::hidden;
            area += found.depth;
            if (area > 0 && area >= rules.sight_blocked_by_area - tolerance) {
                return Concealment::hidden;
            }
            worst = std::max(worst, Concealment::obscured);
        }
        if (piece.kind.cover != Cover::none &&
            (found.holds_target || (found.in_between && touches(piece.shape, target)))) {
            worst = std::max(worst, concealment_of(piece.kind.cover));
        }
    }
    return worst;
}

int concealment_penalty(Concealment concealment, const Rules& rules) {
    switch (concealment) {
    case Concealment::obscured: return rules.obscured_penalty;
    case Concealment::light: return rules.light_cover_penalty;
    case Concealment::heavy: return rules.heavy_cover_penalty;
    default: return 0;
    }
}

} // namespace muster::flintloque
