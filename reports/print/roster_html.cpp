#include "reports/formats/formats.hpp"
#include "reports/html/templates.hpp"
#include "reports/numbers.hpp"
#include "reports/print/roster.hpp"

namespace muster::report {
namespace {

DataList boxes_data(const std::vector<Boxes>& groups) {
    return transformed(groups, [](const Boxes& group) {
        return Data{Record{{"label", group.label},
                           {"count", group.count},
                           {"boxes", DataList(group.count, true)}}};
    });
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
        lines += entry.line->count *
                 std::max({std::size_t{2}, entry.profile.reloads.size(), wrapped_equipment});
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

} // namespace

std::string roster_html(const std::vector<CheckedFile>& lists) {
    const Names names =
        transformed(lists, [](const CheckedFile& list) { return list.heading().name; });
    return render("roster", {{"title", listed(names)},
                             {"style", part_text("roster.css")},
                             {"sheets", transformed(lists, sheet_data)}});
}

} // namespace muster::report
