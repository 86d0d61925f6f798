#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

#include <map>

namespace muster::report {
namespace {

const Vocabulary& words_of(const Duel& duel) { return duel.matchup.system->vocabulary(); }

void add_warnings(Page& page, const Duel& duel, const Names& names) {
    const Character& character = duel.character;
    if (duel.mostly_draws) {
        page.warn(percent(character.draw_rate) +
                  " of the battles are draws, so the score says little.");
    }
    if (duel.lopsided_table) {
        const int seat = character.seats[0].score.value > 0.5 ? 0 : 1;
        page.warn(fmt::format(
            "the table is lopsided. Whoever takes the seat '{}' scores {}, and the "
            "verdict is the average of both seats.",
            duel.matchup.scenario->seats[seat].name, percent(character.seats[seat].score)));
    }
    for (const Side side : both_sides) {
        for (const std::string& goal : duel.sides[side].impossible_goals) {
            page.warn(
                fmt::format("these lists have too few of the right {}s for this goal of {}: {}",
                            words_of(duel).unit, names[side], goal));
        }
        Names unused;
        for (const int ability : duel.sides[side].unused_abilities)
            unused.push_back(words_of(duel).abilities[ability].label);
        std::ranges::copy(duel.sides[side].unused_specials, std::back_inserter(unused));
        if (unused.empty()) continue;
        page.warn(fmt::format(
            "{} paid for what never came into play: {}.{}", names[side], listed(unused),
            duel.battles < battles_to_call_unused ? " In so few battles, that may be chance."
                                                  : ""));
    }
}

void add_results(Page& page, const Duel& duel, const Names& names, Band band) {
    Intervals scores{
        {"score, in %: a win is 100 and a draw 50. The shaded band is even", 100, 0.5, band},
        "score"};
    Grid results{
        {"", ">points", ">" + words_of(duel).unit + "s", ">wins", ">draws", ">losses", ">score"},
        {}};
    for (const Side side : both_sides) {
        const Army& army = *duel.matchup.armies[side];
        results.rows.push_back({names[side], points_text(army), grouped(army.size),
                                percent_range(duel.sides[side].win_rate),
                                percent_range(duel.character.draw_rate),
                                percent_range(duel.sides[other(side)].win_rate),
                                percent_range(duel.sides[side].score)});
        scores.rows.push_back(
            {names[side], duel.sides[side].score, percent_range(duel.sides[side].score)});
    }
    page.add(std::move(scores));
    page.add(std::move(results));

    Grid seats{{"seat", ">wins from it", ">score of " + names[0] + " there"}, {}};
    for (int seat = 0; seat < 2; ++seat) {
        const SeatResult& did = duel.character.seats[seat];
        seats.rows.push_back({duel.matchup.scenario->seats[seat].name, percent_range(did.win_rate),
                              did.first_list_score ? percent_range(*did.first_list_score) : "-"});
    }
    page.add(std::move(seats));
    for (const Side side : both_sides) {
        for (const std::string& note : duel.matchup.armies[side]->notes)
            page.aside(names[side] + ": " + note);
    }
}

Names summary_row(const std::string& who, const std::string& what, const Distribution& spread) {
    if (spread.battles == 0) return {who, what, "-"};
    Names row{who, what, amount_range(spread.mean),
              fmt::format("{:.{}f}", spread.deviation, spread.deviation < 10 ? 1 : 0)};
    for (const int value : spread.quantiles) row.push_back(std::to_string(value));
    return row;
}

/// A row for each counter that either side has any of.
void add_counters(Grid& grid, const Duel& duel, const std::vector<Term>& terms,
                  std::vector<Estimate> SideResult::*counters) {
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const Estimate& first = (duel.sides[0].*counters)[at];
        const Estimate& second = (duel.sides[1].*counters)[at];
        if (first.value + second.value > 0)
            grid.rows.push_back({terms[at].label, amount(first), amount(second)});
    }
}

/// A special is counted for the list whose units bear it, whomever it applies to.
void add_specials(Grid& grid, const Duel& duel) {
    std::map<int, Names> rows;
    for (const Side side : both_sides) {
        for (std::size_t at = 0; const int special : duel.matchup.armies[side]->specials) {
            const SpecialRule& rule = duel.matchup.catalogue->specials[special];
            const Estimate& uses = duel.sides[side].special_uses[at++];
            if (rule.only_includes()) continue;
            rows.try_emplace(special, Names{rule.name, "-", "-"}).first->second[1 + side] =
                amount(uses);
        }
    }
    for (auto& [special, row] : rows) grid.rows.push_back(std::move(row));
}

void add_goals(Page& page, const Duel& duel, const Names& names) {
    const Scenario& scenario = *duel.matchup.scenario;
    if (!scenario.has_goals()) return;
    page.section("How often each goal is met");
    for (int seat = 0; seat < 2; ++seat) {
        Names takers;
        std::vector<GoalsResult> results;
        for (const Side side : both_sides) {
            if (!duel.sides[side].goals[seat]) continue;
            takers.push_back(names[side]);
            results.push_back(*duel.sides[side].goals[seat]);
        }
        add_goal_table(page, scenario.seats[seat], takers, results);
    }
}

void add_endings(Page& page, const Duel& duel) {
    const Character& character = duel.character;
    page.section("How battles end");
    Grid endings{{"", ">"}, {}};
    for (std::size_t at = 0; at < character.endings.size(); ++at) {
        if (character.ending_counts[at] == 0) continue;
        endings.rows.push_back(
            {words_of(duel).endings[at].label, percent_range(character.endings[at])});
    }
    const auto& turns = character.turns.quantiles;
    endings.rows.push_back({"turns played, on average", amount_range(character.turns.mean)});
    endings.rows.push_back({"turns played, in nine battles of ten",
                            fmt::format("{} to {}", turns.front(), turns.back())});
    page.add(std::move(endings));
}

void add_lines(Page& page, const Duel& duel, const Names& names) {
    const Vocabulary& words = words_of(duel);
    page.section("What each line does in an average battle");
    for (const Side side : both_sides) {
        Grid grid{{names[side], ">points", ">" + words.harm + " dealt", ">kills",
                   ">" + words.harm + " suffered", ">lost"},
                  {}};
        const Army& army = *duel.matchup.armies[side];
        for (std::size_t at = 0; at < army.lines.size(); ++at) {
            const Line& line = army.lines[at];
            const LineResult& did = duel.sides[side].lines[at];
            const auto label = [&](const std::string& name) {
                return fmt::format("{} {}{}", line.count, name,
                                   line.leader ? " (" + words.leader + ")" : "");
            };
            grid.printed_names.push_back(label(printed_line(*duel.matchup.catalogue, line.unit)));
            grid.rows.push_back({label(line.unit.name), points_text(line), amount(did.dealt),
                                 amount(did.kills), amount(did.suffered), amount(did.lost)});
        }
        page.add(std::move(grid));
    }
}

/// The list whose score the verdict gives.
Side named_side(const Duel& duel) { return duel.verdict == Verdict::favours_second ? 1 : 0; }

/// How far the score of the list that the verdict names depends on the commander.
std::string range_sentence(const Duel& duel, const Basis& basis) {
    const Band band = basis.band;
    const char* four = basis.practice_battles > 0 ? "the four practices" : "the four commanders";
    const CommanderRange& range = *duel.sides[named_side(duel)].score_range;
    if (range.low == range.high)
        return fmt::format(
            "These battles show no difference between {}. One of up to {} could be missed.", four,
            percentage_points(std::min(range.resolution, 1.0)));
    const bool disputed =
        duel.verdict != Verdict::undecided && (range.holds(band.low) || range.holds(band.high));
    return fmt::format("Across {}, that score is {}{}.", four, percent_span(range),
                       disputed ? ", so the verdict depends on which of them plays" : "");
}

/// What practice did to the score that the verdict gives, and what the interval allows for.
std::string practice_sentence(const Duel& duel, const Basis& basis, const FrontEnd& front_end) {
    const Count usual = duel.matchup.system->training_terms().usual_practice;
    if (basis.practice_battles == 0) {
        return "The commanders did not practise, so the interval allows for what they might "
               "learn.";
    }
    std::string text = fmt::format("Practice took {} battles.", grouped(basis.most_practice));
    if (const std::optional<Estimate>& before = duel.unpractised_score) {
        text += fmt::format(" Without it, the score is {}.",
                            percent_range(named_side(duel) == 0 ? *before : before->complement()));
    }
    if (basis.practice.battles < usual && !duel.matchup.practice.value_or(PracticeMark{}).even) {
        text +=
            fmt::format(" That practice is short, which widens the interval: the usual {} is {}.",
                        front_end.option("practice"), grouped(usual));
    }
    return text;
}

void add_lessons(Page& page, const Duel& duel, const Names& names) {
    Bullets lessons;
    for (const Side side : both_sides) {
        const std::optional<Lesson>& lesson = duel.sides[side].lesson;
        if (!lesson) continue;
        lessons.items.push_back(fmt::format("{}: practice is worth {} percentage points. {}",
                                            names[side], change_range(lesson->gain, 100),
                                            habits_sentence(*lesson)));
    }
    if (lessons.items.empty()) return;
    page.section("What they learned");
    page.add(std::move(lessons));
    page.aside("Each side is compared with and without its practice, against the same enemy. Its "
               "habits changed together, so no one of them is shown to cause the gain.");
}

void add_duel(Page& page, const Duel& duel, const Basis& basis, int scenario,
              const FrontEnd& front_end) {
    const Names names = distinct({duel.matchup.armies[0]->name, duel.matchup.armies[1]->name});
    if (duel.battles == 0) return page.answer("Undecided: no battle was finished.");
    page.answer(verdict_sentence(duel.sides[0].score, duel.verdict, names, basis.band));
    Names remarks;
    if (duel.sides[0].score_range) remarks.push_back(range_sentence(duel, basis));
    if (duel.matchup.practice) remarks.push_back(practice_sentence(duel, basis, front_end));
    page.say(joined(remarks, " "));
    if (scenario == 0) warn_of_unequal_points(page, *basis.inputs);
    add_warnings(page, duel, names);
    add_results(page, duel, names, basis.band);
    add_goals(page, duel, names);
    add_lessons(page, duel, names);
    page.section("Casualties");
    add_casualties(page, duel, names);
    page.section("How a battle goes");
    add_turns(page, duel, names);
    page.add(turns_grid(duel, names));
    add_places(page, duel, names);
    page.section("Why");
    if (favours_a_side(duel.verdict)) page.say(explanation_of(duel, names));
    add_causes(page, duel, names);
    add_endings(page, duel);
    add_lines(page, duel, names);
    page.section("What comes into play");
    Grid uses{{"uses in an average battle", ">" + names[0], ">" + names[1]}, {}};
    add_counters(uses, duel, words_of(duel).abilities, &SideResult::ability_uses);
    add_specials(uses, duel);
    page.add(std::move(uses));
    page.section("See for yourself");
    page.add(example_replays(duel, basis, {0, 1}, scenario, front_end));
}

} // namespace

std::string verdict_sentence(const Estimate& score, Verdict verdict, const Names& names,
                             Band band) {
    const std::string even = band_text(band);
    switch (verdict) {
    case Verdict::balanced:
        return fmt::format("The match is balanced: the score of {} is {}, within {}.", names[0],
                           percent_range(score), even);
    case Verdict::undecided:
        return fmt::format(
            "The match is undecided: the score of {} is {}, which may lie inside or outside {}.",
            names[0], percent_range(score), even);
    default:
        const bool first = verdict == Verdict::favours_first;
        return fmt::format("The match favours {}, with a score of {} where {} is even.",
                           names[first ? 0 : 1], percent_range(first ? score : score.complement()),
                           even);
    }
}

void add_casualties(Page& page, const Duel& duel, const Names& names) {
    const std::string units = words_of(duel).unit + "s";
    page.add(
        Histograms{units + " lost",
                   {{names[0], duel.sides[0].casualties}, {names[1], duel.sides[1].casualties}}});
    Grid grid{{"", "losses", ">mean", ">spread", ">5%", ">25%", ">median", ">75%", ">95%"}, {}};
    for (const Side side : both_sides) {
        const SideResult& own = duel.sides[side];
        grid.rows.push_back(summary_row(names[side], units, own.casualties));
        if (own.casualties_range)
            grid.rows.push_back({"", "commander range", amount_span(own.casualties_range)});
        grid.rows.push_back(summary_row("", units + ", in wins", own.casualties_in_wins));
        if (!duel.matchup.armies[side]->is_priced()) continue;
        grid.rows.push_back(summary_row("", "points", own.points_lost));
        grid.rows.push_back(summary_row("", "points, in wins", own.points_lost_in_wins));
    }
    page.add(std::move(grid));
    if (std::ranges::any_of(duel.matchup.scenario->seats, &Seat::free_count))
        page.aside("The scenario's free " + units + " are not counted in these losses.");
}

void add_goal_table(Page& page, const Seat& seat, const Names& headings,
                    const std::vector<GoalsResult>& results) {
    if (seat.goals.empty()) return;
    Grid grid{{"goals of the seat '" + seat.name + "'"}, {}};
    for (const SeatGoal& goal : seat.goals) grid.rows.push_back({goal.text});
    if (results[0].victory_points) grid.rows.push_back({"victory points, on average"});
    for (std::size_t at = 0; const GoalsResult& result : results) {
        grid.headings.push_back(">" + headings[at++]);
        for (std::size_t goal = 0; goal < result.met.size(); ++goal)
            grid.rows[goal].push_back(percent_range(result.met[goal]));
        if (result.victory_points) grid.rows.back().push_back(amount_range(*result.victory_points));
    }
    page.add(std::move(grid));
}

void add_causes(Page& page, const Duel& duel, const Names& names) {
    const Vocabulary& words = words_of(duel);
    Grid grid{{words.unit + "s lost in an average battle", ">" + names[0], ">" + names[1]}, {}};
    add_counters(grid, duel, words.causes, &SideResult::losses_by_cause);
    add_counters(grid, duel, words.measures, &SideResult::measures);
    grid.rows.push_back({"battles in which the " + words.leader + " falls",
                         percent_range(duel.sides[0].leader_lost),
                         percent_range(duel.sides[1].leader_lost)});
    page.add(std::move(grid));
}

Offers example_replays(const Duel& duel, const Basis& basis, PerSide<int> lists, int scenario,
                       const FrontEnd& front_end) {
    const InputNames names = duel_request(basis, lists, scenario).inputs;
    Sampling sampling{.seed = basis.seed};
    if (basis.practice.for_all) {
        sampling.practice = {basis.practice.battles, true};
    } else if (duel.matchup.practice &&
               basis.practice.battles < duel.matchup.system->training_terms().usual_practice) {
        sampling.battles = *basis.practice.battles / practice_for_each_battle;
    }
    Offers offers;
    const Examples& examples = duel.examples;
    for (const auto& [purpose, battle] :
         {std::pair{"a typical battle", examples.typical},
          std::pair{"a rout", examples.crushing_win}, std::pair{"an upset", examples.upset}}) {
        if (battle)
            offers.items.push_back(
                offer(purpose, {"replay", names, sampling, {}, battle}, front_end));
    }
    return offers;
}

Page page_of(const DuelStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    const bool several = study.duels.size() > 1;
    Page page = begin_page("duel",
                           fmt::format("{} against {}{}: {} battles", inputs.armies[0]->name,
                                       inputs.armies[1]->name,
                                       several ? "" : ", in " + inputs.scenarios[0]->name,
                                       grouped(study.basis.battles)),
                           study.basis);
    page.put(duel_data(study.duels[0]));
    DataList others;
    for (int scenario = 0; const Duel& duel : study.duels) {
        if (several) page.section("In " + duel.matchup.scenario->name);
        if (scenario > 0) others.emplace_back(duel_data(duel));
        add_duel(page, duel, study.basis, scenario++, front_end);
    }
    page.put({{"other_scenarios", others}});
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
