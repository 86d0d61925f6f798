#include "scenarios/reader/schema/army.hpp"

#include "core/sides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace muster {

std::vector<Value> unit_entries(Fields& list) {
    list["catalogue"].text();
    return list["units"].required().items(max_side_size);
}

Line read_line_keys(Fields& row, UnitType unit, bool leads) {
    Line line{std::move(unit)};
    line.unit.name = row["name"].text().value_or(line.unit.name);
    line.count = row["count"].whole({0, max_side_size}).value_or(1);
    line.leader = leads && line.count > 0;
    row.finish();
    return line;
}

bool close_army(Army& army, const std::vector<Value>& entries, Problems& problems) {
    int leaders = 0;
    for (std::size_t at = 0; at < army.lines.size(); ++at) {
        Line& line = army.lines[at];
        line.points = line.count * line.unit.points;
        army.points += line.points;
        army.size += line.count;
        if (!line.leader) continue;
        leaders += line.count;
        if (leaders > 1) {
            entries[at].refuse(line.count > 1 ? "a list has one leader: give him a line of his own"
                                              : "a list has one leader, and this is a second");
        }
    }
    if (army.size > max_side_size) {
        problems.add(army.place, fmt::format("the list has {} units, and the limit is {} a side",
                                             army.size, max_side_size));
    }
    if (army.size == 0 && problems.count() == 0) problems.add(army.place, "the list has no units");
    problems.throw_if_any();
    if (leaders > 0) return false;

    const auto rank = [](const Line& line) {
        return std::tuple{line.count == 0, -line.unit.points, fold(line.unit.name),
                          line.unit.troop};
    };
    std::ranges::min_element(army.lines, {}, rank)->leader = true;
    return true;
}

} // namespace muster
