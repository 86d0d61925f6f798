#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>
#include <numeric>

namespace muster::report {
namespace {

/// A sum of thousands of paths is off in its last bits, and 0.45 should read as 0.45.
double exact(double chance) { return std::round(chance * 1e12) / 1e12; }

/// To a tenth of a percent.
std::string chance_text(double chance) { return percent({exact(chance), 0, 0.005}); }

std::string state_text(const Attack& attack, Side side, const Vocabulary& words) {
    Names marks;
    for (const StateTerm& state : words.states) {
        if (const int count = attack.state(side, state.name); count > 0)
            marks.push_back(state.counted ? state.wording(count) : state.name);
    }
    return marks.empty() ? "" : " (" + joined(marks, ", ") + ")";
}

/// It has the same keys in every system.
Record state_data(const Attack& attack, Side side) {
    Record data;
    for (const StateTerm& state : all_states()) {
        const int count = attack.state(side, state.name);
        data.emplace_back(state.name, state.counted ? Data{count} : Data{count > 0});
    }
    return data;
}

Record special_chance_data(const Odds::SpecialChance& each) {
    return {{"special", each.special}, {"side", each.side}, {"chance", exact(each.chance)}};
}

Record odds_data(const Odds& odds) {
    Record data = odds.facts;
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
    data.emplace_back("specials", odds.specials);
    data.emplace_back("triggers", transformed(odds.triggers, special_chance_data));
    data.emplace_back("states_given", transformed(odds.states_given, special_chance_data));
    data.emplace_back("further_rolls", transformed(odds.further_sums, [](const Odds::Sum& sum) {
                          return Record{{"roll", sum.key},
                                        {"label", sum.label},
                                        {"total", sum.total},
                                        {"modifiers", sum.modifiers}};
                      }));
    return data;
}

void put_data(Page& page, const OddsStudy& study) {
    const bool shot = study.attack.kind == Attack::Kind::shot;
    page.put({{"attack", shot ? "shot" : "melee"},
              {shot ? "firer" : "attacker", study.troops[0]},
              {shot ? "target" : "defender", study.troops[1]}});
    page.put(odds_data(study.odds()));
    page.put({{"states", DataList{state_data(study.attack, 0), state_data(study.attack, 1)}}});
    if (!shot) return;
    page.put({{"ranges", transformed(study.ranges, [](const OddsAtRange& at) {
                   return Record{{"range", at.range},
                                 {"odds", at.odds ? Data{odds_data(*at.odds)} : Data{}}};
               })}});
}

std::string headline_of(const Odds& odds) {
    const auto said = [](const Odds::Chance& each) {
        return fmt::format("{} {} of the time", each.label, chance_text(each.chance));
    };
    return joined(transformed(std::span{odds.chances}.first(odds.headlines), said), ", and ");
}

void add_chances(Page& page, const Odds& odds) {
    Grid chances{.headings = {"", ">chance"}, .text_only = true};
    Intervals chart{{"chance, in %", 100, 0, {}}};
    for (const Odds::Chance& each : odds.chances) {
        chances.rows.push_back({each.label, chance_text(each.chance)});
        chart.rows.push_back(
            {each.label, {each.chance, each.chance, each.chance}, chance_text(each.chance), {}});
    }
    page.answer(capitalised(headline_of(odds)) + ".");
    page.add(std::move(chart));
    page.add(std::move(chances));
    for (const Odds::Counted& count : odds.counts) {
        Grid grid{{count.label, ">chance"}, {}};
        for (std::span rest{count.chances}; !rest.empty(); rest = rest.subspan(1)) {
            const double tail = std::reduce(rest.begin(), rest.end());
            const bool folded = rest.size() > 3 && tail < 0.001 && grid.rows.size() > 4;
            grid.rows.push_back({std::to_string(grid.rows.size()) + (folded ? " or more" : ""),
                                 chance_text(folded ? tail : rest.front())});
            if (folded) break;
        }
        page.add(std::move(grid));
    }
}

void add_triggers(Page& page, const OddsStudy& study) {
    const Odds& odds = study.odds();
    if (odds.triggers.empty()) return;
    const bool shot = study.attack.kind == Attack::Kind::shot;
    const Names roles{shot ? "firer" : "attacker", shot ? "target" : "defender"};
    Grid grid{{"at least once by the end of the turn", ">chance"}, {}};
    for (const auto& [special, side, chance] : odds.triggers)
        grid.rows.push_back(
            {fmt::format("the {}'s {} takes effect", roles[side], special), chance_text(chance)});
    for (const auto& [special, side, chance] : odds.states_given)
        grid.rows.push_back(
            {fmt::format("the {} is given {}", roles[side], special), chance_text(chance)});
    page.section(study.ranges.size() == 1 ? "Triggers" : "Triggers: " + odds.situation);
    page.add(std::move(grid));
}

/// The first three chances at each range, as a table and as curves.
void add_ranges(Page& page, const OddsStudy& study) {
    constexpr std::size_t shown = 3;
    const Odds& nearest = study.odds();
    const OddsAtRange& furthest =
        *std::ranges::find_if(study.ranges.rbegin(), study.ranges.rend(),
                              [](const OddsAtRange& at) { return at.odds.has_value(); });
    const std::string length{study.basis.inputs->catalogue->specials.terms().length};
    const auto sentence = [&](const OddsAtRange& at) {
        return fmt::format("At {} {}, {}.", at.range, length, headline_of(*at.odds));
    };
    std::string answer = sentence(study.ranges.front());
    if (&*furthest.odds != &nearest) answer += " " + sentence(furthest);
    page.answer(answer);
    const std::string first = nearest.further_sums.empty() ? "" : " of the first to fire";
    Grid grid{{">range", ">" + nearest.sums.front().key + first}, {}};
    Curves curves{"range, in " + length, {}, {"chance, in %", 100, {}, {}}, {}};
    for (const Odds::Chance& each : std::span{nearest.chances}.first(shown)) {
        grid.headings.push_back(">" + each.label);
        curves.lines.push_back({each.label, {}});
    }
    for (const auto& [range, odds] : study.ranges) {
        Names& row = grid.rows.emplace_back(
            Names{fmt::format("{}", range),
                  odds ? std::to_string(odds->sums.front().total) : "out of range"});
        curves.values.push_back(range);
        for (std::size_t at = 0; at < shown; ++at) {
            const double chance = odds ? odds->chances[at].chance : 0;
            row.push_back(odds ? chance_text(chance) : "-");
            curves.lines[at].points.push_back({chance, chance, chance});
        }
    }
    page.add(std::move(curves));
    page.add(std::move(grid));
}

} // namespace

Page page_of(const OddsStudy& study) {
    const Odds& odds = study.odds();
    const bool one_range = study.ranges.size() == 1;
    const auto who = [&](Side side) {
        return study.troops[side] +
               state_text(study.attack, side, study.basis.inputs->vocabulary());
    };
    Page page = begin_page("odds",
                           fmt::format("{} against {}: {}", who(0), who(1),
                                       one_range ? odds.situation : "fire at each range"),
                           study.basis);
    put_data(page, study);
    if (one_range) {
        add_chances(page, odds);
    } else {
        add_ranges(page, study);
    }
    add_triggers(page, study);
    page.section(one_range ? "Modifiers" : "Modifiers: " + odds.situation);
    Grid sums{{"", ">total", "from"}, {}};
    for (const auto& some : {odds.sums, odds.further_sums}) {
        for (const Odds::Sum& sum : some)
            sums.rows.push_back({sum.label, std::to_string(sum.total), sum.modifiers.sum_text()});
    }
    page.add(std::move(sums));
    if (!odds.specials.empty()) page.say("Special rules in play: " + listed(odds.specials) + ".");
    if (!study.idle_specials.empty())
        page.say("Special rules that do not apply here: " + listed(study.idle_specials) + ".");
    page.aside("The chances are exact: the rules were run over every face of every die.");
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
