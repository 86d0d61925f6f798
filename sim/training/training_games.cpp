#include "sim/training/training_games.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "sim/statistics/sampling.hpp"

#include <cmath>

namespace muster {
namespace {

/// The most that one list's points lie above their mean, as a share of it.
constexpr double training_tilt = 0.08;
constexpr int most_attempts = 20;
constexpr int invented_units = 8192; ///< of random parts, over all the catalogues

/// Changes every number of a stat alike, so that a row of ranges stays in order.
void change_stat(Node& node, const RandomStat& stat, double change) {
    for (Node& child : node.children) change_stat(child, stat, change);
    std::optional<double> value;
    if (node.kind == Node::Kind::number) value = node.number;
    if (node.kind == Node::Kind::cell) value = number_in(node.text, node.continental).value;
    if (!value || *value < stat.least) return;
    node.kind = Node::Kind::number;
    node.number = std::max(stat.relative ? std::round(*value * (1 + change) * 2) / 2
                                         : *value + std::round(change),
                           stat.least);
}

/// Each stat that the system names has an even chance to change.
void change_stats(Node& catalogue, const TrainingTerms& terms, Generator& generator) {
    for (const RandomStat& stat : terms.random_stats) {
        Node* table = catalogue.find(stat.table);
        if (table == nullptr) continue;
        for (Node& entry : table->children) {
            Node* value = entry.find(stat.key);
            if (value != nullptr && generator.one_in(2))
                change_stat(*value, stat, stat.spread * (2 * generator.fraction() - 1));
        }
    }
}

/// A stat at the end of its range may make a variation illegal, and then another is drawn.
Inputs random_variation(const Inputs& inputs, Generator& generator) {
    for (int attempt = 1;; ++attempt) {
        Node catalogue = inputs.sources.catalogue;
        change_stats(catalogue, inputs.sources.system->training_terms(), generator);
        try {
            return inputs.with_catalogue(std::move(catalogue));
        } catch (const InputError& error) {
            if (attempt == most_attempts)
                throw error.with_advice("a random change of stats led to this. Train without",
                                        {"random-stats"});
        }
    }
}

} // namespace

TrainingGame::TrainingGame(Matchup played, PerSide<std::optional<int>> led_by)
    : matchup(std::move(played)), learners(led_by), features(matchup.system->features(matchup)) {
    matchup.keeps_seats = true;
}

std::vector<TrainingGame> games_of(std::span<const Matchup> matchups,
                                   PerSide<std::optional<int>> learners,
                                   const PerSide<std::shared_ptr<const Commander>>& commanders) {
    std::vector<TrainingGame> games;
    for (Matchup matchup : matchups) {
        matchup.commanders = commanders;
        games.emplace_back(matchup, learners);
        // A scenario with fixed seats is entered twice too, so that all weigh the same.
        if (matchup.scenario->swap_seats)
            games.push_back({matchup.reversed(), {learners[1], learners[0]}});
        else
            games.emplace_back(matchup, learners);
    }
    return games;
}

TrainingLists::TrainingLists(const Inputs& inputs, int variations, bool of_parts,
                             std::uint64_t seed) {
    const Inputs swapped = with_seats_swapped(inputs);
    Generator generator{seed, 0, Stream::study};
    for (int made = 0; made < std::max(variations, 1); ++made) {
        const Inputs own = variations == 0 ? swapped : random_variation(swapped, generator);
        // Lists of named troops are like players' lists. Those of random parts have more variety.
        sources_.emplace_back(own);
        if (of_parts)
            sources_.emplace_back(own, invented_units / std::max(variations, 1),
                                  Generator{generator.next()});
    }
}

Matchup TrainingLists::draw(Generator& generator) const {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (std::optional<Matchup> drawn = generator.pick(sources_).draw(generator, training_tilt))
            return std::move(*drawn);
    }
    throw InputError("no two legal lists of about equal points could be made of these troops");
}

} // namespace muster
