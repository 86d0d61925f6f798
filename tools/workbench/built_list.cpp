#include "tools/workbench/built_list.hpp"

#include "reports/files/toml_export.hpp"
#include "reports/print/printed_units.hpp"
#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/list_standing.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/plain_words.hpp"

namespace muster::workbench {
namespace {

/// The lines with their keys spelt in one way, whatever a sheet's headings were.
DataList lines_data(const Node& list, const Army& army) {
    const Node units = with_typed_cells(*list.find("units"));
    DataList lines;
    for (const Node& written : units.children) {
        const Line& line = army.lines.at(lines.size());
        Record fields;
        for (const Node& value : written.children) {
            if (is_among(value.id, {"count", "leader", "general", "reserve", "notes"})) continue;
            fields.emplace_back(value.id, data_of(value));
        }
        fields.emplace_back("count", line.count);
        if (line.unit.leads) fields.emplace_back("leader", true);
        if (line.reserve) fields.emplace_back("reserve", true);
        lines.emplace_back(std::move(fields));
    }
    return lines;
}

DataList limits_data(const Catalogue& catalogue, const Army& army) {
    if (army.faction == nullptr) return {};
    return transformed(
        standings_in(catalogue, army, *army.faction), [&](const LimitStanding& each) -> Data {
            const std::string count = std::to_string(each.held.units);
            return Record{{"text", with_printed_names(each.limit->text(), catalogue)},
                          {"held", each.limit->has_points_share()
                                       ? count + ", for " + share_text(each.held, army)
                                       : count},
                          {"met", each.met}};
        });
}

/// What a typed list leaves out.
Names settings_for(const Node& list) {
    Names settings;
    for (const char* key : {"name", "faction", "points_limit"}) {
        const Node* value = list.find(key);
        if (value == nullptr) continue;
        settings.push_back(Setting::of({key}, *value, Setting::Input::list, 0).text());
    }
    const auto is_typed = [](const Node& line) {
        return std::ranges::all_of(line.keys(), [](const std::string& key) {
            return is_among(key, {"troop", "count", "leader"});
        });
    };
    if (!std::ranges::all_of(list.find("units")->children, is_typed))
        settings.push_back(lines_setting(list).text());
    return settings;
}

DataList printed_problems(std::vector<Problem> problems, const Catalogue& catalogue) {
    for (Problem& problem : problems) {
        problem.message = with_printed_names(message_in_words(problem), catalogue);
        problem.key.clear();
    }
    return problems_data(problems);
}

/// Those that the list's faction allows the unit, or the ally that has it.
std::vector<int> options_open_to(const Catalogue& catalogue, const Army& army,
                                 const UnitType& unit) {
    if (!unit.base) return {};
    if (army.faction == nullptr)
        return catalogue.troop_rules[*unit.base].options.value_or(catalogue.usual_options());
    const IndexSet allies = allies_with_troop(catalogue, *army.faction, unit);
    return catalogue.options_of(
        *unit.base,
        allies.any() ? catalogue.factions[army.faction->allies[allies.first()]] : *army.faction);
}

std::ptrdiff_t unused_weapons(const UnitType& unit) {
    return std::ranges::count_if(
        unit.details->facts().weapons.value_or(std::vector<CarriedWeapon>{}),
        [](const CarriedWeapon& weapon) { return weapon.slots.empty(); });
}

/// Whether a line is any different in a battle for the option that it has taken.
bool makes_a_difference(const Catalogue& catalogue, int option, const Line& plain,
                        const Line& equipped) {
    if (catalogue.is_plain_reputation(option) || catalogue.has_option(plain.unit, option))
        return false;
    const auto idle = [&](const Line& line) {
        return catalogue.idle_specials(line.unit, line.leader).size();
    };
    if (idle(equipped) > idle(plain)) return false;
    const bool is_spare = unused_weapons(equipped.unit) > unused_weapons(plain.unit);
    return !is_spare || equipped.unit.specials != plain.unit.specials ||
           equipped.unit.details->formula_profile() != plain.unit.details->formula_profile();
}

/// Each is tried, and has what it would add to the price of one unit.
DataList options_data(const Catalogue& catalogue, const Node& list, const Army& army,
                      std::size_t at) {
    const Line& line = army.lines[at];
    const Node* troop = list.find("units")->children[at].find("troop");
    DataList offered;
    for (const int option :
         troop != nullptr ? options_open_to(catalogue, army, line.unit) : std::vector<int>{}) {
        if (catalogue.is_for_leaders(option) && !line.unit.leads) continue;
        Node changed = list;
        changed.find("units")->children[at].put(
            "troop", Node::of_text(troop->text + "+" + catalogue.word_for(option)));
        problems_in([&] {
            const std::shared_ptr<const Army> trial = catalogue.read_army(changed);
            if (!makes_a_difference(catalogue, option, line, trial->lines[at])) return;
            offered.emplace_back(
                Record{{"name", catalogue.word_for(option)},
                       {"title", printed_option(catalogue, option)},
                       {"points", trial->lines[at].unit.points - line.unit.points}});
        });
    }
    return offered;
}

/// The printed name of each word after the first of a line's troop.
Record additions_data(const Catalogue& catalogue, const UnitType& unit) {
    Record titles;
    for (const int part : unit.additions)
        titles.emplace_back(catalogue.word_for(part), printed_part(catalogue, part));
    for (const Swap& swap : unit.swaps) titles.emplace_back(swap.name, printed_swap(swap));
    return titles;
}

/// Whether it has its troop in text, and is not a sheet's row that is yet to be understood.
bool is_plain_line(const Node& line) {
    return line.find("troop") != nullptr && line.find("troop")->is_wording() &&
           !line.is_from_sheet();
}

Data value_in(const Node& list, const char* key) {
    return list.find(key) != nullptr ? data_of(*list.find(key)) : Data{};
}

/// Whether the list names the catalogue, or a file that it is made from.
bool is_kept_with(const Node& list, const Names& files) {
    const std::optional<Reference> named = catalogue_named_by(list);
    return named && is_among(canonical_name(*named), files);
}

/// The catalogue, and then each that it extends.
Names lineage_of(const Sources& sources) {
    Names files{canonical_name({sources.names.catalogue})};
    for (Node document = sources.catalogue;
         const std::optional<Reference> base = sources.documents->base_of(document);) {
        files.push_back(canonical_name(*base));
        document = sources.documents->load(*base, FileKind::any, sources.system->name());
    }
    return files;
}

} // namespace

Record choices_data(const Catalogue& catalogue) {
    const PrintTerms terms = catalogue.print_terms();
    const auto troops = transformed(catalogue.troops, [&](const UnitType& troop) {
        const PrintedProfile profile = troop.details->printed();
        return Record{{"name", troop.name},
                      {"title", printed_troop(catalogue, troop)},
                      {"points", troop.points},
                      {"profile", report::stats_text(terms, profile.stats)},
                      {"equipment", report::equipment_of(catalogue, troop, profile)},
                      {"unique", catalogue.is_unique(troop)}};
    });
    const auto factions = transformed(catalogue.factions, [&](const Faction& faction) {
        Names own;
        for (const UnitType& troop : catalogue.troops) {
            if (has_troop(catalogue, faction, troop)) own.push_back(troop.name);
        }
        return Record{
            {"name", faction.name},
            {"title", faction.title == faction.name ? in_title_case(faction.name) : faction.title},
            {"troops", own},
            {"allies",
             transformed(faction.allies, [&](int ally) { return catalogue.factions[ally].name; })}};
    });
    return {{"troops", troops}, {"factions", factions}};
}

DataList lists_data(const Names& lists, const Inputs& inputs) {
    const ListResolver resolver{inputs.sources.catalogue};
    const Names lineage = lineage_of(inputs.sources);
    return transformed(lists, [&](const std::string& name) -> Data {
        Node list;
        std::shared_ptr<const Army> army;
        const std::vector<Problem> problems = problems_in([&] {
            list = inputs.sources.documents->load({name}, FileKind::list);
            resolver.resolve(list);
            army = inputs.catalogue->read_army(list);
            inputs.require_legal(*army, 0);
        });
        const std::string file = name.substr(0, name.rfind('#'));
        const bool belongs =
            is_kept_with(list, lineage) || is_among(canonical_name({file}), lineage);
        const char* home = names_catalogue(list) || file != name ? "elsewhere" : "anywhere";
        const Record about{{"name", name},
                           {"title", list.find("name") != nullptr ? list.find("name")->text : name},
                           {"belongs", belongs ? "here" : home},
                           {"problems", printed_problems(problems, *inputs.catalogue)}};
        // A list that names what has gone can still be mended in the builder.
        if (const Node* units = list.find("units");
            !army && units != nullptr && units->is_list() &&
            std::ranges::all_of(units->children, is_plain_line))
            return about + Record{{"faction", value_in(list, "faction")},
                                  {"points_limit", value_in(list, "points_limit")},
                                  {"units", data_of(with_typed_cells(*units))}};
        if (!army) return about;
        return about + Record{{"points", army->points},
                              {"faction", army->faction != nullptr ? army->faction->name : ""},
                              {"points_limit", army->points_limit},
                              {"units", lines_data(list, *army)}};
    });
}

Record built_list_data(const Node& list, const EditedCatalogue& edited, const Project& project) {
    const Inputs inputs{edited.sources(project)};
    const Catalogue& catalogue = *inputs.catalogue;
    const std::shared_ptr<const Army> army = catalogue.read_army(list);
    DataList lines;
    for (const Line& line : army->lines) {
        lines.emplace_back(Record{{"title", printed_troop(catalogue, line.unit)},
                                  {"points", line.points},
                                  {"additions", additions_data(catalogue, line.unit)},
                                  {"options", options_data(catalogue, list, *army, lines.size())}});
    }
    const std::vector<Problem> problems = problems_in([&] { inputs.require_legal(*army, 0); });
    Names notes = army->notes;
    if (const auto trial = trial_text(catalogue, *army, inputs.vocabulary().unit))
        notes.push_back("This list is " + *trial + ".");
    for (std::string& note : notes) note = with_printed_names(note, catalogue);
    return {{"points", army->points},
            {"size", army->size},
            {"sizes", std::array{catalogue.size.fewest, catalogue.size.most}},
            {"lines", lines},
            {"limits", limits_data(catalogue, *army)},
            {"notes", notes},
            {"problems", printed_problems(problems, catalogue)},
            {"operand", typed_text(*army)},
            {"set", settings_for(list)}};
}

std::string built_list_file(const Node& list, const EditedCatalogue& edited,
                            const std::string& file, const Project& project) {
    const Inputs inputs{edited.sources(project)};
    const std::shared_ptr<const Army> army = inputs.catalogue->read_army(list);
    inputs.require_legal(*army, 0);
    return list_file(inputs, list, "Built in Muster's workbench", file, army->name);
}

} // namespace muster::workbench
