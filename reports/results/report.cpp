#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

constexpr std::size_t most_worst = 6;

/// Whether every part was played, and each match-up is measured closely enough to be called even.
bool could_find_faults(const ReportStudy& study) {
    const Band band = study.basis.band;
    return study.basis.complete &&
           std::ranges::all_of(study.matrix.overall.cells, [&](const Cell& cell) {
               return 2 * cell.score.half_width() <= band.high - band.low;
           });
}

void add_findings(Page& page, const ReportStudy& study, const FrontEnd& front_end) {
    page.section("Findings");
    Findings findings;
    for (const Finding& finding : study.findings) {
        Findings::Item& item = findings.items.emplace_back(words_for(finding, study));
        item.links = evidence_of(finding, study);
        item.trials = trials_of(finding, study, front_end);
    }
    if (findings.items.empty() && !could_find_faults(study)) {
        page.say(
            undecided_sentence(study.basis, "show whether anything needs to change", front_end));
    } else if (findings.items.empty()) {
        page.say(
            study.together
                ? "No one fault stands out, but the table of prices suggests some changes."
                : "These battles show nothing that needs to change. The parts below say how large "
                  "a fault they could have missed.");
    } else {
        page.add(std::move(findings));
    }
    if (study.disputed.empty()) return;
    page.say("A finding must hold for all four commanders, so these are not shown to be true:");
    page.add(Bullets{transformed(study.disputed, [&](const Finding& finding) {
        const Findings::Item words = words_for(finding, study);
        return words.claim + " " + words.evidence;
    })});
}

/// The most lopsided first.
std::vector<Cell> lopsided_cells(const ReportStudy& study) {
    std::vector<Cell> cells = study.matrix.overall.cells;
    std::erase_if(cells, [](const Cell& cell) { return !favours_a_side(cell.verdict); });
    return cells;
}

void add_explanations(Page& page, const ReportStudy& study, std::size_t most) {
    std::vector<Cell> cells = lopsided_cells(study);
    if (cells.empty()) return;
    page.subsection(cells.size() > most ? fmt::format("Why the {} most lopsided are so", most)
                                        : "Why each lopsided match-up is so");
    cells.resize(std::min(cells.size(), most));
    const std::span<const Cell> shown = cells_with_duels(study);
    Bullets reasons;
    for (const Cell& cell : cells) {
        reasons.items.push_back(explanation_of(cell, study));
        const bool has_inset = std::ranges::count(shown, duel_id(cell), duel_id) > 0;
        reasons.links.push_back({has_inset ? "See this duel" : "", duel_id(cell)});
    }
    page.add(std::move(reasons));
}

/// To the match-up that the headline names.
void add_headline_link(Page& page, const ReportStudy& study) {
    const std::vector<Cell> cells = lopsided_cells(study);
    if (cells.empty()) return;
    const Cell won = cells.front().from_favourite();
    const Names names = list_names(*study.basis.inputs);
    page.add(Links{{{"See why: " + names[won.first] + " against " + names[won.second],
                     duel_id(cells.front())}}});
}

void add_best_lists(Page& page, const ReportStudy& study) {
    if (study.best_lists.empty()) return;
    page.subsection("The best list that each faction allows");
    page.add(Bullets{transformed(study.best_lists, [](const MeasuredList& list) {
        return fmt::format("{}, {}: {}",
                           list.faction != nullptr ? list.faction->title : "With any troops",
                           percent_range(list.score), typed_text(*list.army));
    })});
    page.aside(fmt::format(
        "Each is the strongest within {} points at today's prices, by the battles that set the "
        "fair ones. Its score is against "
        "the lists of this report, on fresh seeds{}.",
        study.best_lists_points,
        study.best_lists.front().unpractised_score ? " and after a short practice" : ""));
}

void add_lists(Page& page, const Inputs& inputs) {
    page.section("Lists");
    const Names names = list_names(inputs);
    const Vocabulary& words = inputs.vocabulary();
    const PrintTerms terms = inputs.catalogue->print_terms();
    for (int list = 0; list < inputs.list_count(); ++list) {
        const Army& army = *inputs.armies[list];
        page.subsection(fmt::format("{}: {}, {} points", names[list],
                                    counted(army.size, words.unit), points_text(army)),
                        list_id(list));
        Grid grid{{words.unit, ">count", "profile", "equipment", ">points"}, {}};
        for (const Line& line : army.lines) {
            const PrintedProfile profile = line.unit.details->printed();
            Names equipment = equipment_of(*inputs.catalogue, line.unit, profile);
            if (!profile.mount.empty()) equipment.push_back(profile.mount);
            grid.rows.push_back({printed_unit(*inputs.catalogue, line.unit) +
                                     (line.leader ? " (" + words.leader + ")" : ""),
                                 std::to_string(line.count), stats_text(terms, profile.stats),
                                 joined(equipment, ", "), points_text(line)});
        }
        page.add(without_empty_columns(std::move(grid)));
    }
}

void add_matchups(Page& page, const ReportStudy& study, const FrontEnd& front_end) {
    const Standings& standings = study.matrix.overall;
    if (standings.cells.empty()) return;
    const Names names = list_names(*study.basis.inputs);
    page.section("Match-ups");
    page.say(ranking_sentence(standings, names) + " " + field_sentence(standings, names));
    const std::string& unit = study.basis.inputs->vocabulary().unit;
    page.say(ranges_sentence(standings, names, unit));
    add_scores(page, standings, names, study.basis.band, duel_insets(study, front_end));
    page.subsection("Ratings", "ratings");
    add_ratings(page, standings, names, "list", study.basis.band);
    page.subsection("The most uneven");
    page.add(worst_grid(standings, names, most_worst, duel_requests(study.basis, front_end)));
    page.add(losses_grid(standings, names, unit, most_worst));
    add_explanations(page, study, most_explained);
    add_cycles(page, standings, names, true);
    if (study.elsewhere.empty() || !is_rated(standings)) return;

    page.subsection("Score against an average list, under other conditions");
    Grid grid{{"list", ">here"}, {}};
    for (const Tournament& tournament : study.elsewhere)
        grid.headings.push_back(
            ">" + tournament.condition.label +
            (tournament.condition.kind == ConditionKind::commanders ? " commanders" : ""));
    for (const int list : standings.ranking) {
        Names& row = grid.rows.emplace_back(
            Names{names[list], percent(standings.entrants[list].rated_score)});
        for (const Tournament& tournament : study.elsewhere)
            row.push_back(is_rated(tournament.standings)
                              ? percent(tournament.standings.entrants[list].rated_score)
                              : "not measured");
    }
    page.add(std::move(grid));
    if (study.basis.practice_battles > 0)
        page.aside("Only the first column is after practice, which may explain a difference too.");
}

void add_prices(Page& page, const PriceStudy& price, const FrontEnd& front_end) {
    page.section("Prices");
    page.say(mispricing_sentence(price, front_end) + " " + validation_sentence(price));
    add_validation(page, price);
    add_price_tables(page, price, true, front_end);
    page.aside(player_sentence(price) + " They are those of 'muster price' and 'muster balance'.");
    for (const std::string& note : price.notes) page.aside(note);
}

/// A troop that needs others beside it does badly alone at any fair price.
std::string troops_sentence(const CompareStudy& compare) {
    const Standings& standings = compare.equal_points;
    if (!is_rated(standings) || !ratings_differ(standings) || compare.names.size() == 2)
        return value_sentence(compare);
    const auto rated = [&](int troop) {
        return percent_range(standings.entrants[troop].rated_score);
    };
    return fmt::format(
        "In lists of as much of one troop as is legal, {} does best, at {}, and {} worst, at {}. "
        "That shows which troops can stand alone. It is no advice on prices, since players mix "
        "them.",
        compare.names[standings.ranking.front()], rated(standings.ranking.front()),
        compare.names[standings.ranking.back()], rated(standings.ranking.back()));
}

void add_troops(Page& page, const ReportStudy& study) {
    const CompareStudy& compare = *study.compare;
    if (compare.equal_points.cells.empty()) return;
    const Names names = distinct(transformed(compare.names, [&](const std::string& troop) {
        return printed_item(*study.basis.inputs->catalogue, troop);
    }));
    page.section("Troops");
    page.say(troops_sentence(compare));
    warn_of_equal_points(page, compare);
    page.subsection("Each troop by itself");
    add_ratings(page, compare.equal_points, names, "troop", study.basis.band);
    if (!compare.equal_points.is_all_against_all()) {
        return page.aside("In so large a catalogue, each troop plays only a panel of them: " +
                          listed({names.begin(), names.begin() + compare.equal_points.panel}) +
                          ". To see what counters what, give the troops to 'muster compare'.");
    }
    page.subsection("What counters what");
    add_scores(page, compare.equal_points, names, study.basis.band);
    page.aside("Each list here is all of one troop, at equal points, so counters show more sharply "
               "than in mixed lists.");
    add_cycles(page, compare.equal_points, names, true);
}

int better_seat(const Character& character) {
    return character.seats[0].score.value >= 0.5 ? 0 : 1;
}

std::string character_sentence(const Tournament& tournament, Band band) {
    const Character& character = tournament.character;
    const auto size_of = [&](const Estimate& score) {
        const Verdict verdict = verdict_of(score, band);
        if (verdict == Verdict::undecided) return "needs more battles to judge";
        return verdict == Verdict::balanced ? "counts for little" : "counts for too much";
    };
    return fmt::format("In {}, the seat {}, and the first initiative {}. {} of games are draws, "
                       "and a game lasts {} of its {} on average.",
                       tournament.name, size_of(character.seats[better_seat(character)].score),
                       size_of(character.first_initiative_score), percent(character.draw_rate),
                       amount(character.turns.mean), tournament.scenario->length_text());
}

void add_character(Page& page, const Tournament& tournament, const Vocabulary& words, Band band) {
    const Character& character = tournament.character;
    const auto& seats = tournament.scenario->seats;
    const int seat = better_seat(character);
    page.say(character_sentence(tournament, band));
    Grid grid{{"", ">", ""}, {}};
    const auto row = [&](const std::string& name, const Estimate& share,
                         const std::string& meaning) {
        grid.rows.push_back({name, percent_range(share), meaning});
    };
    row("Seat advantage", character.seats[seat].score,
        "the score of whoever takes the seat '" + seats[seat].name + "'");
    row("First initiative", character.first_initiative_score, "the score of whoever wins it");
    row("Draws", character.draw_rate, "of all games");
    row("Routs", character.walkovers,
        "the winner loses a tenth of his " + words.unit + "s or less");
    row("Comebacks", character.comebacks,
        "the side that loses the first " + words.unit + " goes on to win");
    row("No fighting", character.without_attack, "nobody attacks at all");
    for (std::size_t at = 0; at < words.endings.size(); ++at) {
        if (character.ending_counts[at] > 0)
            row("Ending", character.endings[at], words.endings[at].label);
    }
    page.add(std::move(grid));
    for (int at = 0; at < 2; ++at)
        add_goal_table(page, seats[at], {"met, by any list"}, {character.seats[at].goals});
    add_course(page, tournament, words);
}

void add_game(Page& page, const ReportStudy& study) {
    const Vocabulary& words = study.basis.inputs->vocabulary();
    if (study.tournaments.front().battles == 0) return;
    page.section("Is it a good game?", "game");
    for (const Tournament& tournament : study.tournaments) {
        if (tournament.battles > 0) add_character(page, tournament, words, study.basis.band);
    }
    Names dead;
    for (const int ability : study.dead_abilities) dead.push_back(words.abilities[ability].label);
    page.say(dead.empty()
                 ? "Every rule that is counted came into play."
                 : "Rules that never came into play in these battles: " + listed(dead) + ".");
}

std::string command_of(const ReportStudy& study, const FrontEnd& front_end) {
    return front_end.command(report_request(study));
}

Names omissions_of(const ReportStudy& study, const FrontEnd& front_end) {
    return transformed(study.omissions,
                       [&](const Problem& problem) { return front_end.text_of(problem); });
}

DataList tournaments_data(const std::vector<Tournament>& tournaments, const ReportStudy& study) {
    const Vocabulary& words = study.basis.inputs->vocabulary();
    return transformed(tournaments, [&](const Tournament& tournament) -> Data {
        const auto scores = transformed(tournament.standings.entrants, &Entrant::rated_score);
        return Record{{"name", tournament.name},
                      {"battles", tournament.battles},
                      {"rated_scores", scores}} +
               character_data(tournament.character, *tournament.scenario, words);
    });
}

Record report_data(const ReportStudy& study, const FrontEnd& front_end) {
    const auto data_of = [&](const Finding& finding) { return finding_data(finding, study); };
    Names dead;
    for (const int ability : study.dead_abilities)
        dead.push_back(study.basis.inputs->vocabulary().abilities[ability].key);
    const Names names = list_names(*study.basis.inputs);
    const auto explanations = transformed(lopsided_cells(study), [&](const Cell& cell) {
        const Cell won = cell.from_favourite();
        return Record{{"winner", names[won.first]},
                      {"loser", names[won.second]},
                      {"text", explanation_of(cell, study)}};
    });
    return {{"findings", transformed(study.findings, data_of)},
            {"disputed", transformed(study.disputed, data_of)},
            {"together", together_data(study)},
            {"best_of", study.pricing.best_of},
            {"matrix", matrix_data(study.matrix)},
            {"explanations", explanations},
            {"best_lists", transformed(study.best_lists, list_data)},
            {"price", study.price ? Data(price_data(*study.price)) : Data()},
            {"compare", study.compare ? Data(compare_data(*study.compare)) : Data()},
            {"game", tournaments_data(study.tournaments, study)},
            {"elsewhere", tournaments_data(study.elsewhere, study)},
            {"unused_abilities", dead},
            {"omissions", omissions_of(study, front_end)},
            {"reproduce", command_of(study, front_end)}};
}

/// The first words of each part, after the findings that `opening` ends with.
std::shared_ptr<const Page> summary_of(const Page& opening, const ReportStudy& study,
                                       const FrontEnd& front_end) {
    const auto page = std::make_shared<Page>(Page{opening.title, opening.blocks});
    const Names names = list_names(*study.basis.inputs);
    if (const Standings& standings = study.matrix.overall; !standings.cells.empty()) {
        page->section("Match-ups");
        add_ratings(*page, standings, names, "list", study.basis.band);
        page->say(ranges_sentence(standings, names, study.basis.inputs->vocabulary().unit));
        add_explanations(*page, study, most_worst);
    }
    add_best_lists(*page, study);
    Bullets rest;
    if (study.price)
        rest.items = {mispricing_sentence(*study.price, front_end),
                      validation_sentence(*study.price)};
    if (study.compare) rest.items.push_back(troops_sentence(*study.compare));
    for (const Tournament& tournament : study.tournaments) {
        if (tournament.battles > 0)
            rest.items.push_back(character_sentence(tournament, study.basis.band));
    }
    for (const std::string& omission : omissions_of(study, front_end))
        rest.items.push_back("Left out: " + omission);
    page->section("Prices, troops and the game");
    page->add(std::move(rest));
    add_basis(*page, study.basis);
    page->add(Commands{{{"the whole report, with charts", command_of(study, front_end)}}});
    return page;
}

} // namespace

Page page_of(const ReportStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    Page page = begin_page("report", "Balance report: " + inputs.catalogue->name, study.basis);
    page.put(report_data(study, front_end));
    page.answer(balance_sentence(study.matrix.overall, list_names(inputs), study.basis.band));
    add_headline_link(page, study);
    page.aside(fmt::format(
        "{} {} lists in {}, from {} battles. A score counts a win as 100% and a draw as 50%, and "
        "brackets hold 95% intervals. {}",
        inputs.armies.size(), inputs.vocabulary().title, scenarios_text(inputs),
        grouped(study.basis.battles),
        inputs.catalogue->source.empty()
            ? ""
            : "Profiles and points: " + inputs.catalogue->source + "."));
    warn_of_unequal_points(page, inputs);
    warn_of_draws(page, study.matrix.overall, list_names(inputs));
    add_findings(page, study, front_end);
    add_changes_together(page, study, front_end);
    page.summary = summary_of(page, study, front_end);
    add_matchups(page, study, front_end);
    add_best_lists(page, study);
    add_lists(page, inputs);
    if (study.price) add_prices(page, *study.price, front_end);
    if (study.compare) add_troops(page, study);
    for (const std::string& omission : omissions_of(study, front_end))
        page.warn("a part is left out: " + omission);
    add_game(page, study);
    add_basis(page, study.basis);
    page.add(Commands{{{"to make this report again", command_of(study, front_end)}}});
    add_example_battles(page, study);
    return page;
}

} // namespace muster::report
