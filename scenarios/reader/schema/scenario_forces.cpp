#include "scenarios/reader/schema/scenario_forces.hpp"

#include "scenarios/reader/schema/rule_clashes.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// A catalogue wants every troop to cost something. Nobody pays this.
constexpr int nominal_points = 1000;

void append_new(std::vector<int>& places, const std::vector<int>& more) {
    for (const int place : more) {
        if (std::ranges::count(places, place) == 0) places.push_back(place);
    }
}

bool needs_own_catalogue(Fields& fields) {
    bool needed = false;
    for (const char* key : {"rules", "specials", "special", "troop"}) needed |= bool{fields[key]};
    const Node* seats = fields["seats"].node();
    const auto adds = [](const Node& seat) {
        return seat.find("units") != nullptr || seat.find("specials") != nullptr;
    };
    return needed || (seats != nullptr && std::ranges::any_of(seats->children, adds));
}

Node& table_in(Node& document, const char* key) {
    Node* table = document.find(key);
    return table != nullptr && table->is_table() ? *table
                                                 : document.put(key, Node::table(document.place));
}

void merge_own_rules(Node& document, const Value& rules, const Names& list_rules) {
    for (const Value& rule : rules.entries()) {
        if (is_among(fold(rule.key()), list_rules)) {
            rule.refuse(rule.name() + " is settled when a list is read, so a scenario cannot "
                                      "change it. Set it in the catalogue");
        }
    }
    if (rules.is_table()) merge(table_in(document, "rules"), *rules.node());
}

/// A new special goes last, and one that replaces another takes its place, so that a list's
/// specials keep their numbers.
void merge_own_specials(Node& document, const Value& specials, const Catalogue& catalogue) {
    for (const Value& entry : specials.entries()) {
        Node& table = table_in(document, "specials");
        if (!catalogue.specials.find(entry.key())) table.erase(entry.key());
        table.put(entry.key(), *entry.node());
    }
}

void merge_own_troops(Node& document, const Value& troops, const Catalogue& catalogue) {
    for (const Value& entry : troops.entries()) {
        if (catalogue.find_troop(entry.key())) {
            entry.warn(fmt::format("the catalogue has a troop called {} too. Lists keep that one, "
                                   "and only the scenario's free units are this one",
                                   in_quotes(entry.key())));
        }
        Node& troop = table_in(document, "troops").put(entry.key(), *entry.node());
        if (troop.is_table() && troop.find("points") == nullptr)
            troop.add("points", Node::of_number(nominal_points, entry.place()));
    }
}

/// The message with the scenario's keys in place of the catalogue's.
std::string with_own_keys(std::string message, Fields& fields) {
    for (const std::string table : {"special", "troop"}) {
        for (const Value& entry : fields[table].entries())
            message = replaced(message, fmt::format("{}s.{}", table, entry.key()), entry.name());
    }
    return message;
}

/// A list's units have been given all that the catalogue's special includes.
void check_same_includes(const Value& specials, const Catalogue& own, const Catalogue& catalogue) {
    for (const Value& entry : specials.entries()) {
        const std::optional<int> place = catalogue.specials.find(entry.key());
        if (place && !std::ranges::is_permutation(own.specials[*place].includes,
                                                  catalogue.specials[*place].includes)) {
            entry.refuse(entry.name() + " replaces the catalogue's special of that name, so it "
                                        "must include the same specials. Give it another name");
        }
    }
}

void read_free_units(Seat& seat, const Value& list, const Catalogue& own) {
    for (const Value& entry : list.items(max_side_size)) {
        Line line = own.read_list_line(entry);
        if (line.unit.leads) entry.refuse(entry.name() + " is free, and a free unit never leads");
        if (line.reserve)
            entry.refuse(entry.name() + " is free, and a free unit is never in reserve");
        line.free = true;
        if (line.count > 0) seat.units.push_back(std::move(line));
    }
}

/// Leaves room on the side for the seat's free units.
void narrow_size(Seat& seat, Fields& fields) {
    const int room = max_side_size - seat.free_count();
    if (const int wanted = fields["size"] ? seat.size.most : seat.size.fewest; wanted > room) {
        fields["units"].refuse(
            fmt::format("{} free units and a list of {} are more than the limit of {} a side",
                        seat.free_count(), wanted, max_side_size),
            Problem::Kind::over_limit);
    } else {
        seat.size.most = std::min(seat.size.most, room);
    }
}

std::optional<std::string> clash_with_seat(std::vector<int> specials, const UnitType& unit,
                                           const Scenario& scenario, int seat) {
    append_new(specials, scenario.seats[seat].specials);
    const auto clash = clash_in_unit(scenario.catalogue->specials, specials, unit.weapon_specials);
    if (!clash) return std::nullopt;
    return fmt::format("in the seat {} of {}, {} {}", in_quotes(scenario.seats[seat].name),
                       in_quotes(scenario.name), unit.name, *clash);
}

/// Its parts and its troop may have other places in the scenario's catalogue.
void renumber(UnitType& unit, const Catalogue& from, const Catalogue& to) {
    for (std::vector<int>* parts : {&unit.parts, &unit.additions}) {
        for (int& part : *parts) {
            const std::string& id = from.parts[part].id;
            if (part < std::ssize(to.parts) && to.parts[part].id == id) continue;
            part = static_cast<int>(std::ranges::find(to.parts, id, &PricedPart::id) -
                                    to.parts.begin());
        }
        std::erase(*parts, std::ssize(to.parts));
    }
    if (unit.base) unit.base = to.find_troop(from.troops[*unit.base].name);
}

} // namespace

int Seat::free_count() const {
    int count = 0;
    for (const Line& line : units) count += line.count;
    return count;
}

std::vector<int> Seat::all_specials() const {
    std::vector<int> all = specials;
    for (const Line& line : units) append_new(all, line.unit.specials);
    return all;
}

void read_own_catalogue(Scenario& scenario, Fields& fields, const ScenarioTerms& terms) {
    if (!terms.read_catalogue || !needs_own_catalogue(fields)) return;
    Problems& problems = fields.problems();
    const Catalogue& catalogue = terms.catalogue;
    Node document = terms.catalogue_document;
    document.remarks.clear();
    for (const char* for_lists : {"factions", "factions_required"}) document.erase(for_lists);
    merge_own_rules(document, fields["rules"], terms.list_rules);
    merge_own_specials(document, fields["special"], catalogue);
    merge_own_troops(document, fields["troop"], catalogue);
    problems.throw_if_any();

    for (const Problem& fault :
         problems_in([&] { scenario.catalogue = terms.read_catalogue(document); })) {
        problems.add(fault.place, with_own_keys(fault.message, fields), fault.kind,
                     with_own_keys(fault.key, fields));
    }
    problems.throw_if_any();
    check_same_includes(fields["special"], *scenario.catalogue, catalogue);
    for (const std::string& slip : scenario.catalogue->warnings) {
        if (!is_among(slip, catalogue.warnings))
            scenario.warnings.push_back(with_own_keys(slip, fields));
    }
}

std::vector<int> read_given_specials(const Scenario& scenario, Fields& fields) {
    std::vector<int> given;
    if (fields["specials"] && scenario.catalogue)
        scenario.catalogue->specials.read_given(fields, given);
    return given;
}

void read_seat_forces(Scenario& scenario, int seat, Fields& fields, std::vector<int> shared) {
    const Value units = fields["units"];
    append_new(shared, read_given_specials(scenario, fields));
    if (!scenario.catalogue) return;
    const int problems = fields.problems().count();
    Seat& own = scenario.seats[seat];
    own.specials = scenario.catalogue->specials.of_unit(shared).all;
    read_free_units(own, units, *scenario.catalogue);
    narrow_size(own, fields);
    if (fields.problems().count() > problems) return;
    Army bare{.lines = own.units};
    bare.lines.insert(bare.lines.begin(), {.unit = {.name = "every unit"}});
    if (const auto cause = why_unseated(bare, scenario, seat)) fields.table().refuse(*cause);
}

Army seated_army(const Army& army, const Catalogue& catalogue, const Scenario& scenario, int seat) {
    const Seat& taken = scenario.seats[seat];
    Army seated = army;
    for (Line& line : seated.lines) renumber(line.unit, catalogue, *scenario.catalogue);
    seated.lines.insert(seated.lines.end(), taken.units.begin(), taken.units.end());
    for (Line& line : seated.lines) {
        append_new(line.unit.specials, taken.specials);
        std::erase_if(line.unit.weapon_specials, [&](const WeaponSpecial& each) {
            return std::ranges::count(taken.specials, each.special) > 0;
        });
    }
    append_new(seated.specials, taken.all_specials());
    return seated;
}

std::optional<std::string> why_unseated(std::vector<int> specials, const Scenario& scenario,
                                        int seat) {
    if (!scenario.catalogue) return std::nullopt;
    append_new(specials, scenario.seats[seat].all_specials());
    std::string cause;
    if (specials.size() > max_list_specials) {
        cause = fmt::format("the side has {} different specials, and the limit is {}",
                            specials.size(), max_list_specials);
    } else if (const auto clash = clash_in_list(scenario.catalogue->specials, specials)) {
        cause = clash->message;
    } else {
        return std::nullopt;
    }
    return fmt::format("in the seat {} of {}, {}", in_quotes(scenario.seats[seat].name),
                       in_quotes(scenario.name), cause);
}

std::optional<std::string> why_unseated(const Army& army, const Scenario& scenario, int seat) {
    if (!scenario.catalogue) return std::nullopt;
    for (const Line& line : army.lines) {
        if (line.count == 0) continue;
        if (auto clash = clash_with_seat(line.unit.specials, line.unit, scenario, seat))
            return clash;
    }
    return why_unseated(army.specials, scenario, seat);
}

Mission mission_of(const Scenario& scenario, const Catalogue& catalogue,
                   const PerSide<std::shared_ptr<const Army>>& armies) {
    Mission mission{scenario.turns, scenario.fewest_turns, scenario.first_seat};
    for (int seat = 0; seat < 2; ++seat) {
        for (const SeatGoal& own : scenario.seats[seat].goals) {
            mission.goals[seat].push_back(own.goal);
            if (own.who.empty()) continue;
            const auto is_meant = [&, id = fold(own.who)](const Line& line) {
                return catalogue.is_called(line.unit, id);
            };
            mission.goals[seat].back().who =
                units_where(*armies[0], 0, is_meant) | units_where(*armies[1], 1, is_meant);
        }
    }
    return mission;
}

} // namespace muster
