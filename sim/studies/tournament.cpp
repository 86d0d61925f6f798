#include "sim/studies/tournament.hpp"

namespace muster {

Tournament play_tournament(const Inputs& inputs, int scenario, const Sampling& sampling,
                           Count battles, const Practice& practice, const Inputs& baseline) {
    const auto pairs = pairings(inputs.list_count());
    const Count each = std::max<Count>(battles / 2 / std::ssize(pairs), 1);
    std::vector<Job> jobs;
    for (Count first = 0; const auto& [a, b] : pairs) {
        jobs.push_back(
            {practice.borrowed(inputs.matchup(a, b, scenario), baseline.matchup(a, b, scenario)),
             subkey(sampling.seed, 0),
             {first, first + each},
             Detail::full});
        first += each;
    }
    const std::vector<Tally> tallies = practice.runner().play(jobs);
    Tally pooled;
    std::vector<std::span<const Tally>> cells;
    for (const Tally& tally : tallies) {
        pooled.merge(tally);
        cells.emplace_back(&tally, 1);
    }
    pooled.pool_practice(tallies.size());
    const Vocabulary& words = inputs.vocabulary();
    Tournament tournament{inputs.scenarios[scenario]->name,
                          inputs.scenarios[scenario],
                          pooled.battles(),
                          standings_of(inputs.list_count(), cells, sampling.band, false),
                          character_of(pooled, *inputs.scenarios[scenario], words),
                          {}};
    for (int ability = 0; ability < std::ssize(words.abilities); ++ability) {
        tournament.ability_uses.push_back(mean_of(pooled.sums(Amount::ability, 0, ability)).value +
                                          mean_of(pooled.sums(Amount::ability, 1, ability)).value);
    }
    if (practice.gives_ranges(inputs.commanders)) {
        tournament.seat_range = range_of({&pooled, 1}, SetFigure::seat_score);
        tournament.initiative_range = range_of({&pooled, 1}, SetFigure::first_initiative_score);
        tournament.draws_range = range_of({&pooled, 1}, SetFigure::draws);
    }
    return tournament;
}

} // namespace muster
