#include "sim/studies/fixes/field_trials.hpp"

namespace muster {

Unevenness Unevenness::of(const Standings& standings) {
    Unevenness found;
    for (const Cell& cell : standings.cells) {
        const double off = std::abs(cell.score.value - 0.5);
        found.typical += off * off / static_cast<double>(standings.cells.size());
        found.worst = std::max(found.worst, 0.5 + off);
        found.lopsided += favours_a_side(cell.verdict) ? 1 : 0;
    }
    found.typical = std::sqrt(found.typical);
    return found;
}

FieldTrials::FieldTrials(const Inputs& inputs, const MatrixStudy& matrix, const Sampling& sampling,
                         const Practice& practice)
    : sampling_(sampling), practice_(practice),
      played_{{inputs.matchups(pairings(inputs.list_count())),
               transformed(matrix.duels, &ScenarioDuel::tally)}} {}

Standings FieldTrials::play(const Inputs& changed) {
    std::vector<Matchup> matchups = changed.matchups(pairings(changed.list_count()));
    Baselines known = played_.front();
    for (std::size_t at = 0; at < matchups.size(); ++at) {
        const auto same = std::ranges::find_if(played_, [&](const Baselines& each) {
            return matchups[at].plays_like(each.matchups[at]);
        });
        if (same == played_.end()) continue;
        known.matchups[at] = same->matchups[at];
        known.tallies[at] = same->tallies[at];
    }
    std::vector<Tally> tallies = play_variations(matchups, known, sampling_, practice_);
    played_.push_back({std::move(matchups), std::move(tallies)});
    return standings_of(changed.list_count(),
                        cells_of(played_.back().tallies, changed.scenarios.size()), sampling_.band,
                        practice_.gives_ranges(changed.commanders));
}

Inputs with_list(Inputs inputs, int list, Node document) {
    document.put("name", Node::of_text(inputs.armies[list]->name));
    inputs.armies[list] = inputs.catalogue->read_army(document);
    inputs.sources.lists[list] = std::move(document);
    if (list < std::ssize(inputs.sources.budgets)) inputs.sources.budgets[list].reset();
    return inputs;
}

} // namespace muster
