#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "reports/results/standings.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string parity_text(const Parity& parity) {
    switch (parity.finding) {
    case Parity::Finding::found: return amount_range(*parity.count);
    case Parity::Finding::more_than_the_limit: return fmt::format("over {}", max_side_size);
    case Parity::Finding::fewer_than_one: return "under 1";
    default: return "-";
    }
}

std::string equivalent_sentence(const CompareStudy& study, const Names& names) {
    const Equivalent& second = study.equivalents[1];
    if (second.at_ten().finding == Parity::Finding::unfinished) return "";
    std::string sentence = fmt::format("It takes {} {} to equal 10 {}.",
                                       parity_text(second.at_ten()), names[1], names[0]);
    if (second.holds) {
        sentence += *second.holds ? " That ratio holds in smaller and larger games."
                                  : " That ratio changes with the size of the game.";
    }
    return sentence;
}

Record equivalent_data(const Equivalent& equivalent, const std::string& name) {
    const Names findings{"found", "more-than-the-limit", "fewer-than-one", "unfinished"};
    const auto sizes = transformed(equivalent.sizes, [&](const Parity& parity) {
        return Record{{"against", parity.against},
                      {"finding", findings[static_cast<int>(parity.finding)]},
                      {"count", parity.count},
                      {"per_ten", parity.per_ten}};
    });
    return {{"name", name},
            {"count", equivalent.at_ten().count},
            {"worth", equivalent.worth},
            {"holds", equivalent.holds},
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
        for (const Parity& parity : equivalent.sizes) row.push_back(parity_text(parity));
        row.emplace_back("-");
        if (equivalent.holds) row.back() = *equivalent.holds ? "holds" : "changes";
        row.push_back(equivalent.worth ? amount_range(*equivalent.worth) : "-");
    }
    return grid;
}

} // namespace

std::string value_sentence(const CompareStudy& study) {
    const Names names = distinct(study.names);
    const Standings& standings = study.equal_points;
    if (standings.cells.empty()) return "Undecided: no battle was finished at equal points.";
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
    if (!standings.unbalanced() || !standings.scores[top][bottom]) {
        return "At equal points: " + balance_sentence(standings, names, study.basis.band);
    }
    const std::string score = percent_range(*standings.scores[top][bottom]);
    if (names.size() == 2) {
        return fmt::format("For its points, {} is better than {}, with a score of {}.", names[top],
                           names[bottom], score);
    }
    return fmt::format("For its points, {} is the best troop and {} the worst. When they meet, {} "
                       "scores {}.",
                       names[top], names[bottom], names[top], score);
}

Record compare_data(const CompareStudy& study) {
    const Names names = distinct(study.names);
    Record data = standings_data(study.equal_points, names);
    data.insert(data.begin(), {{"names", names}, {"points", study.points}});
    Record numbers = standings_data(study.equal_numbers, names);
    numbers.insert(numbers.begin(), {"number", study.number});
    DataList equivalents;
    for (const Equivalent& equivalent : study.equivalents) {
        equivalents.emplace_back(equivalent_data(equivalent, names[equivalents.size()]));
    }
    data.emplace_back("equal_numbers", std::move(numbers));
    data.emplace_back("equivalents", std::move(equivalents));
    return data;
}

Page page_of(const CompareStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = distinct(study.names);
    const std::string units = inputs.vocabulary().unit + "s";
    Page page = begin_page("compare",
                           fmt::format("{} troops compared, in {}: {} battles", names.size(),
                                       scenarios_text(inputs), grouped(study.basis.battles)),
                           study.basis);
    page.put(compare_data(study));
    page.answer(value_sentence(study) + " " + equivalent_sentence(study, names));

    page.section(
        fmt::format("How many equal so many {}, at {} points each", names[0], study.points[0]));
    page.add(equivalents_grid(study));
    page.aside(fmt::format("Worth is the price that would make the match against 10 even in points "
                           "too. It holds against {} alone: price finds a cost against all comers. "
                           "Sizes are played whether or not they are legal.",
                           names[0]));
    if (!study.equal_points.cells.empty()) {
        page.section("At equal points");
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
