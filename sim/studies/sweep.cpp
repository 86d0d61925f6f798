#include "sim/studies/sweep.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/training/variations.hpp"

#include <fmt/core.h>

#include <map>

namespace muster {
namespace {

/// For each curve, beyond those that were asked for.
constexpr int most_extra_values = 4;

bool is_numeric(const Axis& axis) {
    return axis.settings.size() > 1 && std::ranges::all_of(axis.settings, [](const Setting& each) {
               return number_in(each.written).value.has_value();
           });
}

/// Plays variants beside their baseline.
struct VariantPlayer {
    Baselines baseline;
    Sampling sampling;
    Practice practice;
    bool refills; ///< each budget makes a match-up of its own, which is practised

    /// Each variant has a match-up in every scenario. The first that it is ever given must be the
    /// baseline.
    std::vector<Tally> play(const std::vector<Matchup>& variants) {
        const std::size_t scenarios = baseline.matchups.size();
        const auto practices = static_cast<Count>(refills ? variants.size() / scenarios : 1);
        practice.runner().expect(std::ssize(variants) * battles_for_one(sampling) +
                                 practice.battles_for(baseline.matchups) * practices);
        std::size_t next = 0;
        const std::vector<Matchup> ready = transformed(variants, [&](const Matchup& own) {
            const Matchup& practised = refills ? own : baseline.matchups[next++ % scenarios];
            return practised_variation(own, practised, practice);
        });
        std::vector<Tally> tallies =
            play_each(practice.runner(), ready, sampling, Detail::grouped, scenarios);
        if (baseline.tallies.empty())
            baseline.tallies = {tallies.data(), tallies.data() + scenarios};
        for (std::size_t at = 0; at < variants.size(); ++at)
            practise_again_if_far(variants[at], baseline.tallies[at % scenarios], tallies[at],
                                  sampling.seed, practice);
        return tallies;
    }
};

/// The numbers that the key may have as things stand: the one stated, or else its likely defaults.
std::vector<double> present_values(const Inputs& inputs, const Setting& setting) {
    if (setting.refills()) return {1.0 * inputs.armies[*setting.side]->points};
    std::vector<double> values;
    const auto add = [&](std::optional<double> value) {
        if (value) values.push_back(*value);
    };
    if (const Node* node = stated_value(inputs.sources, setting)) {
        add(node->kind == Node::Kind::number ? node->number
                                             : amount_in(node->text, node->continental));
    }
    const Names steps = split(fold(setting.key), '.');
    for (const std::vector<KeyInfo>* keys :
         {&inputs.catalogue->rules, &inputs.commanders[0]->weights,
          &inputs.commanders[1]->weights}) {
        const auto info = std::ranges::find(*keys, steps.back(), &KeyInfo::key);
        if (info != keys->end()) add(number_in(info->value).value);
    }
    for (const UnitType& troop : inputs.catalogue->troops) {
        if (steps == Names{"troops", fold(troop.name), "points"}) add(troop.points);
    }
    values.insert(values.end(), {0, 1});
    return values;
}

/// Completes one curve of a sweep, and finds its crossings.
class CurveSearch {
public:
    CurveSearch(const Inputs& inputs, const Axis& axis, SweepCurve& curve)
        : inputs_(inputs), axis_(axis), curve_(curve),
          side_(axis.settings.front().refills() ? axis.settings.front().side : std::nullopt) {}

    /// It lies on this curve if some value of the key gives the same battles and costs.
    void add_baseline(const Estimate& score) {
        const std::vector<Matchup> baseline = inputs_.matchups();
        for (const double value : present_values(inputs_, axis_.settings.front())) {
            const std::vector<Matchup> duels = duels_at(value);
            if (play_alike(duels, baseline) && std::ranges::equal(duels[0].armies, inputs_.armies,
                                                                  {}, &Army::points, &Army::points))
                return add(value, duels[0], score);
        }
    }

    /// Several budgets may give one list, which is one point of the curve.
    void add(double value, const Matchup& duel, const Estimate& score) {
        const double at = real_value(value, duel);
        std::vector<SweepPoint>& played = curve_.played;
        const auto next = std::ranges::lower_bound(played, at, {}, &SweepPoint::at);
        if (next == played.end() || next->at != at)
            played.insert(next, {{at, score}, side_ ? duel.armies[*side_] : nullptr});
        if (side_) other_cost_ = duel.armies[other(*side_)]->points;
    }

    /// Plays the whole numbers that lie nearest to a sure crossing, on the same tables and dice.
    void close_in(VariantPlayer& player) {
        if (!is_sure() || !takes_whole_numbers()) return;
        for (int extra = 0; extra < most_extra_values; ++extra) {
            const std::optional<double> value = next_value();
            if (!value) return;
            const std::vector<Matchup> duels = duels_at(*value);
            const std::vector<Tally> tallies = player.play(duels);
            if (!player.practice.runner().complete()) return;
            add(*value, duels[0], mean_score(tallies));
        }
    }

    std::vector<Crossing> crossings() const {
        const std::vector<SweepPoint>& played = curve_.played;
        const std::vector<CurvePoint> points{played.begin(), played.end()};
        return transformed(even_crossings(points), [&](const Estimate& at) {
            // An end of the interval may be one of the values, but for rounding.
            constexpr double slack = 1e-9;
            const auto first =
                std::ranges::upper_bound(played, at.low + slack, {}, &SweepPoint::at) - 1;
            const auto last = std::ranges::lower_bound(first, played.end() - 1, at.high - slack, {},
                                                       &SweepPoint::at);
            Crossing crossing{axis_.key, curve_.given, at, is_sure()};
            if (side_) crossing.ratio = at.scaled(1.0 / other_cost_);
            crossing.refilled = side_.value_or(0);
            crossing.between = {first->at, last->at};
            if (takes_whole_numbers()) {
                crossing.nearest =
                    *std::ranges::min_element(first, last + 1, {}, [](const SweepPoint& point) {
                        return std::abs(point.score.value - 0.5);
                    });
            }
            return crossing;
        });
    }

private:
    /// None, if the key may not have that value.
    std::vector<Matchup> duels_at(double value) const {
        Variant variant = curve_.given;
        // As a cell, the value may be read as a flag too.
        variant.emplace_back(axis_.settings.front()).value =
            Node::of_cell(fmt::format("{:.10g}", value), axis_.place());
        std::vector<Matchup> duels;
        problems_in([&] { duels = inputs_.with(variant).matchups(); });
        return duels;
    }

    double real_value(double value, const Matchup& duel) const {
        return side_ ? duel.armies[*side_]->points : value;
    }

    bool takes_whole_numbers() const {
        const auto is_whole = [](const SweepPoint& point) {
            return point.at == std::floor(point.at);
        };
        return std::ranges::all_of(curve_.played, is_whole) &&
               duels_at(curve_.played.front().at + 0.5).empty();
    }

    bool is_sure() const {
        const auto loses = [](const SweepPoint& point) { return point.score.high < 0.5; };
        const auto wins = [](const SweepPoint& point) { return point.score.low > 0.5; };
        return std::ranges::any_of(curve_.played, loses) &&
               std::ranges::any_of(curve_.played, wins);
    }

    /// A value between two neighbours whose scores lie on either side of 50%.
    std::optional<double> next_value() const {
        for (std::size_t at = 1; at < curve_.played.size(); ++at) {
            const std::array<CurvePoint, 2> ends{curve_.played[at - 1], curve_.played[at]};
            const std::vector<Estimate> crossing = even_crossings(ends);
            if (crossing.empty()) continue;
            // A budget may buy no more than the lower end has. It then moves halfway to the upper.
            double value =
                std::max(std::min(std::round(crossing[0].value), ends[1].at - 1), ends[0].at + 1);
            while (value < ends[1].at) {
                const std::vector<Matchup> duels = duels_at(value);
                if (!duels.empty() && real_value(value, duels[0]) > ends[0].at) return value;
                value = std::ceil((value + ends[1].at) / 2);
            }
        }
        return std::nullopt;
    }

    const Inputs& inputs_;
    const Axis& axis_;
    SweepCurve& curve_;
    std::optional<Side> side_; ///< whose list the key refills
    int other_cost_ = 0;       ///< of the list that it does not
};

/// `duels` has a match-up of each variant.
void add_curves(SweepStudy& study, const std::vector<Matchup>& duels, const Inputs& inputs,
                const std::vector<Axis>& axes, std::ptrdiff_t axis, VariantPlayer& player) {
    std::map<std::string, std::size_t> places;
    std::vector<std::vector<std::size_t>> members; // the variants of each curve
    for (std::size_t at = 0; at < study.variants.size(); ++at) {
        Variant others = study.variants[at].variant;
        others.erase(others.begin() + axis);
        const auto [place, fresh] = places.try_emplace(text_of(others), members.size());
        if (fresh) study.curves.push_back({others});
        members.resize(study.curves.size());
        members[place->second].push_back(at);
    }
    for (auto own = members.begin(); SweepCurve & curve : study.curves) {
        CurveSearch search{inputs, axes[axis], curve};
        for (const std::size_t at : *own++) {
            const SweepResult& result = study.variants[at];
            const double value = number_in(result.variant[axis].written).value.value_or(0);
            curve.asked.push_back({value, result.score});
            search.add(value, duels[at], result.score);
        }
        std::ranges::stable_sort(curve.asked, {}, &CurvePoint::at);
        search.add_baseline(study.baseline.score);
        search.close_in(player);
        std::ranges::copy(search.crossings(), std::back_inserter(study.crossings));
    }
}

} // namespace

SweepStudy study_sweep(const Inputs& inputs, const std::vector<Axis>& axes,
                       const Sampling& sampling, Runner& runner) {
    std::vector<Variant> variants = grid_of(axes);
    const Count verdicts = std::ssize(variants);
    variants.insert(variants.begin(), Variant{});
    const std::size_t scenarios = inputs.scenarios.size();
    // A variant takes the battles of the baseline, or of the one before it, if it plays alike.
    std::vector<Matchup> to_play = inputs.matchups();
    std::vector<std::size_t> starts; // of each variant's battles among those
    const std::vector<std::vector<Matchup>> all = transformed(
        variants, [&](const Variant& variant) { return inputs.with(variant).matchups(); });
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (at == 0 || play_alike(all[at], all[0])) {
            starts.push_back(0);
        } else if (play_alike(all[at], all[at - 1])) {
            starts.push_back(starts.back());
        } else {
            starts.push_back(to_play.size());
            std::ranges::copy(all[at], std::back_inserter(to_play));
        }
    }
    const auto refills = [](const Axis& axis) { return axis.settings.front().refills(); };
    const Baselines origin{all[0]};
    VariantPlayer player{origin,
                         sampling,
                         {*inputs.sources.system, sampling, runner},
                         std::ranges::any_of(axes, refills)};
    const std::vector<Tally> tallies = player.play(to_play);

    SweepStudy study;
    std::vector<Matchup> duels;
    const std::span<const Tally> baseline = std::span{tallies}.first(scenarios);
    for (std::size_t at = 0; at < variants.size(); ++at) {
        const auto own = std::span{tallies}.subspan(starts[at], scenarios);
        if (at > 0) duels.push_back(all[at][0]);
        const auto& armies = all[at][0].armies;
        study.variants.push_back({variants[at],
                                  {armies[0]->points, armies[1]->points},
                                  mean_score(own),
                                  change_of(baseline, own),
                                  verdict_of(mean_score(own, verdicts), sampling.band),
                                  change_of(baseline, own, verdicts),
                                  mostly_draws(own)});
    }
    study.baseline = study.variants.front();
    study.variants.erase(study.variants.begin());
    const auto numeric = std::find_if(axes.rbegin(), axes.rend(), is_numeric);
    if (numeric != axes.rend() && runner.complete()) {
        study.numeric_key = numeric->key;
        add_curves(study, duels, inputs, axes, axes.rend() - numeric - 1, player);
    }
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
