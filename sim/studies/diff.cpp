#include "sim/studies/diff.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "sim/training/variations.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

enum DiffStage : std::uint8_t { screening_stage, effect_stage };

/// The battles for all the changes, as multiples of those for one match-up.
constexpr Count screening_share = 24;
constexpr Count effects_share = 12;

/// Notes the list's cost and legality under one catalogue. Returns the error, if it cannot be read.
std::optional<InputError> check_list(RevisedList& list, Side side, const Inputs& inputs,
                                     const Node& document) {
    try {
        const std::shared_ptr<const Army> army = inputs.catalogue->read_army(document);
        list.name = army->name;
        list.points[side] = army->points;
        inputs.require_legal(*army, 0);
        const auto trial = trial_faults(*inputs.catalogue, *army, inputs.vocabulary().unit);
        if (!trial.empty()) list.faults[side] = trial.front().message;
    } catch (const InputError& error) {
        list.faults[side] = error.problems().front().message;
        if (!list.points[side]) return error;
    }
    return std::nullopt;
}

/// Two lists without a change and with it, in each scenario.
using Versions = PerSide<std::vector<Matchup>>;

/// A list that has become illegal is still played, so that its match-ups can be compared.
Versions versions_of(const Inputs& without, const Inputs& with, PerSide<int> lists) {
    const auto under = [&](const Inputs& inputs) {
        return against_each(inputs, inputs.armies[lists[0]], {&inputs.armies[lists[1]], 1});
    };
    return {under(without), under(with)};
}

/// One change in one match-up that it touches.
struct Probe {
    std::size_t change = 0;
    PerSide<int> lists{};
    Versions matchups;              ///< only in the scenarios where the two can differ
    std::vector<Matchup> baselines; ///< the same under the old catalogue, whose practice both reuse
    double share = 1;               ///< that those are of all the scenarios
    bool is_whole_revision = false; ///< no other change touches this match-up
    Estimate effect;
};

Probe probe_of(std::size_t change, PerSide<int> lists, const Versions& versions,
               const Revision& revision) {
    Probe probe{change, lists};
    const Versions whole = versions_of(revision.old, revision.revised, lists);
    for (std::size_t at = 0; at < versions[0].size(); ++at) {
        if (versions[0][at].plays_like(versions[1][at])) continue;
        for (const Side side : both_sides) probe.matchups[side].push_back(versions[side][at]);
        probe.baselines.push_back(whole[0][at]);
    }
    probe.share =
        static_cast<double>(probe.matchups[0].size()) / static_cast<double>(versions[0].size());
    probe.is_whole_revision = std::ranges::equal(versions, whole, play_alike);
    return probe;
}

/// The change is made to the old catalogue or, if that is not valid, taken back from the new.
std::optional<PerSide<Inputs>> isolated(const Revision& revision, const Names& keys) {
    if (auto with = with_value_from(revision.old, revision.revised, keys))
        return {{revision.old, *with}};
    if (auto without = with_value_from(revision.revised, revision.old, keys))
        return {{*without, revision.revised}};
    return std::nullopt;
}

std::vector<Probe> probes_for(std::vector<ChangeEffect>& changes, const Revision& revision) {
    std::vector<Probe> probes;
    for (std::size_t at = 0; at < changes.size() && revision.old.list_count() > 1; ++at) {
        const Names& keys = changes[at].change.keys;
        std::optional<PerSide<Inputs>> inputs = isolated(revision, keys);
        changes[at].whole_entry = !inputs && keys.size() > 2;
        if (changes[at].whole_entry) inputs = isolated(revision, {keys[0], keys[1]});
        if (!inputs) continue;
        changes[at].effect = Estimate{};
        for (const PerSide<int>& lists : pairings(revision.old.list_count())) {
            Probe probe =
                probe_of(at, lists, versions_of((*inputs)[0], (*inputs)[1], lists), revision);
            changes[at].can_differ |= probe.share > 0;
            if (probe.share > 0) probes.push_back(std::move(probe));
        }
    }
    return probes;
}

/// They share the battles, up to `each` for one. A match-up that several have is played once. A
/// probe whose effect is already known to be large has its own practice.
void measure_probes(const std::vector<Probe*>& probes, std::uint64_t seed, Count battles,
                    Count each, const Practice& practice) {
    if (probes.empty()) return;
    std::map<std::pair<std::uint64_t, bool>, std::size_t> places;
    std::vector<Matchup> matchups;
    for (const Probe* probe : probes) {
        const bool far = moves_far(probe->effect);
        for (const std::vector<Matchup>& version : probe->matchups) {
            for (std::size_t at = 0; const Matchup& matchup : version) {
                const Matchup& baseline = probe->baselines[at++];
                if (places.try_emplace({matchup.hash(), far}, matchups.size()).second)
                    matchups.push_back(practice.borrowed(matchup, far ? matchup : baseline));
            }
        }
    }
    const Count share = std::clamp<Count>(battles / std::ssize(matchups),
                                          std::min<Count>(each, 2 * group_count), each);
    const std::vector<Tally> tallies =
        play_each(practice.runner(), matchups, {seed, share}, Detail::grouped);
    for (Probe* probe : probes) {
        const auto of = [&, far = moves_far(probe->effect)](Side side) {
            return transformed(probe->matchups[side], [&](const Matchup& matchup) {
                return tallies[places[{matchup.hash(), far}]];
            });
        };
        probe->effect = change_of(of(0), of(1)).scaled(probe->share);
    }
}

/// Gives each probe an effect. One that is the whole revision has its match-up's already.
void screen_probes(std::vector<Probe>& probes, const std::vector<MovedMatchup>& matchups,
                   const Sampling& sampling, const Practice& practice) {
    std::map<PerSide<int>, Estimate> changes;
    for (const MovedMatchup& each : matchups) changes[each.shift.lists] = each.shift.change;
    std::vector<Probe*> open;
    for (Probe& probe : probes) {
        if (probe.is_whole_revision) {
            probe.effect = changes[probe.lists];
        } else {
            open.push_back(&probe);
        }
    }
    const Count each = battles_for_one(sampling);
    measure_probes(open, subkey(sampling.seed, screening_stage), each * screening_share, each,
                   practice);
}

std::vector<std::size_t> causes_of(const Shift& shift, std::vector<Probe> probes) {
    std::erase_if(probes, [&](const Probe& probe) { return probe.lists != shift.lists; });
    if (!shift.sure()) return {};
    if (probes.size() > 1) {
        std::erase_if(probes, [&](const Probe& probe) {
            return probe.effect.holds(0) || probe.effect.value * shift.change.value < 0;
        });
    }
    std::ranges::stable_sort(probes, std::greater{},
                             [](const Probe& probe) { return std::abs(probe.effect.value); });
    return transformed(probes, &Probe::change);
}

/// For each change, the probe that moved most.
std::vector<Probe*> largest_of_each(std::vector<Probe>& probes) {
    std::vector<Probe*> largest;
    for (Probe& probe : probes) {
        if (largest.empty() || largest.back()->change != probe.change) largest.push_back(&probe);
        if (std::abs(probe.effect.value) > std::abs(largest.back()->effect.value))
            largest.back() = &probe;
    }
    return largest;
}

/// Plays the match-ups that the revision alters, under both catalogues.
std::vector<MovedMatchup> matchups_under(const Revision& revision, const Sampling& sampling,
                                         const Practice& practice) {
    std::vector<PerSide<int>> altered;
    std::vector<MovedMatchup> unaltered;
    Versions matchups;
    for (const PerSide<int>& lists : pairings(revision.old.list_count())) {
        const Versions own = versions_of(revision.old, revision.revised, lists);
        if (play_alike(own[0], own[1])) {
            const Estimate unknown = score_of(Tally{});
            unaltered.push_back({{lists, unknown, unknown}, false});
            continue;
        }
        altered.push_back(lists);
        for (const Side side : both_sides)
            std::ranges::copy(own[side], std::back_inserter(matchups[side]));
    }
    const std::vector<Tally> before =
        practise_and_play(practice, matchups[0], sampling, Detail::grouped);
    const std::vector<Tally> after =
        play_variations(matchups[1], {matchups[0], before}, sampling, practice);
    std::vector<MovedMatchup> all = transformed(
        shifts_of(altered, before, after), [](const Shift& shift) { return MovedMatchup{shift}; });
    all.insert(all.end(), unaltered.begin(), unaltered.end());
    return all;
}

} // namespace

Revision read_revision(const std::string& old, InputNames names,
                       const std::shared_ptr<Documents>& documents) {
    const Names named = std::exchange(names.lists, {});
    InputNames earlier = names;
    earlier.catalogue = old;
    PerSide<Sources> sources{gather(earlier, documents), gather(names, documents)};
    if (sources[0].system != sources[1].system) {
        throw InputError(fmt::format(
            "the old catalogue is for {}, and the new one for {}. Rule systems cannot be mixed",
            sources[0].system->vocabulary().title, sources[1].system->vocabulary().title));
    }
    const std::string system = sources[0].system->name();
    const Names list_names = named.empty() ? shipped_names(FileKind::list, system) : named;
    const std::vector<Node> loaded = transformed(list_names, [&](const std::string& name) {
        return documents->load({name}, FileKind::list, system);
    });
    for (const Node& list : loaded) {
        for (Sources& each : sources) restore_bare_rows(each.catalogue, list);
    }
    PerSide<Inputs> inputs{with_seats_swapped(Inputs{sources[0]}),
                           with_seats_swapped(Inputs{sources[1]})};
    const PerSide<ListResolver> resolvers{ListResolver{sources[0].catalogue},
                                          ListResolver{sources[1].catalogue}};
    std::vector<RevisedList> lists;
    for (std::size_t at = 0; at < loaded.size(); ++at) {
        PerSide<Node> document{loaded[at], loaded[at]};
        for (const Side side : both_sides) resolvers[side].resolve(document[side]);
        RevisedList list;
        const bool lacks_old = check_list(list, 0, inputs[0], document[0]).has_value();
        const std::optional<InputError> error = check_list(list, 1, inputs[1], document[1]);
        if (lacks_old && error && !named.empty()) throw InputError{error->problems()};
        if (!lacks_old || !error) lists.push_back(std::move(list));
        if (lacks_old || error) continue;
        for (const Side side : both_sides) {
            inputs[side].sources.lists.push_back(document[side]);
            inputs[side].sources.names.lists.push_back(list_names[at]);
        }
    }
    for (Inputs& each : inputs) each.check({Setting::Input::list});
    return {inputs[0], inputs[1], std::move(lists)};
}

DiffStudy study_diff(const Revision& revision, const Sampling& sampling, Runner& runner) {
    DiffStudy study{.old_name = revision.old.catalogue->name, .lists = revision.lists};
    for (CatalogueChange& change : changes_between(revision.old, revision.revised))
        study.changes.push_back({std::move(change)});
    std::vector<Probe> probes = probes_for(study.changes, revision);
    const Practice practice{*revision.old.sources.system, sampling, runner};
    study.matchups = matchups_under(revision, sampling, practice);
    screen_probes(probes, study.matchups, sampling, practice);
    // A rule that these lists never use touches a match-up, but every battle goes as it did.
    std::erase_if(probes, [](const Probe& probe) { return probe.effect.half_width() == 0; });
    for (MovedMatchup& each : study.matchups) each.causes = causes_of(each.shift, probes);
    const std::vector<Probe*> largest = largest_of_each(probes);
    const Count each = battles_for_one(sampling);
    measure_probes(largest, subkey(sampling.seed, effect_stage), each * effects_share, each,
                   practice);
    for (const Probe* probe : largest) {
        study.changes[probe->change].effect = probe->effect;
        study.changes[probe->change].lists = probe->lists;
    }
    study.basis = basis_of(revision.revised, sampling, runner);
    return study;
}

} // namespace muster
