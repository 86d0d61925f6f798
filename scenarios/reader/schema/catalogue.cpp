#include "scenarios/reader/schema/catalogue.hpp"

#include "core/sides.hpp"
#include "scenarios/reader/schema/rule_clashes.hpp"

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
        for (const int special : line.unit.specials) {
            if (line.count > 0 && std::ranges::count(army.specials, special) == 0)
                army.specials.push_back(special);
        }
        if (line.leader) leaders += line.count;
        if (line.leader && leaders > 1) extra_leaders.push_back(at);
    }
    std::ranges::sort(army.specials);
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

std::shared_ptr<const Army> Catalogue::read_army(const Node& list, KeyLog* log) const {
    Problems problems;
    Fields fields{list, problems, log};
    auto army = std::make_shared<Army>();
    read_heading(*army, list, fields, system);
    fields["catalogue"].text();
    read_list_keys(*army, fields);
    const std::vector<Value> entries = fields["units"].required().items(max_side_size);
    for (const Value& entry : entries) {
        army->lines.push_back(read_list_line(entry));
        army->lines.back().unit.hash = subkey(army->hash, army->lines.size());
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
    if (army->specials.size() > max_list_specials) {
        fields.table().refuse(fmt::format("the list has {} different specials, and the limit is {}",
                                          army->specials.size(), max_list_specials),
                              Problem::Kind::over_limit);
    }
    if (const auto clash =
            problems.count() == 0 ? clash_in_list(specials, army->specials) : std::nullopt) {
        const auto bears_it = [&](const Line& line) {
            return line.count > 0 && std::ranges::count(line.unit.specials, clash->aura) > 0;
        };
        entries[std::ranges::find_if(army->lines, bears_it) - army->lines.begin()].refuse(
            clash->message);
    }
    if (army->size == 0 && problems.count() == 0) fields.table().refuse("the list has no units");
    problems.throw_if_any();
    choose_leader(*army);
    warn_of_idle_specials(*army, problems);
    if (army->points_limit) army->require_points("points_limit");
    return army;
}

Line Catalogue::read_list_line(const Value& entry) const {
    Fields row{entry};
    Line line{read_unit_type(row)};
    const std::optional<std::string> own_name =
        row.key("name", "Your own name for this line.").text();
    line.unit.name = own_name.value_or(line.unit.name);
    line.unit.has_own_name = own_name.has_value();
    line.count =
        row.key("count", "How many of them the list has.").whole({0, max_side_size}).value_or(1);
    line.reserve =
        row.key("reserve", "Yes if it is the first to be held back.").flag().value_or(false);
    line.place = entry.place();
    row.finish();
    return line;
}

void Army::require_points(const std::string& purpose) const {
    const auto line = std::ranges::find_if(lines, &Line::lacks_points);
    if (line == lines.end()) return;
    throw InputError(
        line->place,
        fmt::format("{} needs the list's points, and {} is a profile with none. Give each "
                    "such line its points, or name a troop of the catalogue",
                    purpose, in_quotes(line->unit.name)),
        Problem::Kind::bad_request);
}

std::shared_ptr<const Army> Catalogue::make_army(std::vector<Line> lines,
                                                 std::string army_name) const {
    auto army = std::make_shared<Army>();
    army->lines = std::move(lines);
    if (!add_up(*army).empty() || army->size < 1 || army->size > max_side_size) return nullptr;
    if (army->specials.size() > max_list_specials || clash_in_list(specials, army->specials))
        return nullptr;
    for (const Line& line : army->lines)
        army->hash =
            subkey(subkey(army->hash, line.unit.hash), line.count + (line.reserve ? max_units : 0));
    army->name = army_name.empty() ? typed_text(*army) : std::move(army_name);
    choose_leader(*army);
    return army;
}

void Catalogue::read_list_keys(Army& army, Fields& fields) const {
    const Value faction = fields["faction"];
    army.faction_place = faction.place();
    if (const std::optional<std::string> text = faction.text()) {
        army.faction = find_faction(*text);
        if (army.faction == nullptr)
            faction.refuse(unknown_faction(*text), Problem::Kind::unknown_name);
    }
    const Value limit = fields["points_limit"];
    army.points_limit = limit.whole({1, max_points_limit});
    army.points_limit_place = limit.place();
}

/// The catalogue warns of its own troops.
void Catalogue::warn_of_idle_specials(const Army& army, Problems& problems) const {
    for (const Line& line : army.lines) {
        if (line.unit.specials.empty() || line.count == 0) continue;
        const Names known = line.unit.base ? idle_specials(troops[*line.unit.base]) : Names{};
        const std::optional<bool> leads =
            line.leader && line.count > 1 ? std::nullopt : std::optional{line.leader};
        for (const std::string& slip : idle_specials(line.unit, leads)) {
            if (std::ranges::count(known, slip) == 0)
                problems.warn(line.place, line.unit.name + ": " + slip);
        }
    }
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

int Catalogue::surcharges_on(const Names& items) const {
    int total = 0;
    for (const Surcharge& each : surcharges) total += each.is_paid_by(items) ? each.points : 0;
    return total;
}

std::string typed_text(const Army& army) {
    const auto text = [](auto& line) { return std::to_string(line.count) + " " + line.unit.troop; };
    return joined(transformed(army.lines, text), ", ");
}

std::uint64_t hash_of_parts(const UnitType& unit) {
    std::uint64_t hash = unit.leads ? 2 : 1;
    for (const int part : unit.parts) hash = subkey(hash, part);
    for (const WeaponSpecial& each : unit.weapon_specials) hash = subkey(hash, each.special);
    for (const Swap& swap : unit.swaps) hash = hash_of(swap.name, hash);
    return hash;
}

} // namespace muster
