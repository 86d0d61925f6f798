#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

#include <map>

namespace muster::report {
namespace {

std::string parity_text(const Parity& parity, const CompareStudy& study) {
    switch (parity.finding) {
    case Parity::Finding::found: return amount_range(*parity.count);
    case Parity::Finding::more_than_the_limit: return fmt::format("over {}", study.largest);
    case Parity::Finding::fewer_than_one: return "under 1";
    case Parity::Finding::undecided: return "undecided";
    default: return "-";
    }
}

std::string cause_text(Parity::Cause cause, const CompareStudy& study) {
    switch (cause) {
    case Parity::Cause::no_fighting:
        return "the two sides never meet: most battles pass without an attack, and are drawn";
    case Parity::Cause::draws: return "most battles are drawn, whatever the numbers";
    case Parity::Cause::frontage:
        return fmt::format("a large army runs out of frontage: only about {} {}s fit side by side "
                           "where it deploys, and the rest stand behind",
                           study.abreast, study.basis.inputs->vocabulary().unit);
    default:
        return fmt::format("these battles are too few, or the count is near a limit of 1 or {}",
                           study.largest);
    }
}

std::string equivalent_sentence(const CompareStudy& study, const Names& names) {
    const Equivalent& second = study.equivalents[1];
    const Parity& parity = second.at_ten();
    if (parity.finding == Parity::Finding::unfinished || parity.finding == Parity::Finding::limited)
        return "";
    if (parity.finding == Parity::Finding::undecided) {
        return fmt::format("How many {} equal 10 {} is undecided, because {}.", names[1], names[0],
                           cause_text(*parity.cause, study));
    }
    std::string sentence = fmt::format("It takes {} {} to equal 10 {}.", parity_text(parity, study),
                                       names[1], names[0]);
    if (parity.cause) sentence += " Note that " + cause_text(*parity.cause, study) + ".";
    if (!second.firmness) return sentence;
    return sentence +
           word(*second.firmness,
                {" That ratio holds to within 10% in smaller and larger games.",
                 " These battles do not show whether that ratio holds in smaller and larger games.",
                 " That ratio changes with the size of the game."});
}

/// One note for each cause, with the counts that it bears on.
void add_causes_of_counts(Page& page, const CompareStudy& study, const Names& names) {
    std::map<Parity::Cause, Names> counts;
    for (std::size_t at = 1; at < names.size(); ++at) {
        std::map<Parity::Cause, Names> sizes;
        for (const Parity& parity : study.equivalents[at].sizes) {
            if (parity.cause) sizes[*parity.cause].push_back(std::to_string(parity.against));
        }
        for (const auto& [cause, against] : sizes)
            counts[cause].push_back(fmt::format("{} (against {})", names[at], listed(against)));
    }
    for (const auto& [cause, own] : counts)
        page.warn(fmt::format("for {}, {}.", some_of(own, 4), cause_text(cause, study)));
}

std::string unmatched_text(const CompareStudy& study, const std::array<int, 2>& pair) {
    const Names names = distinct(study.names);
    if (study.mixed_lists.contains(pair[0]) || study.mixed_lists.contains(pair[1]))
        return fmt::format("no legal lists with {} and with {} cost the same", names[pair[0]],
                           names[pair[1]]);
    return fmt::format("one {} costs {} points, which is more than the {} {} that a side can hold",
                       names[pair[0]], grouped(study.points[pair[0]]), study.largest,
                       names[pair[1]]);
}

Record equivalent_data(const Equivalent& equivalent, const std::string& name) {
    const Names findings{"found",      "more-than-the-limit", "fewer-than-one",
                         "unfinished", "undecided",           "limited"};
    const Names causes{"no-fighting", "draws", "frontage", "few-battles"};
    const auto sizes = transformed(equivalent.sizes, [&](const Parity& parity) {
        return Record{
            {"against", parity.against},
            {"finding", findings[static_cast<int>(parity.finding)]},
            {"count", parity.count},
            {"per_ten", parity.per_ten},
            {"cause", parity.cause ? Data(causes[static_cast<int>(*parity.cause)]) : Data()}};
    });
    return {{"name", name},
            {"count", equivalent.at_ten().count},
            {"worth", equivalent.worth},
            {"holds", is_firm(equivalent.firmness)},
            {"firmness", equivalent.firmness ? Data(firmness_key(*equivalent.firmness)) : Data()},
            {"sizes", sizes}};
}

/// How many of each troop equal ten of the first, at each size.
Grid equivalents_grid(const CompareStudy& study) {
    const Names names = distinct(study.names);
    Grid grid{{"troop", ">points"}, {}};
    for (const int size : reference_sizes)
        grid.headings.push_back(fmt::format(">to equal {}", size));
    grid.headings.insert(grid.headings.end(), {"ratio", ">worth"});
    for (std::size_t at = 1; at < names.size(); ++at) {
        const Equivalent& equivalent = study.equivalents[at];
        Names& row = grid.rows.emplace_back(Names{names[at], grouped(study.points[at])});
        for (const Parity& parity : equivalent.sizes) row.push_back(parity_text(parity, study));
        row.emplace_back(equivalent.firmness
                             ? word(*equivalent.firmness, {"holds", "undecided", "changes"})
                             : "-");
        row.push_back(equivalent.worth ? amount_range(*equivalent.worth) : "-");
    }
    return grid;
}

} // namespace

std::string value_sentence(const CompareStudy& study) {
    Names names = distinct(study.names);
    for (const auto& entry : study.mixed_lists)
        names[entry.first] += " (in a list with other troops)";
    const Standings& standings = study.equal_points;
    const auto possible = std::ssize(pairings(static_cast<int>(names.size()), standings.panel)) -
                          std::ssize(study.unmatched);
    if (possible == 0)
        return "They cannot meet at equal points: " +
               unmatched_text(study, study.unmatched.front()) + ".";
    if (standings.cells.empty()) return "Undecided: no battle was finished at equal points.";
    if (!is_rated(standings))
        return fmt::format("Undecided: the run was stopped when {} of {} had met at equal points, "
                           "so no troop is rated.",
                           standings.cells.size(), counted(possible, "pair"));
    if (std::ranges::all_of(standings.cells, &Cell::mostly_draws) && !standings.unbalanced()) {
        return "At equal points most battles are draws, so they do not show which troop is better.";
    }
    const int top = standings.ranking.front();
    const int bottom = standings.ranking.back();
    if (names.size() == 2 && !standings.unbalanced()) {
        const Cell& cell = standings.cells.front();
        return fmt::format("At equal points, {} scores {} against {}, {} {}.", names[0],
                           percent_range(cell.score), names[1],
                           cell.verdict == Verdict::balanced ? "which is within"
                                                             : "which may or may not be within",
                           band_text(study.basis.band));
    }
    const std::optional<Estimate> score = standings.score(top, bottom);
    if (names.size() == 2 && score) {
        return fmt::format("For its points, {} is better than {}, with a score of {}.", names[top],
                           names[bottom], percent_range(*score));
    }
    if (!standings.unbalanced())
        return "The troops met at equal points. " +
               balance_sentence(standings, names, study.basis.band);
    if (!ratings_differ(standings))
        return "The troops met at equal points. " + ranking_sentence(standings, names) + " " +
               balance_sentence(standings, names, study.basis.band);
    return fmt::format("For its points, {} has the best rating, and would score {} against an "
                       "average troop. The worst is {}, at {}.",
                       names[top], percent_range(standings.entrants[top].rated_score),
                       names[bottom], percent_range(standings.entrants[bottom].rated_score));
}

void warn_of_equal_points(Page& page, const CompareStudy& study) {
    warn_of_draws(page, study.equal_points, distinct(study.names));
    if (!study.mixed_lists.empty()) {
        const Names mixed = transformed(study.mixed_lists, [&](const auto& entry) {
            return study.names[entry.first] +
                   (entry.second.empty() ? "" : " (as in " + entry.second + ")");
        });
        page.warn("the list rules do not allow a list of nothing but " + some_of(mixed, 3, "or") +
                  ". Each has as many places as it may in a legal list, so its scores are that "
                  "list's, and no count of it is said to equal another troop. With the faction "
                  "'none', every troop stands alone unless it is unique.");
    }
    if (study.unmatched.empty()) return;
    page.warn(fmt::format(
        "{} could not be played at equal points. The ratings count such a pair "
        "as even, and the intervals of its two troops allow for any result. For example, {}.",
        counted(std::ssize(study.unmatched), "pair"),
        unmatched_text(study, study.unmatched.front())));
}

Record compare_data(const CompareStudy& study) {
    const Names names = distinct(study.names);
    DataList equivalents;
    for (const Equivalent& equivalent : study.equivalents) {
        equivalents.emplace_back(equivalent_data(equivalent, names[equivalents.size()]));
    }
    const Standings& standings = study.equal_points;
    const int panel = standings.is_all_against_all() ? 0 : standings.panel;
    const auto unmatched = transformed(study.unmatched, [&](const auto& pair) {
        return Names{names[pair[0]], names[pair[1]]};
    });
    const auto mixed_lists = transformed(study.mixed_lists, [&](const auto& entry) {
        return Record{{"name", names[entry.first]}, {"list", entry.second}};
    });
    return Record{{"names", names}, {"points", study.points}} + standings_data(standings, names) +
           Record{{"panel", Names{names.begin(), names.begin() + panel}},
                  {"unmatched", unmatched},
                  {"mixed_lists", mixed_lists},
                  {"equal_numbers",
                   Record{{"number", study.number}} + standings_data(study.equal_numbers, names)},
                  {"equivalents", equivalents}};
}

Page page_of(const CompareStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = distinct(study.names);
    const std::string units = inputs.vocabulary().unit + "s";
    Page page =
        begin_study("compare", fmt::format("{} troops compared", names.size()), study.basis);
    page.put(compare_data(study));
    page.answer(value_sentence(study) + " " + equivalent_sentence(study, names));

    page.section(
        fmt::format("How many equal so many {}, at {} points each", names[0], study.points[0]));
    page.add(equivalents_grid(study));
    add_causes_of_counts(page, study, names);
    page.aside(fmt::format("Worth is the price that would make the match against 10 even in points "
                           "too. It holds against {} alone: price finds a cost against all comers. "
                           "Sizes are played whether or not they are legal.",
                           names[0]));
    if (!study.equal_points.cells.empty()) {
        page.section("At equal points");
        warn_of_equal_points(page, study);
        if (names.size() > 2)
            add_ratings(page, study.equal_points, names, "troop", study.basis.band);
        add_scores(page, study.equal_points, names, study.basis.band);
        add_cycles(page, study.equal_points, names);
    }
    if (!study.equal_numbers.cells.empty()) {
        page.section(fmt::format("At equal numbers, {} {} a side", study.number, units));
        add_scores(page, study.equal_numbers, names, study.basis.band);
    }
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
