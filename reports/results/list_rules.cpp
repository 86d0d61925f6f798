#include "reports/numbers.hpp"
#include "reports/results/sections.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <numeric>

namespace muster::report {
namespace {

Record limit_data(const ListLimit& limit) {
    const auto stated = [&](auto bound) {
        return limit.*bound == ListLimit{}.*bound ? Data{} : Data{limit.*bound};
    };
    return {{"name", limit.name},
            {"min", stated(&ListLimit::min)},
            {"max", stated(&ListLimit::max)},
            {"min_share", stated(&ListLimit::min_share)},
            {"max_share", stated(&ListLimit::max_share)},
            {"per_points", stated(&ListLimit::per_points)},
            {"min_points_share", stated(&ListLimit::min_points_share)},
            {"max_points_share", stated(&ListLimit::max_points_share)}};
}

} // namespace

DataList add_special_rules(Page& page, const Catalogue& catalogue, const std::vector<int>& places) {
    Grid grid{{"special rule", ">points", "as it is played"}, {}};
    DataList data;
    for (const int place : places) {
        const SpecialRule& rule = catalogue.specials[place];
        const std::string wording = wording_of(catalogue.specials, place);
        const std::string& title = rule.labels.title;
        grid.rows.push_back(
            {rule.name + (title.empty() ? "" : " (" + title + ")"), grouped(rule.points), wording});
        data.emplace_back(Record{{"name", rule.name},
                                 {"title", title.empty() ? rule.name : title},
                                 {"points", rule.points},
                                 {"text", rule.text.empty() ? wording : rule.text},
                                 {"wording", wording}});
    }
    if (!data.empty()) page.add(std::move(grid));
    return data;
}

DataList add_special_rules(Page& page, const Catalogue& catalogue) {
    std::vector<int> places(catalogue.specials.all().size());
    std::iota(places.begin(), places.end(), 0);
    return add_special_rules(page, catalogue, places);
}

DataList add_factions(Page& page, const Catalogue& catalogue) {
    Grid grid{{"faction", "", ""}, {}};
    DataList data;
    for (const Faction& faction : catalogue.factions) {
        const Names troops =
            transformed(faction.troops, [&](int troop) { return catalogue.troops[troop].name; });
        const Names options = catalogue.names_of(faction.options);
        const Names allies =
            transformed(faction.allies, [&](int ally) { return catalogue.factions[ally].name; });
        const ListLimit& share = faction.allies_limit;
        const Names limits = transformed(faction.limits, &ListLimit::text);
        grid.rows.push_back(
            {faction.name + (faction.title == faction.name ? "" : " (" + faction.title + ")"),
             "troops", joined(troops, ", ")});
        grid.rows.push_back({"", "options", options.empty() ? "none" : joined(options, ", ")});
        if (!limits.empty()) grid.rows.push_back({"", "limits", joined(limits, "; ")});
        if (!allies.empty())
            grid.rows.push_back({"", "allies",
                                 listed(allies, "or") +
                                     (share.has_points_share() ? ", with " + share.text() : "")});
        data.emplace_back(Record{
            {"name", faction.name},
            {"title", faction.title},
            {"troops", troops},
            {"options", options},
            {"limits", transformed(faction.limits, limit_data)},
            {"allies", allies},
            {"allies_share", share.has_points_share() ? Data{share.max_points_share} : Data{}}});
    }
    if (!data.empty()) page.add(std::move(grid));
    if (catalogue.factions_required) page.aside("Every list must fit one of these factions.");
    return data;
}

DataList add_troop_rules(Page& page, const Catalogue& catalogue) {
    Grid grid{{"troop", "list rules"}, {}};
    DataList data;
    for (std::size_t at = 0; at < catalogue.troops.size(); ++at) {
        const TroopRules& rules = catalogue.troop_rules[at];
        if (!rules.unique && !rules.options) continue;
        const Names options = catalogue.names_of(rules.options.value_or(std::vector<int>{}));
        Names words;
        if (rules.unique) words.emplace_back("Unique: a list may have only one.");
        if (rules.options)
            words.push_back(options.empty() ? "It takes no options."
                                            : "In place of its faction's options, it has " +
                                                  listed(options) + ".");
        grid.rows.push_back({catalogue.troops[at].name, joined(words, " ")});
        data.emplace_back(Record{{"troop", catalogue.troops[at].name},
                                 {"unique", rules.unique},
                                 {"options", rules.options ? Data{options} : Data{}}});
    }
    if (!data.empty()) page.add(std::move(grid));
    return data;
}

} // namespace muster::report
