#include "scenarios/reader/schema/catalogue.hpp"

#include "core/sides.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// Sums the lines. Returns the places of those that bring a leader too many.
std::vector<std::size_t> add_up(Army& army) {
    std::vector<std::size_t> extra_leaders;
    int leaders = 0;
    for (std::size_t at = 0; at < army.lines.size(); ++at) {
        Line& line = army.lines[at];
        line.leader = line.unit.leads && line.count > 0;
        line.points = line.count * line.unit.points;
        army.points += line.points;
        army.size += line.count;
        if (line.leader) leaders += line.count;
        if (line.leader && leaders > 1) extra_leaders.push_back(at);
    }
    return extra_leaders;
}

/// The dearest unit leads, and ties go by name, so that the order of the lines does not matter.
bool leads_before(const Line& a, const Line& b) {
    const auto rank = [](const Line& line) {
        return std::pair{line.count == 0, -line.unit.points};
    };
    if (rank(a) != rank(b) || a.unit.hash == b.unit.hash) return rank(a) < rank(b);
    return std::pair{fold(a.unit.name), a.unit.troop} < std::pair{fold(b.unit.name), b.unit.troop};
}

} // namespace

std::shared_ptr<const Army> Catalogue::read_army(const Node& list) const {
    Problems problems;
    Fields fields{list, problems};
    auto army = std::make_shared<Army>();
    read_heading(*army, list, fields, system);
    fields["catalogue"].text();
    const std::vector<Value> entries = fields["units"].required().items(max_side_size);
    for (const Value& entry : entries) {
        Fields row{entry};
        Line& line = army->lines.emplace_back(Line{read_unit_type(row)});
        line.unit.name = row["name"].text().value_or(line.unit.name);
        line.unit.hash = subkey(army->hash, army->lines.size());
        line.count = row["count"].whole({0, max_side_size}).value_or(1);
        row.finish();
    }
    fields.finish();

    for (const std::size_t at : add_up(*army)) {
        entries[at].refuse(army->lines[at].count > 1
                               ? "a list has one leader: give him a line of his own"
                               : "a list has one leader, and this is a second");
    }
    if (army->size > max_side_size) {
        fields.table().refuse(fmt::format("the list has {} units, and the limit is {} a side",
                                          army->size, max_side_size),
                              Problem::Kind::over_limit);
    }
    if (army->size == 0 && problems.count() == 0) fields.table().refuse("the list has no units");
    problems.throw_if_any();
    choose_leader(*army);
    return army;
}

std::shared_ptr<const Army> Catalogue::make_army(std::vector<Line> lines,
                                                 std::string army_name) const {
    auto army = std::make_shared<Army>();
    army->lines = std::move(lines);
    if (!add_up(*army).empty() || army->size < 1 || army->size > max_side_size) return nullptr;
    for (const Line& line : army->lines)
        army->hash = subkey(subkey(army->hash, line.unit.hash), line.count);
    army->name = army_name.empty() ? typed_text(*army) : std::move(army_name);
    choose_leader(*army);
    return army;
}

void Catalogue::choose_leader(Army& army) const {
    if (std::ranges::any_of(army.lines, &Line::leader)) return;
    Line& line = *std::ranges::min_element(army.lines, leads_before);
    line.leader = true;
    army.points -= line.points;
    army.notes.push_back(appoint_leader(line));
    army.points += line.points;
}

Names Catalogue::items_of(const UnitType& unit) const {
    return transformed(unit.parts, [&](const int part) { return parts[part].item; });
}

std::string typed_text(const Army& army) {
    const auto text = [](auto& line) { return std::to_string(line.count) + " " + line.unit.troop; };
    return joined(transformed(army.lines, text), ", ");
}

std::uint64_t hash_of_parts(const UnitType& unit) {
    std::uint64_t hash = 1;
    for (const int part : unit.parts) hash = subkey(hash, part);
    return hash;
}

} // namespace muster
