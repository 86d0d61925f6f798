#include "reports/print/price_list.hpp"

#include "reports/numbers.hpp"
#include "reports/print/formula.hpp"
#include "reports/print/printed_units.hpp"
#include "sim/lists/unit_forms.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::report {
namespace {

std::string extra_cost(int points) { return points == 0 ? "free" : fmt::format("{:+}", points); }

/// What each option adds to each troop's price, with any surcharge. One that costs every troop the
/// same is stated once.
struct OptionPrices {
    OptionPrices(const Catalogue& catalogue, const Faction& faction) : own(faction.troops.size()) {
        UnitForms choices{catalogue};
        for (const int troop : faction.troops) choices.add_troop(catalogue.troops[troop]);
        for (const int option : catalogue.all_options_of(faction)) {
            if (!catalogue.is_plain_reputation(option)) add(catalogue, faction, choices, option);
        }
    }

    void add(const Catalogue& catalogue, const Faction& faction, UnitForms& choices, int option) {
        std::map<std::size_t, int> costs;
        Names barred;
        for (std::size_t root = 0; root < own.size(); ++root) {
            const bool offered =
                std::ranges::count(catalogue.options_of(faction.troops[root], faction), option) > 0;
            const std::optional<int> choice =
                offered ? choices.with_options(static_cast<int>(root), {option}) : std::nullopt;
            const UnitType& troop = choices[static_cast<int>(root)].unit;
            if (choice) costs[root] = choices[*choice].unit.points - troop.points;
            if (!choice) barred.push_back(printed_troop(catalogue, troop));
        }
        if (costs.empty()) return;
        const int first = costs.begin()->second;
        const std::string name = printed_option(catalogue, option);
        const bool leads = catalogue.is_for_leaders(option);
        if (barred.size() <= 2 && std::ranges::count(faction.options, option) > 0 &&
            std::ranges::all_of(costs, [&](const auto& cost) { return cost.second == first; })) {
            (leads ? for_leaders : shared)
                .push_back(name + " " + extra_cost(first) +
                           (barred.empty() ? "" : " (not " + listed(barred, "or") + ")"));
            return;
        }
        for (const auto& [root, cost] : costs)
            own[root].push_back(name + (leads ? " (leader) " : " ") + extra_cost(cost));
    }

    Names shared;
    Names for_leaders;
    std::vector<Names> own; ///< for each troop
};

std::string printed_limit(const Catalogue& catalogue, const ListLimit& limit) {
    if (const std::optional<int> troop = catalogue.find_troop(limit.name)) {
        const std::string name = printed_troop(catalogue, catalogue.troops[*troop]);
        return limit.text_for(name, name);
    }
    std::string kind = "marked " + in_title_case(limit.name);
    if (const std::vector<int> parts = catalogue.parts_named(limit.name); !parts.empty()) {
        kind = "with " + printed_part(catalogue, parts.front());
    } else if (const std::optional<Swap> swap = catalogue.swap_table.find(limit.name)) {
        kind = "with " + printed_swap(*swap);
    }
    return limit.text_for(kind, "troops " + kind);
}

std::string printed_allies(const Catalogue& catalogue, const Faction& faction) {
    const Names allies = transformed(
        faction.allies, [&](int ally) { return catalogue.factions[ally].printed_name(); });
    const double share = faction.allies_limit.max_points_share;
    return fmt::format("Allies: a list may spend {} on troops from {}{}, with their own options.",
                       share < 100 ? fmt::format("up to {:g}% of its points", share) : "points",
                       allies.size() > 1 ? "one of " : "", listed(allies, "or"));
}

/// The tags that the faction's limits count.
Names counted_tags(const Catalogue& catalogue, const Faction& faction, const UnitType& troop) {
    Names tags;
    for (const ListLimit& limit : faction.limits) {
        const bool is_tag =
            !catalogue.find_troop(limit.name) && catalogue.parts_named(limit.name).empty();
        if (is_tag && catalogue.is_called(troop, fold(limit.name)))
            tags.push_back(in_title_case(limit.name));
    }
    return tags;
}

void add_troops(Page& page, const Catalogue& catalogue, const PrintTerms& terms,
                const Faction& faction) {
    const OptionPrices options{catalogue, faction};
    Grid grid{{"Troop", ">Points"}, {}};
    for (const std::string& stat : terms.stats) grid.headings.push_back(">" + stat);
    grid.headings.insert(grid.headings.end(), {"Type, equipment and rules", "Options"});
    for (std::size_t at = 0; at < faction.troops.size(); ++at) {
        const UnitType& troop = catalogue.troops[faction.troops[at]];
        const PrintedProfile profile = troop.details->printed();
        Names details{
            joined(profile.make, ", "), joined(equipment_of(catalogue, troop, profile), ", "),
            profile.mount.empty() ? ""
                                  : profile.mount + ": " + stats_text(terms, profile.mount_stats),
            joined(counted_tags(catalogue, faction, troop), ", "),
            catalogue.is_unique(troop) ? "Unique: at most one in a list" : ""};
        std::erase(details, "");
        Names& row =
            grid.rows.emplace_back(Names{printed_troop(catalogue, troop), grouped(troop.points)});
        row.insert(row.end(), profile.stats.begin(), profile.stats.end());
        row.insert(row.end(), {joined(details, ". "), joined(options.own[at], ", ")});
    }
    page.section(faction.printed_name());
    grid = without_empty_columns(std::move(grid));
    grid.notes =
        std::ranges::count_if(grid.headings.begin() + 1, grid.headings.end(),
                              [](const std::string& heading) { return !heading.starts_with('>'); });
    page.add(std::move(grid));
    Names lines;
    if (!options.shared.empty())
        lines.push_back("Options, for each one that takes them: " + joined(options.shared, ", ") +
                        ".");
    if (!options.for_leaders.empty())
        lines.push_back("Options for the leader: " + joined(options.for_leaders, ", ") + ".");
    const Names limits = transformed(
        faction.limits, [&](const ListLimit& limit) { return printed_limit(catalogue, limit); });
    if (!limits.empty()) lines.push_back("Limits: " + joined(limits, "; ") + ".");
    if (!faction.allies.empty()) lines.push_back(printed_allies(catalogue, faction));
    if (!lines.empty()) page.add(Bullets{lines});
}

/// The troops that may join any faction, or all of them if there are no factions.
Faction unattached_troops(const Catalogue& catalogue) {
    Faction rest{.title = catalogue.factions.empty() ? "Troops" : "Troops for any faction"};
    std::set<int> attached;
    for (const Faction& faction : catalogue.factions)
        attached.insert(faction.troops.begin(), faction.troops.end());
    for (int troop = 0; troop < std::ssize(catalogue.troops); ++troop) {
        if (!attached.contains(troop)) rest.troops.push_back(troop);
    }
    if (catalogue.factions.empty()) rest.options = catalogue.usual_options();
    return rest;
}

/// What is printed: the whole catalogue, or only what some of its factions can field.
struct Selection {
    Selection(const Catalogue& catalogue, const std::vector<const Faction*>& chosen)
        : whole(chosen.empty()) {
        factions = whole ? catalogue.factions
                         : transformed(chosen, [](const Faction* each) { return *each; });
        if (Faction rest = unattached_troops(catalogue); !rest.troops.empty())
            factions.push_back(std::move(rest));
        for (const Faction& faction : factions) {
            troops.insert(faction.troops.begin(), faction.troops.end());
            for (const int option : catalogue.all_options_of(faction)) {
                if (const auto part = catalogue.part_of_option(option)) parts.insert(*part);
            }
        }
        UnitForms forms{catalogue};
        for (const Faction& faction : whole ? std::vector<Faction>{} : factions) {
            for (const int troop : faction.troops) {
                const int plain = forms.add_troop(catalogue.troops[troop]);
                add(catalogue, forms[plain].unit);
                for (const int option : catalogue.options_of(troop, faction))
                    add(catalogue, forms[forms.toggled(plain, option)].unit);
            }
        }
    }

    void add(const Catalogue& catalogue, const UnitType& unit) {
        parts.insert(unit.parts.begin(), unit.parts.end());
        for (const int special : catalogue.specials.with_states(unit.specials))
            parts.insert(catalogue.part_of_special(special));
        const Names own = unit.details->printed().weapons;
        weapons.insert(own.begin(), own.end());
    }
    bool has_part(int part) const { return whole || parts.contains(part); }

    bool whole;
    std::vector<Faction> factions; ///< and then the troops that may join any
    std::set<int> troops;
    std::set<int> parts;
    std::set<std::string> weapons;
};

void add_rule_wordings(Page& page, const Catalogue& catalogue, const PrintTerms& terms,
                       const Selection& selection) {
    std::vector<PrintedRule> rules;
    for (const int troop : selection.troops)
        add_rules(rules, catalogue.troops[troop].details->printed().rules);
    UnitForms choices{catalogue};
    const auto add_option = [&](int troop, int option) {
        const std::optional<int> choice =
            choices.with_options(choices.add_troop(catalogue.troops[troop]), {option});
        if (choice) add_rules(rules, choices[*choice].unit.details->printed().rules);
        return choice.has_value();
    };
    std::set<int> worded;
    for (const Faction& faction : selection.factions) {
        for (const int option : catalogue.all_options_of(faction)) {
            if (!worded.contains(option) && std::ranges::any_of(faction.troops, [&](int troop) {
                    return add_option(troop, option);
                }))
                worded.insert(option);
        }
    }
    for (const int option : worded) {
        const std::optional<int> part = catalogue.part_of_option(option);
        if (!part) continue;
        const auto effect = terms.part_effects.find(catalogue.parts[*part].item);
        if (effect != terms.part_effects.end())
            rules.push_back({printed_option(catalogue, option) + ", as an option", effect->second});
    }
    for (int special = 0; special < std::ssize(catalogue.specials.all()); ++special) {
        if (selection.has_part(catalogue.part_of_special(special)))
            rules.push_back(printed_special(catalogue, special));
    }
    if (rules.empty()) return;
    page.section("Special rules");
    page.add(Grid{{"Rule", "Effect"}, transformed(rules, [](const PrintedRule& rule) {
                      return Names{rule.name, rule.wording};
                  })});
}

void add_part_prices(Page& page, const Catalogue& catalogue, const Selection& selection) {
    std::vector<std::pair<std::string, Names>> tables;
    for (int at = 0; at < std::ssize(catalogue.parts); ++at) {
        const PricedPart& part = catalogue.parts[at];
        if (is_troop_item(part.item) || !selection.has_part(at) || catalogue.is_only_given(at))
            continue;
        if (tables.empty() || tables.back().first != part.table())
            tables.emplace_back(part.table(), Names{});
        tables.back().second.push_back(
            fmt::format("{} {}", printed_part(catalogue, at), part.points));
    }
    Names pairs;
    for (const Surcharge& each : catalogue.surcharges) {
        if (!selection.has_part(each.parts[0]) || !selection.has_part(each.parts[1])) continue;
        pairs.push_back(fmt::format("{} with {} {}", printed_part(catalogue, each.parts[0]),
                                    printed_part(catalogue, each.parts[1]),
                                    extra_cost(each.points)));
    }
    if (!pairs.empty()) tables.emplace_back("surcharges", pairs);
    if (tables.empty()) return;
    page.section("Points for parts");
    page.say("Nothing here is added to the prices above. A troop's own price may differ from the "
             "sum of its parts.");
    page.add(Grid{{"", ""}, transformed(tables, [](const auto& table) {
                      return Names{in_title_case(table.first), joined(table.second, ", ")};
                  })});
}

} // namespace

Page price_list(const Catalogue& catalogue, const std::vector<const Faction*>& factions) {
    const Selection selection{catalogue, factions};
    PrintTerms terms = catalogue.print_terms();
    std::erase_if(terms.weapons, [&](const Names& row) {
        return !selection.whole && !selection.weapons.contains(row.front());
    });
    Page page{catalogue.name + ": price list"};
    page.compact = true;
    if (!catalogue.description.empty() && selection.whole) page.say(catalogue.description);
    if (!catalogue.source.empty()) page.aside("Source: " + catalogue.source);
    page.aside(terms.stats_legend +
               (catalogue.factions_required ? " Every list must fit one of these factions." : ""));
    for (const Faction& faction : selection.factions) add_troops(page, catalogue, terms, faction);
    if (!terms.weapons.empty()) {
        page.section("Weapons");
        page.add(without_empty_columns({terms.weapon_headings, terms.weapons}));
        page.aside(terms.weapons_legend);
    }
    add_rule_wordings(page, catalogue, terms, selection);
    add_part_prices(page, catalogue, selection);
    if (catalogue.formula && selection.whole) {
        page.section("A formula for a new troop");
        add_formula(page, *catalogue.formula);
    }
    return page;
}

} // namespace muster::report
