#pragma once

#include "core/simd.hpp"
#include "sim/systems/common/features.hpp"
#include "sim/systems/common/weights.hpp"

#include <optional>
#include <span>

namespace muster {

/// A commander's own weights, and where the trained ones are among them.
template <typename Weights> struct BaseWeights {
    Weights values;
    std::vector<float> listed; ///< the same values, in the order in which they were read
    // These follow the order of `TrainingTerms::weights`.
    FixedVector<int, max_trained_weights> places;
    Coefficients trained{}; ///< their values
    Coefficients shares{};  ///< the same for a share, and 0 for any other weight
};

/// One side's weights in a battle, for each kind of unit and each stage. Each table is worked out
/// when it is first asked for, and none allocates.
template <typename Game> class AdaptedWeights {
    using Weights = typename Game::Weights;
    using Features = SideFeatures<Game>;

public:
    /// The weights and the sets must outlive it. Without sets, the weights stay as they are.
    AdaptedWeights(const BaseWeights<Weights>& base, std::span<const WeightSet> sets,
                   const typename Game::Setup& setup, Side side)
        : base_(base), sets_(sets) {
        if (sets.empty()) return;
        features_.emplace(setup, side);
        logs_.resize(features_->kinds() + 1);
        known_.resize(logs_.size());
        tables_.resize(logs_.size() * BattleStage::count, base.values);
    }

    void begin_battle(int seat, std::int64_t pair) {
        if (sets_.empty()) return;
        set_ = &sets_[static_cast<std::size_t>(pair) % sets_.size()];
        const Coefficients shared =
            plus(set_->front(), Features::matchup_at, features_->in_seat(seat));
        for (int kind = 0; kind < features_->kinds(); ++kind)
            logs_[kind] = plus(shared, Features::unit_at, features_->of_kind(kind));
        logs_.back() = plus(shared, Features::unit_at, features_->mean());
        std::ranges::fill(known_, IndexSet{});
    }

    const Weights& base() const { return base_.values; }
    /// For one of the side's own units.
    const Weights& of(UnitId unit, BattleStage stage) const {
        return features_ ? table(features_->kind_of(unit), stage) : base();
    }
    /// For a choice that concerns no single unit.
    const Weights& of_side(BattleStage stage) const {
        return features_ ? table(features_->kinds(), stage) : base();
    }

private:
    /// `logs`, plus each value times the coefficients of its feature.
    Coefficients plus(const Coefficients& logs, int first, std::span<const float> values) const {
        Coefficients sums;
        simd::run([&]<typename Floats>() {
            for (int at = 0; at < max_trained_weights; at += simd::lane_count) {
                Floats sum{&logs[at]};
                for (int feature = first; const float value : values)
                    sum = sum + Floats{&(*set_)[feature++][at]} * value;
                sum.store(&sums[at]);
            }
        });
        return sums;
    }

    const Weights& table(int kind, BattleStage stage) const {
        Weights& weights = tables_[kind * BattleStage::count + stage.index()];
        if (!known_[kind].has(stage.index())) [[unlikely]]
            fill(weights, kind, stage);
        return weights;
    }

    [[gnu::noinline]] void fill(Weights& weights, int kind, BattleStage stage) const {
        constexpr float widest_log = 5;
        Coefficients values = plus(logs_[kind], Features::stage_at, stage.values());
        simd::run([&]<typename Floats>() {
            for (int at = 0; at < max_trained_weights; at += simd::lane_count) {
                // e^x is (e^(x/16))^16, and the series for e^(x/16) is short.
                const Floats x = min(max(Floats{&values[at]}, -widest_log), widest_log) / 16;
                Floats factor = 1 + x * (1 + x * (0.5F + x * (1.0F / 6)));
                for (int squarings = 0; squarings < 4; ++squarings) factor = factor * factor;
                const Floats share{&base_.shares[at]};
                (Floats{&base_.trained[at]} * factor / (1 - share + share * factor))
                    .store(&values[at]);
            }
        });
        for (int at = 0; const int place : base_.places) set_weight(weights, place, values[at++]);
        known_[kind].add(stage.index());
    }

    const BaseWeights<Weights>& base_;
    std::span<const WeightSet> sets_;
    std::optional<Features> features_;
    const WeightSet* set_ = nullptr;
    // These have an entry for each kind of unit, and then one for the side as a whole.
    std::vector<Coefficients> logs_;      ///< of the factors on the weights, apart from the stage
    mutable std::vector<IndexSet> known_; ///< the stages whose tables are filled
    mutable std::vector<Weights> tables_;
};

} // namespace muster
