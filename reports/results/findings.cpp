#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/commander_range.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

using Kind = Finding::Kind;

/// "with bold commanders, and in open-field and break-out"
std::string conditions_text(const Names& conditions) {
    Names commanders;
    Names scenarios;
    for (const std::string& condition : conditions) {
        (condition.starts_with("commander=") ? commanders : scenarios)
            .push_back(condition.substr(condition.find('=') + 1));
    }
    Names phrases;
    if (!commanders.empty()) phrases.push_back("with " + listed(commanders) + " commanders");
    if (!scenarios.empty()) phrases.push_back("in " + listed(scenarios));
    return joined(phrases, ", and ");
}

std::string reach_of(const Finding& finding) {
    const bool holds = !finding.holds_under.empty();
    const bool leans = !finding.leans_under.empty();
    const bool fails = !finding.fails_under.empty();
    const bool open = !finding.undecided_under.empty();
    if (!holds && !leans && !fails && !open)
        return "It was not tried under other commanders or scenarios.";
    Names sentences{"Yes."};
    if (leans || open) sentences[0] = holds ? "At least in part." : "Undecided.";
    if (fails) sentences[0] = holds || leans || open ? "Not everywhere." : "Only here.";
    if (holds) sentences.push_back("It is so " + conditions_text(finding.holds_under) + ".");
    if (leans)
        sentences.push_back("It leans that way " + conditions_text(finding.leans_under) + ".");
    if (fails) sentences.push_back("It is not so " + conditions_text(finding.fails_under) + ".");
    if (open)
        sentences.push_back("These battles cannot tell " +
                            conditions_text(finding.undecided_under) + ".");
    return joined(sentences, " ");
}

Findings::Item about_list(const Finding& finding, const ReportStudy& study,
                          const FrontEnd& front_end) {
    const Army& army = *study.basis.inputs->armies[finding.subject];
    const bool strong = finding.measure.value > 0.5;
    const Standings& standings = study.matrix.overall;
    const auto lopsided = std::ranges::count_if(standings.cells, [&](const Cell& cell) {
        const Verdict as_first = strong ? Verdict::favours_first : Verdict::favours_second;
        return favours_a_side(cell.verdict) &&
               (cell.verdict == as_first ? cell.first : cell.second) == finding.subject;
    });
    Findings::Item item{
        fmt::format("{} is too {} for its {} points.",
                    list_names(*study.basis.inputs)[finding.subject], strong ? "strong" : "weak",
                    army.points),
        fmt::format(
            "It would score {} against an average list here, and it is shown to {} {} of {}.",
            percent_range(finding.measure), strong ? "have the better of" : "have the worse of",
            lopsided, counted(std::ssize(standings.entrants) - 1, "match-up")),
        "No change to its commonest line alone evens it. 'muster tune " + front_end.option("from") +
            "' searches more widely.",
        ""};
    if (const auto& remedy = finding.remedy) {
        item.fix = fmt::format("{} {} {}, which makes it {} points. Played so on fresh dice, it "
                               "scores {} against the others.",
                               strong ? "Drop" : "Add", std::abs(remedy->change),
                               army.lines[remedy->line].unit.name, remedy->points,
                               percent_range(remedy->score));
    }
    return item;
}

Findings::Item about_matchup(const Finding& finding, const ReportStudy& study,
                             const FrontEnd& front_end) {
    const Names names = list_names(*study.basis.inputs);
    const std::string& winner = names[finding.subject];
    const std::string& loser = names[finding.object];
    const Cell& cell = *std::ranges::find_if(study.matrix.overall.cells, [&](const Cell& each) {
        return std::minmax(each.first, each.second) == std::minmax(finding.subject, finding.object);
    });
    const double expected = cell.first == finding.subject ? cell.expected : 1 - cell.expected;
    return {
        fmt::format("{} counters {}.", winner, loser),
        fmt::format("It scores {} when they meet, where their strength against everyone else would "
                    "give {}.",
                    percent_range(finding.measure), percent({expected, 0, 1})),
        fmt::format(
            "Points cannot mend this without upsetting their other games. Give {} an answer to it: "
            "'muster tune {}' with this one opponent finds the smallest change.",
            loser, front_end.option("from")),
        ""};
}

Findings::Item about_price(const Finding& finding, const PriceStudy& pricing,
                           const FrontEnd& front_end) {
    const Price& price =
        (finding.kind == Kind::troop ? pricing.troops : pricing.parts)[finding.subject];
    const bool odd = pricing.odd_anchor.has_value();
    const std::string noun = finding.kind == Kind::troop ? "troop" : "part";
    return {
        fmt::format("The {} {} is too {}.", noun, price.name,
                    finding.measure.value > price.current ? "cheap" : "dear"),
        fmt::format("It costs {} points and is worth {} in mixed lists, where {}.", price.current,
                    amount_range(finding.measure),
                    odd ? "the typical " + noun + " keeps its price"
                        : fmt::format("{} stays at {}", pricing.anchor, pricing.anchor_points)),
        fmt::format("Print {}. 'muster price {}{}' mends every price that is shown to be wrong.",
                    odd ? std::lround(finding.measure.value) : price.suggested,
                    odd && !pricing.typical_troop.empty()
                        ? front_end.option("anchor") + " " + shell_word(pricing.typical_troop) + " "
                        : "",
                    front_end.option("write")),
        ""};
}

Findings::Item about_game(const Finding& finding, const Tournament& tournament) {
    const std::string among =
        fmt::format("over {} battles between all the lists", grouped(tournament.battles));
    const std::string measure = percent_range(finding.measure);
    if (finding.kind == Kind::seat) {
        return {fmt::format("The scenario {} favours the seat '{}'.", tournament.name,
                            tournament.scenario->seats[finding.subject].name),
                fmt::format("Whoever sits there scores {}, {}.", measure, among),
                "Give the other seat more points, or play twice and swap. 'muster sweep' can try "
                "other turn limits and zones.",
                ""};
    }
    if (finding.kind == Kind::initiative) {
        return {fmt::format("In {}, the first initiative roll decides too much.", tournament.name),
                fmt::format("Its winner scores {}, {}.", measure, among),
                "Deploy further apart, or put more terrain between the sides.", ""};
    }
    return {fmt::format("Too many games of {} are draws.", tournament.name),
            fmt::format("{} are, {}.", measure, among),
            "Add turns, or something to fight for between the sides.", ""};
}

Findings::Item about(const Finding& finding, const ReportStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    switch (finding.kind) {
    case Kind::list: return about_list(finding, study, front_end);
    case Kind::matchup: return about_matchup(finding, study, front_end);
    case Kind::troop:
    case Kind::part: return about_price(finding, *study.price, front_end);
    case Kind::dead_rule:
        return {"A rule that costs points never comes into play: " +
                    inputs.vocabulary().abilities[finding.subject].label + ".",
                inputs.armies[finding.object]->name +
                    " pays for it, and it was not used in any battle.",
                "Make it free, or make it easier to use.", ""};
    default: return about_game(finding, study.tournaments[finding.object]);
    }
}

} // namespace

std::string condition_text(const std::string& condition) {
    const std::string value = condition.substr(condition.find('=') + 1);
    return condition.starts_with("commander=") ? value + " commanders" : value;
}

Findings::Item words_for(const Finding& finding, const ReportStudy& study,
                         const FrontEnd& front_end) {
    Findings::Item item = about(finding, study, front_end);
    item.reach = reach_of(finding);
    if (finding.range) {
        const bool price = finding.kind == Kind::troop || finding.kind == Kind::part;
        item.evidence += fmt::format(
            " {}: they give {}.",
            finding.disputed ? "The sets of weights disagree" : "All four sets of weights agree",
            price ? amount_span(finding.range) + " points" : percent_span(finding.range));
    }
    return item;
}

Record finding_data(const Finding& finding, const ReportStudy& study, const FrontEnd& front_end) {
    const Names kinds{"list", "matchup",    "troop", "part",
                      "seat", "initiative", "draws", "dead_rule"};
    const Findings::Item words = words_for(finding, study, front_end);
    return {{"kind", kinds[static_cast<int>(finding.kind)]},
            {"claim", words.claim},
            {"evidence", words.evidence},
            {"fix", words.fix},
            {"measure", finding.kind == Kind::dead_rule ? Data() : Data(finding.measure)},
            {"commander_range", finding.range},
            {"holds_under", finding.holds_under},
            {"leans_under", finding.leans_under},
            {"fails_under", finding.fails_under},
            {"undecided_under", finding.undecided_under}};
}

} // namespace muster::report
