#include "reports/files/toml_export.hpp"
#include "reports/formats/formats.hpp"
#include "reports/numbers.hpp"
#include "reports/print/roster.hpp"
#include "scenarios/reader/sheets/text_list.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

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

std::string roster_text(const std::vector<CheckedFile>& lists, const std::filesystem::path& path) {
    return joined(
        transformed(lists, [&](const CheckedFile& list) { return list_text(Roster{list}, path); }),
        "\n");
}

} // namespace muster::report
