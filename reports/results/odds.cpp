#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

/// A sum of thousands of paths is off in its last bits, and 0.45 should read as 0.45.
double exact(double chance) { return std::round(chance * 1e12) / 1e12; }

/// To a tenth of a percent.
std::string chance_text(double chance) { return percent({exact(chance), 0, 0.005}); }

Record odds_data(const OddsStudy& study) {
    const Odds& odds = study.odds;
    const bool shot = study.attack.kind == Attack::Kind::shot;
    Record data{{"attack", shot ? "shot" : "melee"},
                {shot ? "firer" : "attacker", study.troops[0]},
                {shot ? "target" : "defender", study.troops[1]}};
    data.insert(data.end(), odds.facts.begin(), odds.facts.end());
    Record modifiers;
    for (const Odds::Sum& sum : odds.sums) {
        data.emplace_back(sum.key, sum.total);
        modifiers.emplace_back(sum.key, sum.modifiers.record());
    }
    data.emplace_back("modifiers", std::move(modifiers));
    for (const Odds::Chance& each : odds.chances) data.emplace_back(each.key, exact(each.chance));
    for (const Odds::Counted& count : odds.counts) {
        std::vector<double> chances = count.chances;
        std::ranges::transform(chances, chances.begin(), exact);
        data.emplace_back(count.key, chances);
    }
    return data;
}

} // namespace

Page page_of(const OddsStudy& study) {
    const Odds& odds = study.odds;
    Page page = begin_page(
        "odds", fmt::format("{} against {}: {}", study.troops[0], study.troops[1], odds.situation),
        study.basis);
    page.put(odds_data(study));
    Names headlines;
    Grid chances{.headings = {"", ">chance"}, .text_only = true};
    Intervals chart{{"chance, in %", 100, 0, {}}};
    for (const Odds::Chance& each : odds.chances) {
        if (std::ssize(headlines) < odds.headlines) {
            headlines.push_back(
                fmt::format("{} {} of the time", each.label, chance_text(each.chance)));
        }
        chances.rows.push_back({each.label, chance_text(each.chance)});
        chart.rows.push_back(
            {each.label, {each.chance, each.chance, each.chance}, chance_text(each.chance), {}});
    }
    page.answer(capitalised(joined(headlines, ", and ")) + ".");
    page.add(std::move(chart));
    page.add(std::move(chances));
    for (const Odds::Counted& count : odds.counts) {
        Grid grid{{count.label, ">chance"}, {}};
        for (const double chance : count.chances) {
            grid.rows.push_back({std::to_string(grid.rows.size()), chance_text(chance)});
        }
        page.add(std::move(grid));
    }
    page.section("Modifiers");
    Grid sums{{"", ">total", "from"}, {}};
    for (const Odds::Sum& sum : odds.sums) {
        sums.rows.push_back({sum.label, std::to_string(sum.total), sum.modifiers.sum_text()});
    }
    page.add(std::move(sums));
    page.aside("The chances are exact: the rules were run over every face of every die.");
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
