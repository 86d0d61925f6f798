#include "reports/print/roster.hpp"

#include "reports/files/toml_export.hpp"
#include "reports/formats/formats.hpp"
#include "reports/html/templates.hpp"
#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/list_standing.hpp"
#include "scenarios/reader/sheets/text_list.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

struct Roster {
    struct Entry {
        const Line* line = nullptr;
        const Node* written = nullptr; ///< the line in the list's document
        PrintedProfile profile;
        Names equipment;
    };

    /// The list must outlive it.
    explicit Roster(const CheckedFile& list);

    /// "12 figures, 396 points"
    std::string size_text() const;

    const Inputs& inputs;
    const Army& army;
    PrintTerms terms;
    std::vector<Entry> entries;
    Names facts;
    Grid weapons;
    std::vector<PrintedRule> rules;
};

Roster::Roster(const CheckedFile& list)
    : inputs(*list.inputs), army(*list.army), terms(inputs.catalogue->print_terms()),
      facts(inputs.catalogue->roster_facts(army)), weapons{terms.weapon_headings, {}} {
    const Catalogue& catalogue = *inputs.catalogue;
    const Node& units = *list.list.find("units");
    if (const auto allies = allies_text(catalogue, army)) facts.push_back(*allies);
    if (const auto trial = trial_text(catalogue, army, inputs.vocabulary().unit))
        facts.push_back("This list is " + *trial);
    Names carried;
    for (const Line& line : army.lines) {
        const std::size_t at = entries.size();
        const Node* written =
            units.is_list() ? &units.children[at] : units.find(std::to_string(at + 1));
        Entry& entry = entries.emplace_back(Entry{&line, written, line.unit.details->printed()});
        entry.equipment = equipment_of(catalogue, line.unit, entry.profile);
        if (line.count == 0) continue;
        carried.insert(carried.end(), entry.profile.weapons.begin(), entry.profile.weapons.end());
        add_rules(rules, entry.profile.rules);
    }
    for (const int special : catalogue.specials.with_states(army.specials))
        rules.push_back(printed_special(catalogue, special));
    std::ranges::copy_if(terms.weapons, std::back_inserter(weapons.rows),
                         [&](const Names& row) { return is_among(row[0], carried); });
    weapons = without_empty_columns(std::move(weapons));
}

std::string Roster::size_text() const {
    const std::string limit = army.points_limit ? " of " + grouped(*army.points_limit) : "";
    return counted(army.size, inputs.vocabulary().unit) +
           (army.is_priced() ? ", " + grouped(army.points) + limit + " points" : "");
}

DataList boxes_data(const std::vector<Boxes>& groups) {
    return transformed(groups, [](const Boxes& group) {
        return Data{Record{{"label", group.label},
                           {"count", group.count},
                           {"boxes", DataList(group.count, true)}}};
    });
}

/// What the list rules say of the unit.
Names list_marks(const Roster& roster, const UnitType& unit) {
    const Catalogue& catalogue = *roster.inputs.catalogue;
    const Faction* faction = roster.army.faction;
    Names marks = transformed(unit.swaps, printed_swap);
    if (catalogue.is_unique(unit)) marks.emplace_back("unique");
    if (faction != nullptr && allies_with_troop(catalogue, *faction, unit).any())
        marks.emplace_back("ally");
    return marks;
}

/// The first unit of a line may be its leader, and may then cost more.
Record figure_row(const Roster& roster, const Roster::Entry& entry, int place, int number) {
    const Line& line = *entry.line;
    const PrintedProfile& profile = entry.profile;
    const bool leads = line.leader && place == 0;
    const std::string troop = printed_troop(*roster.inputs.catalogue, line.unit);
    const bool named = entry.written->find("name") != nullptr;
    Names make = profile.make;
    if (named && line.unit.base) make.insert(make.begin(), troop);
    if (!named) std::erase(make, troop);
    std::ranges::copy(list_marks(roster, line.unit), std::back_inserter(make));
    if (line.reserve) make.emplace_back("reserve");
    DataList stats;
    for (std::size_t at = 0; at < profile.stats.size(); ++at)
        stats.emplace_back(
            Record{{"own", profile.stats[at]},
                   {"mounts", profile.mount.empty() ? "" : profile.mount_stats[at]}});
    const int points = leads ? line.points - (line.count - 1) * line.unit.points : line.unit.points;
    return {{"number", number},
            {"name", named ? line.unit.name : troop},
            {"leader", leads ? Data{roster.inputs.vocabulary().leader} : Data{}},
            {"make", joined(make, ", ")},
            {"equipment", joined(entry.equipment, ", ")},
            {"stats", stats},
            {"harm", boxes_data(profile.harm)},
            {"reloads", boxes_data(profile.reloads)},
            {"ammunition", boxes_data(profile.ammunition)},
            {"points", line.unit.is_priced() ? grouped(points) : ""}};
}

/// The print gets smaller as the sheet gets fuller, so that an ordinary list takes one page.
std::string density_of(const Roster& roster) {
    constexpr int letters_in_a_cell = 26;
    constexpr int letters_in_a_rule = 70;
    std::size_t lines = roster.weapons.rows.size() * 3 / 2;
    for (const Roster::Entry& entry : roster.entries) {
        const std::size_t wrapped_equipment =
            1 + joined(entry.equipment, ", ").size() / letters_in_a_cell;
        lines +=
            entry.line->count * std::max({std::size_t{2}, entry.profile.reloads.size(),
                                          2 * entry.profile.ammunition.size(), wrapped_equipment});
    }
    for (const PrintedRule& rule : roster.rules)
        lines += (2 + rule.wording.size() / letters_in_a_rule) / 2;
    constexpr std::size_t roomy = 42;
    constexpr std::size_t usual = 56;
    return lines <= roomy ? "roomy" : (lines <= usual ? "usual" : "dense");
}

Data sheet_data(const CheckedFile& list) {
    constexpr int longest_heading = 50; // a typed list is called by all its lines
    const Roster roster{list};
    const Catalogue& catalogue = *roster.inputs.catalogue;
    const Vocabulary& words = roster.inputs.vocabulary();
    DataList rows;
    for (const Roster::Entry& entry : roster.entries) {
        for (int place = 0; place < entry.line->count; ++place)
            rows.emplace_back(figure_row(roster, entry, place, static_cast<int>(rows.size()) + 1));
    }
    Names facts = roster.facts;
    facts.insert(facts.begin(), roster.size_text());
    if (roster.army.faction != nullptr) facts.insert(facts.begin(), roster.army.faction->title);
    const auto has_reloads = [](const Roster::Entry& entry) {
        return !entry.profile.reloads.empty();
    };
    const auto has_ammunition = [](const Roster::Entry& entry) {
        return !entry.profile.ammunition.empty();
    };
    const auto has_mount = [](const Roster::Entry& entry) { return !entry.profile.mount.empty(); };
    const auto rule_data = [](const PrintedRule& rule) {
        return Record{{"name", rule.name}, {"wording", rule.wording}};
    };
    return Record{
        {"density", density_of(roster)},
        {"kind", words.title + " " + roster.terms.roster_title},
        {"list", roster.army.name},
        {"long_name", display_width(roster.army.name) > longest_heading},
        {"facts", facts},
        {"unit", capitalised(words.unit)},
        {"harm_heading", capitalised(words.harm) + " lost"},
        {"headings", roster.terms.stats},
        {"has_reloads", std::ranges::any_of(roster.entries, has_reloads)},
        {"has_ammunition", std::ranges::any_of(roster.entries, has_ammunition)},
        {"priced", std::ranges::any_of(roster.army.lines, &UnitType::is_priced, &Line::unit)},
        {"rows", rows},
        {"stats_legend", roster.terms.stats_legend + (std::ranges::any_of(roster.entries, has_mount)
                                                          ? " A mount's values are in italics."
                                                          : "")},
        {"weapons", roster.weapons.rows.empty() ? Data{} : Data{grid_html(roster.weapons)}},
        {"weapons_legend", roster.terms.weapons_legend},
        {"has_rules", !roster.rules.empty()},
        {"rules", transformed(roster.rules, rule_data)},
        {"source", "Catalogue: " + catalogue.name +
                       (catalogue.source.empty() ? "" : ". " + catalogue.source)}};
}

/// A list's reader passes over it.
std::string comment(const std::string& text, const std::string& margin = "") {
    std::string lines;
    for (const std::string& line : wrapped(text, text_width - 2 - display_width(margin)))
        lines += fmt::format("{}# {}\n", margin, line);
    return lines;
}

std::string written_value(const Node& value) {
    if (value.kind == Node::Kind::boolean) return value.number != 0 ? "yes" : "no";
    if (value.kind == Node::Kind::number) return fmt::format("{}", value.number);
    if (value.is_wording()) return value.text;
    std::vector<Node> items = value.children;
    std::ranges::stable_sort(items, {}, [](const Node& item) { return position_in(item.id); });
    std::erase_if(items, [](const Node& item) { return item.is_none(); });
    return items.empty() ? "none" : joined(transformed(items, written_value), " + ");
}

/// The line's other keys, as they were given, so that it reads back whatever they change.
Names written_options(const Node& row) {
    Names options;
    for (const Node& value : row.children) {
        if (is_among(value.id, {"troop", "count", "notes"})) continue;
        const std::string text = written_value(value);
        if (value.id == "march" && value.is_table()) {
            for (const Node& rate : value.children) {
                if (rate.id != "notes")
                    options.push_back(fmt::format("march.{} = {}", rate.id,
                                                  quoted_if_needed(written_value(rate))));
            }
        } else if (is_among(value.id, {"leader", "general", "reserve"}) && fold(text) == "yes") {
            options.push_back(value.id);
        } else {
            options.push_back(value.id + " = " + quoted_if_needed(text));
        }
    }
    return options;
}

std::string line_text(const Roster& roster, const Roster::Entry& entry) {
    const Line& line = *entry.line;
    Node row = *entry.written;
    const Node* troop = row.find("troop");
    const bool has_troop = troop != nullptr && written_value(*troop) != "none";
    const std::string label =
        has_troop ? joined(transformed(split(written_value(*troop), '+'), in_title_case), " + ")
                  : line.unit.name;
    if (!has_troop) row.erase("name");
    Names options = written_options(row);
    if (!has_troop) options.insert(options.begin(), "troop = none");
    std::string text =
        fmt::format("{}x {}{}{}\n", line.count, quoted_if_needed(label),
                    line.unit.is_priced() ? fmt::format(" [{} pts]", line.points) : "",
                    options.empty() ? "" : ": " + joined(options, ", "));
    const PrintedProfile& profile = entry.profile;
    const std::string margin = "    ";
    text += comment(stats_text(roster.terms, profile.stats), margin);
    if (!profile.mount.empty())
        text +=
            comment(profile.mount + ": " + stats_text(roster.terms, profile.mount_stats), margin);
    if (!entry.equipment.empty()) text += comment(joined(entry.equipment, ", "), margin);
    return text;
}

std::string weapon_text(const Grid& weapons, const Names& row) {
    Names facts;
    for (std::size_t at = 1; at < row.size(); ++at) {
        const std::string& heading = weapons.headings[at];
        if (!row[at].empty())
            facts.push_back(heading.starts_with('>') ? heading.substr(1) + " " + row[at] : row[at]);
    }
    return row[0] + (facts.empty() ? "" : ". " + joined(facts, "; "));
}

std::string list_text(const Roster& roster, const std::filesystem::path& path) {
    const Army& army = roster.army;
    const Catalogue& catalogue = *roster.inputs.catalogue;
    std::string text = fmt::format("++ {}{} ++\n", quoted_if_needed(army.name),
                                   army.is_priced() ? fmt::format(" [{} pts]", army.points) : "");
    if (catalogue.place.is_shipped() || std::filesystem::is_regular_file(*catalogue.place.file))
        text += "catalogue: " + quoted_if_needed(catalogue_reference(roster.inputs, path)) + "\n";
    if (army.faction != nullptr) text += "faction: " + quoted_if_needed(army.faction->name) + "\n";
    if (army.points_limit) text += fmt::format("points limit: {}\n", *army.points_limit);
    text += "\n";
    for (const Roster::Entry& entry : roster.entries) text += line_text(roster, entry);
    text += "\n" + comment(roster.size_text() + ". " + joined(roster.facts, ". ") + ".");
    for (const std::string& note : army.notes) text += comment(note);
    text += comment(roster.terms.stats_legend);
    if (!roster.weapons.rows.empty()) text += "\n" + comment(roster.terms.weapons_legend);
    for (const Names& row : roster.weapons.rows) text += comment(weapon_text(roster.weapons, row));
    if (!roster.rules.empty()) text += "\n";
    for (const PrintedRule& rule : roster.rules) text += comment(rule.name + ". " + rule.wording);
    return catalogue.source.empty() ? text : text + "\n" + comment("Source: " + catalogue.source);
}

} // namespace

std::string roster_html(const std::vector<CheckedFile>& lists) {
    const Names names =
        transformed(lists, [](const CheckedFile& list) { return list.heading().name; });
    return render("roster", {{"title", listed(names)},
                             {"style", part_text("roster.css")},
                             {"sheets", transformed(lists, sheet_data)}});
}

std::string roster_text(const std::vector<CheckedFile>& lists, const std::filesystem::path& path) {
    return joined(
        transformed(lists, [&](const CheckedFile& list) { return list_text(Roster{list}, path); }),
        "\n");
}

} // namespace muster::report
