#include "sim/lists/pricing/field.hpp"

#include "sim/statistics/standings.hpp"

#include <bit>
#include <numeric>
#include <set>

namespace muster {
namespace {

enum FieldStage : std::uint8_t {
    troops_stage,
    factions_stage,
    race_stage,
    exploit_stage,
    worst_stage
};

constexpr std::size_t most_raced = 32;
constexpr std::size_t most_troops_raced = 3;

/// In the catalogue's order.
std::vector<MeasuredList> troop_lists(const BestLists& lists) {
    std::vector<MeasuredList> found;
    for (const auto& [troop, rated] : lists.by_troop()) {
        if (auto list = list_of(lists, rated.units))
            found.emplace_back(std::move(*list)).troop = troop;
    }
    return found;
}

/// The places in `pairings` of so many match-ups. The lists stand in a ring, in a random order, and
/// each meets its next neighbour, then the one after, and so on. So all play about equally often.
std::set<std::size_t> sample_of_pairings(int lists, Count wanted, std::uint64_t seed) {
    const auto pairs = pairings(lists);
    std::vector<int> ring(lists);
    std::iota(ring.begin(), ring.end(), 0);
    Generator{seed, 0, Stream::study}.shuffle(ring);
    std::set<std::size_t> places;
    for (int at = 0; std::ssize(places) < std::min<Count>(wanted, std::ssize(pairs)); ++at) {
        const auto [a, b] = std::minmax(ring[at % lists], ring[(at + 1 + at / lists) % lists]);
        places.insert(std::ranges::lower_bound(pairs, std::array{a, b}) - pairs.begin());
    }
    return places;
}

/// Each match-up has pairs of its own, so that a list's tallies can be pooled. If the budget has
/// not a pair for each, only a sample is played. It returns the match-ups' tallies, in the order of
/// `pairings`.
std::vector<Tally> play_all_against_all(std::vector<MeasuredList>& lists, const Inputs& inputs,
                                        BattleBudget budget, Runner& runner) {
    const auto count = static_cast<int>(lists.size());
    const auto pairs = pairings(count);
    const Count in_each_scenario = budget.pairs / std::ssize(inputs.scenarios);
    const std::set<std::size_t> places = sample_of_pairings(count, in_each_scenario, budget.seed);
    std::vector<Job> jobs;
    std::vector<std::size_t> owners;
    for (Count first = 0; const std::size_t place : places) {
        const Count each = in_each_scenario / std::ssize(places);
        const auto [a, b] = pairs[place];
        for (const WeightedMatchup& part :
             in_every_scenario(inputs, lists[a].army, lists[b].army)) {
            jobs.push_back({part.matchup, budget.seed, {first, first + each}});
            owners.push_back(place);
            first += each;
        }
    }
    std::vector<Tally> tallies(pairs.size());
    for (std::size_t at = 0; const Tally& tally : runner.play(jobs))
        tallies[owners[at++]].merge(tally);
    std::vector<Sums> totals(lists.size());
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        for (const Side side : both_sides) {
            const Sums own = tallies[at].sums([&](Result result, int /*battle*/) {
                return side == 0 ? static_cast<int>(result) : 2 - static_cast<int>(result);
            });
            Sums& total = totals[pairs[at][side]];
            total = {total.pairs + own.pairs, total.sum + own.sum, total.squares + own.squares};
        }
    }
    for (std::size_t list = 0; list < lists.size(); ++list)
        lists[list].score = share_of(totals[list], 4);
    return tallies;
}

/// The worst match-up is the pick of many, so it is played again.
void find_counters(MeasuredField& field, const std::vector<Tally>& tallies, BattleBudget budget,
                   Runner& runner) {
    const auto is_played = [](const Tally& tally) { return tally.pairs() > 0; };
    const auto played = static_cast<double>(std::ranges::count_if(tallies, is_played));
    if (played == 0) return;
    const Vector edges =
        transformed(tallies, [](const Tally& tally) { return score_of(tally, 0.1).value - 0.5; });
    double squares = dot(edges, edges);
    for (const Tally& tally : tallies)
        squares -= is_played(tally) ? std::pow(score_of(tally).half_width() / z_for(), 2) : 0;
    field.typical_edge = std::sqrt(std::max(squares, 0.0) / played);
    const auto furthest =
        std::ranges::max_element(edges, {}, [](double edge) { return std::abs(edge); });
    const std::vector<MeasuredList>& lists = field.rivals();
    PerSide<int> pair = pairings(static_cast<int>(lists.size()))[furthest - edges.begin()];
    if (*furthest < 0) std::swap(pair[0], pair[1]);
    MeasuredList winner = lists[pair[0]];
    measure_against({&winner, 1}, {&lists[pair[1]].army, 1}, *field.inputs, budget, runner);
    field.worst = {pair, winner.score};
}

/// Each faction's best, the troops' lists that scored most, and then the model's other favourites.
std::vector<MeasuredList> exploit_candidates(const BestLists& lists,
                                             std::vector<MeasuredList> troops) {
    std::vector<MeasuredList> found = faction_lists(lists);
    std::ranges::stable_sort(troops, std::greater{},
                             [](const MeasuredList& list) { return list.score.value; });
    troops.resize(std::min(troops.size(), most_troops_raced));
    for (const MeasuredList& list : troops) {
        if (std::ranges::count(found, list.units, &MeasuredList::units) == 0) found.push_back(list);
    }
    for (const RatedList& other : lists.found()) {
        const auto of_its_faction = [&](const MeasuredList& list) {
            return list.units.faction == other.units.faction;
        };
        const bool crowded =
            lists.space().factions().size() * std::ranges::count_if(found, of_its_faction) >
            2 * most_raced;
        if (found.size() >= most_raced || crowded ||
            std::ranges::count(found, other.units, &MeasuredList::units) > 0)
            continue;
        if (auto list = list_of(lists, other.units)) found.push_back(std::move(*list));
    }
    return found;
}

/// Successive halving: each round has the same battles, and the worse half of the lists drop out.
MeasuredList winner_of_race(std::vector<MeasuredList> lists,
                            std::span<const std::shared_ptr<const Army>> opponents,
                            const Inputs& inputs, BattleBudget budget, Runner& runner) {
    const auto mixes = transformed(
        lists, [&](const MeasuredList& list) { return against_all(inputs, list.army, opponents); });
    std::vector<Tally> tallies(lists.size());
    std::vector<std::size_t> left(lists.size());
    std::iota(left.begin(), left.end(), 0);
    const auto rounds = static_cast<Count>(std::bit_width(lists.size() - 1));
    while (left.size() > 1 && runner.complete()) {
        const Count pairs = budget.pairs / rounds / std::ssize(left);
        play_on(runner,
                transformed(left,
                            [&](std::size_t at) {
                                return Batch{&mixes[at], &tallies[at], pairs};
                            }),
                budget.seed, Detail::score);
        std::ranges::stable_sort(left, std::greater{},
                                 [&](std::size_t at) { return score_of(tallies[at]).value; });
        left.resize((left.size() + 1) / 2);
    }
    return lists[left.front()];
}

} // namespace

std::optional<MeasuredList> list_of(const BestLists& lists, const List& units) {
    const PricedArmies& armies = lists.armies();
    std::shared_ptr<const Army> army = armies.army(units);
    if (!army) return std::nullopt;
    const Faction* faction = lists.space().factions()[units.faction].rules.faction();
    return MeasuredList{units,
                        std::move(army),
                        faction != nullptr ? armies.inputs().catalogue->find_faction(faction->name)
                                           : nullptr,
                        0,
                        {0.5, 0, 1}};
}

std::vector<MeasuredList> faction_lists(const BestLists& lists) {
    std::vector<MeasuredList> found;
    for (const auto& [faction, rated] : lists.by_faction()) {
        if (auto list = list_of(lists, rated.units)) found.push_back(std::move(*list));
    }
    return found;
}

void measure_against(std::span<MeasuredList> lists,
                     std::span<const std::shared_ptr<const Army>> opponents, const Inputs& inputs,
                     BattleBudget budget, Runner& runner) {
    if (lists.empty()) return;
    const auto mixes = transformed(
        lists, [&](const MeasuredList& list) { return against_all(inputs, list.army, opponents); });
    std::vector<Tally> tallies(lists.size());
    std::vector<Batch> batches;
    for (std::size_t at = 0; at < lists.size(); ++at)
        batches.push_back({&mixes[at], &tallies[at], budget.pairs / std::ssize(lists)});
    play_on(runner, batches, budget.seed, Detail::grouped);
    for (std::size_t at = 0; at < lists.size(); ++at) {
        lists[at].score = score_of(tallies[at]);
        if (tallies[at].pairs() > 0 && takes_sets_in_turn(inputs.commanders))
            lists[at].range = range_of({&tallies[at], 1}, SetFigure::score);
    }
}

MeasuredField measure_field(const BestLists& lists, BattleBudget budget, Runner& runner) {
    const auto part = [&](FieldStage stage, Count percent) {
        return BattleBudget{subkey(budget.seed, stage), budget.pairs * percent / 100};
    };
    const Inputs& inputs = lists.armies().inputs();
    MeasuredField field{std::make_shared<const Inputs>(inputs), troop_lists(lists)};
    if (!inputs.factions.empty()) field.factions = faction_lists(lists);
    const bool by_faction = field.factions.size() > 1;
    std::vector<Tally> tallies = play_all_against_all(
        field.troops, inputs, part(troops_stage, by_faction ? 48 : 68), runner);
    if (by_faction)
        tallies = play_all_against_all(field.factions, inputs, part(factions_stage, 20), runner);
    find_counters(field, tallies, part(worst_stage, 3), runner);

    const auto opponents = transformed(field.troops, &MeasuredList::army);
    field.exploit = winner_of_race(exploit_candidates(lists, field.troops), opponents, inputs,
                                   part(race_stage, 23), runner);
    measure_against({&field.exploit, 1}, opponents, inputs, part(exploit_stage, 6), runner);
    // A lone faction has no rivals, so its list is measured against the troops'.
    if (field.factions.size() == 1) field.factions = {field.exploit};
    return field;
}

} // namespace muster
