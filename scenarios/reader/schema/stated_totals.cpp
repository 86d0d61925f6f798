#include "scenarios/reader/schema/stated_totals.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

void check_line(const Line& line, const Node& row, Problems& problems) {
    for (const Remark& remark : row.remarks) {
        if (remark.kind == Remark::Kind::warning) problems.warn(remark.place, remark.text);
        const bool agrees =
            remark.total == line.points || remark.total == line.count * line.unit.points;
        if (remark.kind != Remark::Kind::total_points || agrees || !line.unit.is_priced()) continue;
        problems.warn(remark.place,
                      fmt::format("the line's stated total is {} points, but {} {} cost {}",
                                  remark.total, line.count, line.unit.name, line.points));
    }
}

} // namespace

void check_stated_totals(const Army& army, const Node& list, Problems& problems) {
    const Node& rows = *list.find("units");
    for (std::size_t at = 0; rows.is_list() && at < army.lines.size(); ++at)
        check_line(army.lines[at], rows.children[at], problems);
    for (const Remark& remark : list.remarks) {
        if (remark.total == army.points) continue; // which may stand under the counts
        if (remark.kind == Remark::Kind::total_points && army.is_priced())
            problems.warn(remark.place,
                          fmt::format("the stated total is {} points, but the list costs {}",
                                      remark.total, army.points));
        if (remark.kind == Remark::Kind::total_count && remark.total != army.size)
            problems.warn(
                remark.place,
                fmt::format("the stated total is {}, but the list has {} units and costs {} points",
                            remark.total, army.size, army.points));
    }
}

std::optional<std::string> line_total_slip(const Line& line, int usual) {
    const int stated = line.unit.points;
    const int whole = line.count * usual;
    // The sheet may have been added up at slightly other prices.
    const bool near = line.count > 2 && 4 * std::abs(stated - whole) <= whole;
    if (line.count < 2 || (stated != whole && !near)) return std::nullopt;
    return fmt::format(
        "Points is the cost of one {}, but {} {} the whole line's cost ({} at {}), so the "
        "line is read as {} points. If the column holds each line's total, rename it Total",
        line.unit.name, stated, stated == whole ? "equals" : "is near", line.count, usual,
        line.count * stated);
}

} // namespace muster
