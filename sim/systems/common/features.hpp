#pragma once

#include "core/fixed_vector.hpp"
#include "core/layout.hpp"
#include "core/rows.hpp"
#include "sim/systems/training.hpp"

#include <algorithm>
#include <cmath>

// The numbers that a commander's weights depend on. A system's `Game::Features` names and works
// out those of a unit and of a match-up. They come from stats, never from points or names.
// Specials count only if they always apply, or a rare bonus would change a unit's whole style.
namespace muster {

/// From -1 to 1, and 0 where the two are equal. Near there it is half the logarithm of their ratio,
/// and unlike a logarithm it is rounded alike on every machine.
inline float contrast(float a, float b) { return a + b > 0 ? (a - b) / (a + b) : 0; }

/// Keeps a sum within -1.5 to 1.5, and changes a small one little.
inline float softened(float sum) { return sum / (1 + std::abs(sum) / 1.5F); }

inline float mean_pieces(const Layout& layout) {
    const int twice = 2 * layout.fixed.all().size() + layout.random.fewest + layout.random.most;
    return static_cast<float>(twice) / 2;
}

/// How far a battle has gone, and how it stands for one side.
struct BattleStage {
    static constexpr int count = 9;
    static constexpr std::array<Feature, 3> features{
        {{"opening", "In the first 30% of the turns"},
         {"ending", "In the last 30% of the turns"},
         {"lead", "1 if the side is ahead on victory points, or else clearly ahead on losses, and "
                  "-1 if it is behind"}}};

    BattleStage() = default;
    /// `advantage` is the side's share of its strength left, less the enemy's.
    BattleStage(int turn, int turns, float advantage, float clear_advantage)
        : period(int{10 * turn > 3 * turns} + int{10 * turn > 7 * turns}),
          lead(int{advantage > clear_advantage} - int{advantage < -clear_advantage}) {}

    int index() const { return 3 * period + lead + 1; }
    /// Each is about 0 on average over a battle.
    std::array<float, features.size()> values() const {
        return {period == 0 ? 0.7F : -0.3F, period == 2 ? 0.8F : -0.2F, static_cast<float>(lead)};
    }

    int period = 0;
    int lead = 0;
};

/// The features of one side. Units whose features are equal are of one kind.
template <typename Game> class SideFeatures {
    using Features = typename Game::Features;

public:
    using OfUnit = std::array<float, Features::of_unit.size()>;
    using OfMatchup = std::array<float, Features::of_matchup.size()>;
    // Where each group begins among all the features. The constant is first.
    static constexpr int stage_at = 1;
    static constexpr int unit_at = stage_at + BattleStage::features.size();
    static constexpr int matchup_at = unit_at + Features::of_unit.size();

    static void name_in(TrainingTerms& terms) {
        terms.features = {{"constant", "Always 1"}};
        std::ranges::copy(BattleStage::features, std::back_inserter(terms.features));
        std::ranges::copy(Features::of_unit, std::back_inserter(terms.features));
        std::ranges::copy(Features::of_matchup, std::back_inserter(terms.features));
        terms.first_of_unit = unit_at;
        terms.first_of_matchup = matchup_at;
    }

    SideFeatures(const typename Game::Setup& setup, Side side)
        : units_(Features::units(setup, side)) {
        PerSide<OfUnit> means{};
        for (const Side each : both_sides) {
            const UnitSet units = Features::units(setup, each);
            for (const UnitId unit : units) {
                const OfUnit values = Features::unit(setup, unit);
                // Whole numbers add up alike in any order, so a list's order cannot matter.
                for (std::size_t at = 0; at < values.size(); ++at)
                    means[each][at] += std::round(values[at] * 1024);
                if (each == side) enter(unit, values);
            }
            for (float& mean : means[each]) mean /= 1024 * static_cast<float>(units.size());
        }
        mean_ = means[side];
        for (const int seat : {0, 1})
            by_seat_[seat] = Features::matchup(setup, side, seat, mean_, means[other(side)]);
    }

    int kinds() const { return kinds_.size(); }
    int kind_of(UnitId unit) const { return kind_of_[unit]; }
    const OfUnit& of_kind(int kind) const { return kinds_[kind]; }
    const OfUnit& mean() const { return mean_; }
    const OfMatchup& in_seat(int seat) const { return by_seat_[seat]; }

    /// Every feature in order, with 0 for the constant and the stage.
    auto all(const OfUnit& unit, int seat) const {
        std::array<float, matchup_at + Features::of_matchup.size()> values{};
        std::ranges::copy(unit, &values[unit_at]);
        std::ranges::copy(by_seat_[seat], &values[matchup_at]);
        return values;
    }

    FeatureSummary summary(int seat) const {
        const auto listed = [&](const OfUnit& unit) {
            const auto values = all(unit, seat);
            return std::vector<float>(values.begin(), values.end());
        };
        FeatureSummary summary{listed(mean_)};
        summary.means[0] = 1;
        for (const OfUnit& kind : kinds_) summary.kinds.push_back({0, listed(kind)});
        for (const UnitId unit : units_)
            summary.kinds[kind_of_[unit]].share += 1 / static_cast<float>(units_.size());
        std::ranges::sort(summary.kinds, {}, &FeatureSummary::Kind::values);
        summary.deviations.resize(summary.means.size());
        std::fill(&summary.deviations[stage_at], &summary.deviations[unit_at], 1);
        for (int at = unit_at; at < matchup_at; ++at) {
            float variance = 0;
            for (const auto& [share, values] : summary.kinds)
                variance += share * squared(values[at] - summary.means[at]);
            summary.deviations[at] = std::sqrt(variance);
        }
        return summary;
    }

private:
    void enter(UnitId unit, const OfUnit& values) {
        const auto kind = std::ranges::find(kinds_, values) - kinds_.begin();
        if (kind == kinds_.size()) kinds_.push_back(values);
        kind_of_[unit] = static_cast<std::uint8_t>(kind);
    }

    UnitSet units_;
    FixedVector<OfUnit, max_side_size> kinds_;
    PerUnit<std::uint8_t> kind_of_{};
    OfUnit mean_{};
    std::array<OfMatchup, 2> by_seat_{};
};

} // namespace muster
