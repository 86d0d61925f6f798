#include "reports/files/catalogue_workbook.hpp"

#include "reports/files/input_sheets.hpp"
#include "reports/files/scenario_sheets.hpp"
#include "reports/print/formula.hpp"
#include "scenarios/reader/loader/documents.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/sheets/columns.hpp"

namespace muster {
namespace {

Node list_of_names(const Names& names) {
    Node list = Node::list();
    for (const std::string& name : names) list.add("", Node::of_text(name));
    return list;
}

Names ally_names(const Catalogue& catalogue, const Faction& faction) {
    return transformed(faction.allies, [&](int ally) { return catalogue.factions[ally].name; });
}

/// A shipped faction does without what was removed, but a workbook's may not name that.
void split_factions(Node& document, const Catalogue& catalogue) {
    Node factions = Node::table();
    Node limits = Node::table();
    for (const Faction& faction : catalogue.factions) {
        Node& entry = factions.add(faction.name, *document.find_path({"factions", faction.name}));
        entry.put("troops", list_of_names(transformed(faction.troops, [&](int troop) {
                      return catalogue.troops[troop].name;
                  })));
        if (entry.find("options") != nullptr)
            entry.put("options", list_of_names(transformed(faction.options, [&](int part) {
                          return catalogue.word_for(part);
                      })));
        if (entry.find("allies") != nullptr)
            entry.put("allies", list_of_names(ally_names(catalogue, faction)));
        for (const ListLimit& limit : faction.limits) {
            if (catalogue.unknown_label(limit.name)) continue;
            limits.add(limit.name, *entry.find_path({"limits", limit.name}))
                .add("faction", Node::of_text(faction.name));
        }
        entry.erase("limits");
    }
    document.put("factions", std::move(factions));
    document.put("limits", std::move(limits));
}

/// The document with only what the catalogue has taken from it.
Node tables_in_use(Node document, const Catalogue& catalogue) {
    split_factions(document, catalogue);
    Node& surcharges = document.put("surcharges", Node::table());
    for (const Surcharge& each : catalogue.surcharges)
        surcharges.add(each.name, Node::table()).add("points", Node::of_number(each.points));
    for (Node& table : document.children) {
        const TableInfo* info = table_named(table.id);
        if (info == nullptr || info->settings) continue;
        std::erase_if(table.children, [&](const Node& entry) {
            return !entry.is_table() || (table.id == "troops" && !catalogue.find_troop(entry.key));
        });
    }
    return document;
}

OutputSheet game_sheet(const Catalogue& catalogue) {
    OutputSheet sheet = settings_sheet("game");
    sheet.rows = {{"format", file_format, "The version of this layout."},
                  {"system", catalogue.system, "The rule system."},
                  {"name", catalogue.name, "The catalogue's name."}};
    if (!catalogue.description.empty())
        sheet.rows.push_back({"description", catalogue.description});
    if (!catalogue.source.empty())
        sheet.rows.push_back(
            {"source", catalogue.source, "Where the numbers come from. Every result repeats it."});
    if (catalogue.factions_required)
        sheet.rows.push_back({"factions_required", "yes", "Every list must fit a faction."});
    return sheet;
}

OutputSheet rules_sheet(const Catalogue& catalogue) {
    OutputSheet sheet = settings_sheet("rules");
    for (const KeyInfo& key : catalogue.rules) {
        sheet.rows.push_back({key.key, number_or_text(key.value), key.description()});
    }
    return sheet;
}

/// What the catalogue means, by item. A name that a sheet cannot hold shows as a difference here.
std::map<std::string, std::string> meanings_of(const Catalogue& catalogue) {
    std::map<std::string, std::string> meanings{{"name", catalogue.name},
                                                {"source", catalogue.source}};
    const auto labels_text = [](const Labels& labels) {
        return labels.title + joined(labels.tags, "\n");
    };
    for (const PricedPart& part : catalogue.parts) {
        meanings[part.item] = std::to_string(part.points) + labels_text(part.labels);
    }
    for (const UnitType& troop : catalogue.troops) {
        std::string& meaning = meanings[item_of(troop)] += labels_text(troop.labels);
        for (const Stat& stat : troop.details->explain()) meaning += "\n" + fold(stat.value);
    }
    for (int at = 0; const SpecialRule& rule : catalogue.specials.all()) {
        meanings[rule.item] += rule.text + wording_of(catalogue.specials, at);
        ++at;
    }
    for (std::size_t at = 0; const TroopRules& rules : catalogue.troop_rules) {
        std::string& meaning = meanings[item_of(catalogue.troops[at++])];
        if (rules.unique) meaning += "\nunique";
        if (rules.options) meaning += "\n+" + joined(catalogue.names_of(*rules.options), "+");
    }
    for (const Faction& faction : catalogue.factions) {
        meanings["factions." + faction.name] =
            joined({faction.title, joined(catalogue.names_of(faction.options), "+"),
                    joined(ally_names(catalogue, faction), "+"), faction.allies_limit.text()},
                   "\n");
    }
    return meanings;
}

constexpr const char* exported_workbook = "the exported workbook";

InputError changed_by_export(const Place& place, const std::string& item) {
    return {place,
            in_quotes(item) +
                " would not read back from a workbook as it is written. Look for a name or a text "
                "that a sheet takes for something else, such as Total or a dash, and change it",
            Problem::Kind::bad_request};
}

void require_same_meaning(const Catalogue& catalogue, const Catalogue& exported) {
    const auto copy = meanings_of(exported);
    for (const auto& [item, meaning] : meanings_of(catalogue)) {
        const auto found = copy.find(item);
        if (found == copy.end() || found->second != meaning)
            throw changed_by_export(catalogue.place, item);
    }
}

void require_same_scenarios(const std::vector<Node>& scenarios, const Catalogue& exported,
                            const Node& catalogue, const std::string& bytes) {
    const Place place = Place::in(exported_workbook);
    InputBudget budget;
    const std::unique_ptr<Workbook> workbook = open_workbook(bytes, place, budget);
    const Names sheets = scenario_sheets(*workbook, place, budget);
    for (std::size_t at = 0; at < scenarios.size(); ++at) {
        const Node copy = workbook_scenario(*workbook, place, sheets.at(at), budget);
        if (const auto key = first_difference(scenarios[at], copy))
            throw changed_by_export(scenarios[at].place, *key);
        exported.read_scenario(copy, catalogue);
    }
}

} // namespace

std::string catalogue_workbook(const System& system, const Node& document,
                               const Catalogue& catalogue, const std::vector<Node>& scenarios,
                               const std::vector<OutputSheet>& more) {
    const Node tables = tables_in_use(document, catalogue);
    std::vector<OutputSheet> sheets{game_sheet(catalogue)};
    for (const TableInfo& info : catalogue_tables()) {
        const Node* table = tables.find(info.key);
        if (info.key == "rules") {
            sheets.push_back(rules_sheet(catalogue));
        } else if (table != nullptr && table->is_table() && info.settings) {
            sheets.push_back(settings_sheet(info.key, *table));
        } else if (table != nullptr && !table->children.empty()) {
            sheets.push_back(entries_sheet(info.key, *table));
        }
    }
    std::ranges::transform(scenarios, std::back_inserter(sheets), scenario_sheet);
    if (catalogue.formula) sheets.push_back(report::formula_sheet(*catalogue.formula));
    sheets.insert(sheets.end(), more.begin(), more.end());
    std::string bytes = xlsx_bytes(sheets);
    const Node read_back = Documents{}.parse(bytes, exported_workbook);
    const auto exported = system.read_catalogue(read_back);
    require_same_meaning(catalogue, *exported);
    if (!scenarios.empty()) require_same_scenarios(scenarios, *exported, read_back, bytes);
    return bytes;
}

} // namespace muster
