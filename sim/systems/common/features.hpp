#pragma once

#include "core/fixed_vector.hpp"
#include "core/layout.hpp"
#include "core/sides.hpp"
#include "sim/interface/training.hpp"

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
         {"lead", "1 if the side is clearly ahead on losses, and -1 if it is clearly behind"}}};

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
        terms.varying_features = matchup_at - stage_at;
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

    FeatureSummary summary(int seat) const {
        FeatureSummary all{std::vector<float>(unit_at), std::vector<float>(unit_at, 1)};
        all.means[0] = 1;
        all.deviations[0] = 0;
        for (std::size_t at = 0; at < mean_.size(); ++at) {
            float squares = 0;
            for (const UnitId unit : units_) {
                const float deviation = kinds_[kind_of_[unit]][at] - mean_[at];
                squares += deviation * deviation;
            }
            all.means.push_back(mean_[at]);
            all.deviations.push_back(std::sqrt(squares / static_cast<float>(units_.size())));
        }
        std::ranges::copy(by_seat_[seat], std::back_inserter(all.means));
        all.deviations.resize(all.means.size());
        return all;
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
