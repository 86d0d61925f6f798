#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

using Kind = Finding::Kind;

/// "with bold commanders, and in open-field and break-out"
std::string conditions_text(const std::vector<Condition>& conditions) {
    Names commanders;
    Names scenarios;
    for (const Condition& each : conditions)
        (each.kind == ConditionKind::commanders ? commanders : scenarios).push_back(each.label);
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

constexpr const char* not_searched = "The run was cut short before any fix was tried.";

/// Why a change that was played is not offered.
std::string objection_to(const Fix& fix, const ReportStudy& study) {
    switch (fix.harm) {
    case Fix::Harm::none: return "It is not shown to close a third of the gap.";
    case Fix::Harm::overshoots: return "It is not offered, because it overshoots.";
    case Fix::Harm::upsets_list:
        return fmt::format("It is not offered, because it makes the list too {} for the rest.",
                           fix.standings->entrants[fix.list].rated_score.value > 0.5 ? "strong"
                                                                                     : "weak");
    case Fix::Harm::upsets_game:
        return "It is not offered, because the game as a whole is no more even: " +
               unevenness_text(study.matrix.overall, *fix.standings) + ".";
    default:
        return "It helps by itself, but is not offered, because it does not help beside the other "
               "fixes.";
    }
}

std::string list_fix(const Finding& finding, const ReportStudy& study) {
    if (!finding.fix) return not_searched;
    const Fix& fix = *finding.fix;
    if (fix.steps.empty())
        return "The search found no better legal list within its points. More battles may find "
               "one.";
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const bool one = finding.kind == Kind::matchup || names.size() == 2;
    const std::string result =
        fmt::format("{} then scores {} against {}, where it scored {}{}.", names[finding.subject],
                    percent_range(fix.score), one ? names[finding.object] : "an average list",
                    percent(fix.before),
                    fix.overall ? fmt::format(", and {} scores {} against an average list",
                                              names[fix.list], percent_range(*fix.overall))
                                : "");
    const std::string verdict =
        fix.helps()
            ? "Over all the lists, " + unevenness_text(study.matrix.overall, *fix.standings) + "."
            : objection_to(fix, study);
    if (finding.mended_with) {
        return fmt::format(
            "The change to {} in finding {} {}. {}{}", names[fix.list], *finding.mended_with + 1,
            fix.helps() ? "helps here too" : "does not mend this, and no list is changed twice",
            result, fix.harm == Fix::Harm::clashes ? " " + verdict : "");
    }
    const bool legal = trial_faults(*inputs.catalogue, *inputs.armies[fix.list], "").empty();
    if (fix.helps()) {
        return fmt::format("In {}, {}. It {} {} points. {} {}", names[fix.list], listed(fix.steps),
                           legal ? "is still legal, at" : "then costs", fix.army->points, result,
                           verdict);
    }
    return fmt::format("Of {} that were tried, none is shown to mend this without harm. The "
                       "nearest is, in {}, to {}. {} {}",
                       counted(fix.tried, legal ? "legal list" : "list"), names[fix.list],
                       listed(fix.steps), result, verdict);
}

/// `measure` is what the score is of: "that seat scores".
std::string scenario_fix(const Finding& finding, const ReportStudy& study,
                         const std::string& measure) {
    if (!finding.fix) return not_searched;
    const Fix& fix = *finding.fix;
    if (fix.steps.empty())
        return "No change of its turns, its terrain or the points left a legal game to try.";
    const std::string result =
        fmt::format("On fresh seeds, {} {} then.", measure, percent_range(fix.score));
    if (fix.helps()) return capitalised(fix.steps.front()) + ". " + result;
    if (fix.harm != Fix::Harm::none)
        return fmt::format("The best change found is to {}. {} {}", fix.steps.front(), result,
                           objection_to(fix, study));
    return fmt::format(
        "Of {} to its {} that were tried, none is shown to mend this. The nearest is to {}. {}",
        counted(fix.tried, "change"),
        finding.kind == Kind::seat ? "turns, terrain or points" : "turns or terrain",
        fix.steps.front(), result);
}

std::string dead_rule_fix(const Finding& finding) {
    if (!finding.fails_under.empty())
        return "It is used " + conditions_text(finding.fails_under) +
               ". If your games are not like those, make it free.";
    return fmt::format(
        "Make it free, which changes no score. {} tried, and it was used under none.",
        capitalised(counted(std::ssize(finding.holds_under), "other condition")) +
            (finding.holds_under.size() == 1 ? " was" : " were"));
}

Data fix_data(const std::optional<Fix>& fix) {
    if (!fix || fix->steps.empty()) return {};
    return Record{{"steps", fix->steps},
                  {"list", fix->army ? Data{typed_text(*fix->army)} : Data{}},
                  {"points", fix->army ? Data{fix->army->points} : Data{}},
                  {"before", fix->before},
                  {"score", fix->score},
                  {"helps", fix->helps()},
                  {"game", fix->standings ? Data{unevenness_data(*fix->standings)} : Data{}},
                  {"tried", fix->tried}};
}

Findings::Item about_list(const Finding& finding, const ReportStudy& study) {
    const Army& army = *study.basis.inputs->armies[finding.subject];
    const bool strong = finding.measure.value > 0.5;
    const Standings& standings = study.matrix.overall;
    const auto lopsided = std::ranges::count_if(standings.cells, [&](const Cell& cell) {
        const Verdict as_first = strong ? Verdict::favours_first : Verdict::favours_second;
        return favours_a_side(cell.verdict) &&
               (cell.verdict == as_first ? cell.first : cell.second) == finding.subject;
    });
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const std::string claim =
        finding.by_cost
            ? fmt::format("{} simply costs {}: {} points, against {}.", names[finding.subject],
                          strong ? "more" : "less", army.points, typical_points(inputs))
            : fmt::format("{} is too {} for its {} points.", names[finding.subject],
                          strong ? "strong" : "weak", army.points);
    const std::string evidence =
        names.size() == 2
            ? fmt::format("It scores {} against {}.", percent_range(finding.measure),
                          names[finding.object])
            : fmt::format(
                  "It would score {} against an average list here, and it is shown to {} {} of {}.",
                  percent_range(finding.measure),
                  strong ? "have the better of" : "have the worse of", lopsided,
                  counted(std::ssize(standings.entrants) - 1, "match-up"));
    return {claim, evidence, list_fix(finding, study), ""};
}

Findings::Item about_matchup(const Finding& finding, const ReportStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const std::string& winner = names[finding.subject];
    const std::string& loser = names[finding.object];
    const Cell& cell = *std::ranges::find_if(study.matrix.overall.cells, [&](const Cell& each) {
        return std::minmax(each.first, each.second) == std::minmax(finding.subject, finding.object);
    });
    const double expected = cell.from_favourite().expected;
    std::string claim = fmt::format("{} counters {}.", winner, loser);
    if (finding.measure.low - expected < least_counter)
        claim = fmt::format("{} against {} is the most uneven match-up.", winner, loser);
    if (finding.by_cost) {
        claim = fmt::format("{} beats {}, and simply costs more: {} points, against {}.", winner,
                            loser, inputs.armies[finding.subject]->points,
                            inputs.armies[finding.object]->points);
    }
    return {claim,
            fmt::format("{} scores {} when they meet, where their ratings would give {}.", winner,
                        percent_range(finding.measure), percent({expected, 0, 1})),
            list_fix(finding, study), ""};
}

Findings::Item about_price(const Finding& finding, const ReportStudy& study, Naming naming) {
    const Price& price = study.price_in(finding);
    const std::string name = naming == Naming::keys
                                 ? price.name
                                 : printed_item(*study.basis.inputs->catalogue, price.name);
    const auto others = std::ssize(study.price->settings) - 1;
    return {fmt::format("The {} {} is too {}.", finding.kind == Kind::troop ? "troop" : "part",
                        name, finding.measure.value > price.current ? "cheap" : "dear"),
            fmt::format("It costs {} points and is worth {}, where {}. On fresh seeds, lists that "
                        "rely on it score {} "
                        "against other lists of equal points{}.",
                        price.current, amount_range(finding.measure), scale_text(*study.price),
                        percent_range(finding.fix->before),
                        others > 0 ? ", with every other price as the table suggests" : ""),
            fmt::format("Change its price to {}. Those lists then score {}.", price.suggested,
                        percent_range(finding.fix->score)),
            ""};
}

Findings::Item about_game(const Finding& finding, const ReportStudy& study) {
    const Tournament& tournament = study.tournaments[finding.object];
    const std::string among =
        fmt::format("over {} battles between all the lists", grouped(tournament.battles));
    const std::string measure = percent_range(finding.measure);
    if (finding.kind == Kind::seat) {
        return {fmt::format("The scenario {} favours the seat '{}'.", tournament.name,
                            tournament.scenario->seats[finding.subject].name),
                fmt::format("Whoever sits there scores {}, {}.", measure, among),
                scenario_fix(finding, study, "that seat scores"), ""};
    }
    if (finding.kind == Kind::initiative) {
        return {fmt::format("In {}, the first initiative roll decides too much.", tournament.name),
                fmt::format("Its winner scores {}, {}.", measure, among),
                scenario_fix(finding, study, "its winner scores"), ""};
    }
    return {fmt::format("Too many games of {} are draws.", tournament.name),
            fmt::format("{} are, {}.", measure, among),
            scenario_fix(finding, study, "the draws come to"), ""};
}

Findings::Item about(const Finding& finding, const ReportStudy& study, Naming naming) {
    const Inputs& inputs = *study.basis.inputs;
    switch (finding.kind) {
    case Kind::list: return about_list(finding, study);
    case Kind::matchup: return about_matchup(finding, study);
    case Kind::troop:
    case Kind::part: return about_price(finding, study, naming);
    case Kind::dead_rule:
        return {"A rule that costs points never comes into play: " +
                    inputs.vocabulary().abilities[finding.subject].label + ".",
                inputs.armies[finding.object]->name +
                    " pays for it, and it was not used in any battle.",
                dead_rule_fix(finding), ""};
    default: return about_game(finding, study);
    }
}

} // namespace

Findings::Item words_for(const Finding& finding, const ReportStudy& study, Naming naming) {
    Findings::Item item = about(finding, study, naming);
    item.reach = reach_of(finding);
    if (finding.range) {
        const bool price = finding.kind == Kind::troop || finding.kind == Kind::part;
        item.evidence += fmt::format(
            " {}: they give {}.",
            finding.disputed ? "The four commanders disagree" : "It holds for all four commanders",
            price ? amount_span(finding.range) + " points" : percent_span(finding.range));
    }
    return item;
}

Record finding_data(const Finding& finding, const ReportStudy& study) {
    const Names kinds{"list", "matchup",    "troop", "part",
                      "seat", "initiative", "draws", "dead_rule"};
    const Findings::Item words = words_for(finding, study, Naming::keys);
    return {{"kind", kinds[static_cast<int>(finding.kind)]},
            {"claim", words.claim},
            {"evidence", words.evidence},
            {"fix", words.fix},
            {"remedy", fix_data(finding.fix)},
            {"measure", finding.kind == Kind::dead_rule ? Data() : Data(finding.measure)},
            {"commander_range", finding.range},
            {"holds_under", transformed(finding.holds_under, &Condition::name)},
            {"leans_under", transformed(finding.leans_under, &Condition::name)},
            {"fails_under", transformed(finding.fails_under, &Condition::name)},
            {"undecided_under", transformed(finding.undecided_under, &Condition::name)}};
}

} // namespace muster::report
