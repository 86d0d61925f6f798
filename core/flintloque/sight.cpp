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
    Spans spans; ///< of area terrain that count
};

[[gnu::always_inline]] inline Obstruction obstruction(const Piece& piece, const Ray& line,
                                                      Circle firer, const Rules& rules) {
    const Shape& shape = piece.shape;
    if (piece.kind.going == Going::linear) {
        return {.in_between = !shape.crossings(line).empty() && !touches(shape, firer)};
    }
    if (shape.form() == Shape::Form::line) return {.in_between = !shape.crossings(line).empty()};

    Obstruction found{.spans = shape.spans(line)};
    Spans& spans = found.spans;
    if (spans.empty()) return found;
    if (spans[0].enter == 0 && piece.kind.sight != Sight::blocking) {
        spans[0].enter = std::min(spans[0].leave, rules.real("sight_out_of_area"));
    }
    found.in_between = spans.size() > 1 || spans[0].leave - spans[0].enter > tolerance;
    found.holds_target = spans.back().leave == line.length;
    return found;
}

/// The stretches of a line that lie in area terrain.
using AreaSpans = FixedVector<Span, max_pieces * max_corners>;

/// Ground that lies under two pieces counts once.
float depth_of(AreaSpans& spans) {
    std::ranges::sort(spans, {}, &Span::enter);
    float depth = 0;
    float reached = 0;
    for (const Span span : spans) {
        depth += std::max(span.leave - std::max(span.enter, reached), 0.0F);
        reached = std::max(reached, span.leave);
    }
    return depth;
}

Concealment worse(Concealment a, Concealment b, const Rules& rules) {
    const int more = concealment_penalty(a, rules) - concealment_penalty(b, rules);
    return more > 0 || (more == 0 && a > b) ? a : b;
}

} // namespace

Concealment concealment(const Table& table, const Rules& rules, Circle firer, Circle target) {
    const Ray line = Ray::between(firer.centre, target.centre);
    const PieceSet relevant = table.hindering_sight() | table.giving_cover();
    Concealment worst = Concealment::none;
    AreaSpans area;
    const PieceSet hindering =
        table.high().empty()
            ? table.hindering_sight()
            : table.hindering_sight() - table.overlooked(firer.centre, target.centre);

    for (const int index : table.bounds().along(relevant, line, 0)) {
        const Piece& piece = table[index];
        const Obstruction found = obstruction(piece, line, firer, rules);
        if (found.in_between && hindering.has(index)) {
            const bool linear = piece.kind.going == Going::linear;
            if (piece.kind.sight == Sight::blocking && !linear) return Concealment::hidden;
            for (const Span span : found.spans) area.push_back(span);
            worst = worse(worst, Concealment::obscured, rules);
        }
        if (piece.kind.cover != Cover::none &&
            (found.holds_target || (found.in_between && touches(piece.shape, target)))) {
            worst = worse(worst, concealment_of(piece.kind.cover), rules);
        }
    }
    const bool hidden =
        !area.empty() && depth_of(area) >= rules.real("sight_blocked_by_area") - tolerance;
    return hidden ? Concealment::hidden : worst;
}

Concealment concealment(const Battle& battle, const Rules& rules, UnitId firer, UnitId target) {
    const auto trace = [&] {
        return concealment(*battle.table, rules, battle.bases[firer], battle.bases[target]);
    };
    return &rules == &battle.rules() ? battle.sight_lines.get(firer, target, trace) : trace();
}

Concealment concealment_of(Cover cover) {
    if (cover == Cover::none) return Concealment::none;
    return cover == Cover::heavy ? Concealment::heavy : Concealment::light;
}

int concealment_penalty(Concealment concealment, const Rules& rules) {
    switch (concealment) {
    case Concealment::obscured: return rules["obscured_penalty"];
    case Concealment::light: return rules["light_cover_penalty"];
    case Concealment::heavy: return rules["heavy_cover_penalty"];
    default: return 0;
    }
}

} // namespace muster::flintloque
