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
            {"max_share", stated(&ListLimit::max_share)}};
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
        const Names options =
            transformed(faction.options, [&](int part) { return catalogue.parts[part].name(); });
        const Names limits = transformed(faction.limits, &ListLimit::text);
        grid.rows.push_back(
            {faction.name + (faction.title == faction.name ? "" : " (" + faction.title + ")"),
             "troops", joined(troops, ", ")});
        grid.rows.push_back({"", "options", options.empty() ? "none" : joined(options, ", ")});
        if (!limits.empty()) grid.rows.push_back({"", "limits", joined(limits, "; ")});
        data.emplace_back(Record{{"name", faction.name},
                                 {"title", faction.title},
                                 {"troops", troops},
                                 {"options", options},
                                 {"limits", transformed(faction.limits, limit_data)}});
    }
    if (!data.empty()) page.add(std::move(grid));
    if (catalogue.factions_required) page.aside("Every list must fit one of these factions.");
    return data;
}

} // namespace muster::report
