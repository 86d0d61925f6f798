#pragma once

#include "sim/systems/common/features.hpp"
#include "sim/systems/common/weights.hpp"

#include <optional>
#include <span>

namespace muster {

/// A commander's own weights.
template <typename Weights> struct BaseWeights {
    explicit BaseWeights(const Weights& own) : values(own) {
        for (int at = 0; const int row : Weights::trained_rows) {
            trained[at] = own.values[row];
            shares[at++] = Weights::rows[row].is_share ? own.values[row] : 0;
        }
    }

    Weights values;
    // These follow the order of `TrainingTerms::weights`.
    Coefficients trained{}; ///< the values of the trained ones
    Coefficients shares{};  ///< the same for a share, and 0 for any other weight
};

/// `logs`, plus each value times the set's coefficients for its feature. The values are of the
/// features from `first` on.
Coefficients plus_features(const Coefficients& logs, const WeightSet& set, int first,
                           std::span<const float> values);
/// Each value times e to the power of its log. For a share, that factor multiplies its odds.
Coefficients adapted_values(const Coefficients& values, const Coefficients& shares,
                            const Coefficients& logs);

/// One side's weights in a battle, for each kind of unit and each stage. Each table is worked out
/// when it is first asked for, and none allocates.
template <typename Game> class AdaptedWeights {
    using Weights = typename Game::Weights;
    using Features = SideFeatures<Game>;

public:
    /// The weights, the sets and the tactics must outlive it. Without sets, the weights stay as
    /// they are.
    AdaptedWeights(const BaseWeights<Weights>& base, std::span<const WeightSet> sets,
                   const Tactics* tactics, const typename Game::Setup& setup, Side side)
        : base_(base), sets_(sets), tactics_(tactics) {
        if (sets.empty()) return;
        features_.emplace(setup, side);
        logs_.resize(features_->kinds() + 1);
        seats_ = features_->in_seat(0) == features_->in_seat(1) ? 1 : 2;
        for (auto& logs : tactic_logs_) logs.reserve(logs_.size());
        tables_.resize(sets.size() * seats_ * logs_.size() * BattleStage::count);
    }

    void begin_battle(int seat, std::int64_t pair) {
        if (sets_.empty()) return;
        const std::size_t set = static_cast<std::size_t>(pair) % sets_.size();
        set_ = &sets_[set];
        first_row_ = (set * seats_ + seat % seats_) * logs_.size();
        const Coefficients shared =
            plus_features(set_->front(), *set_, Features::matchup_at, features_->in_seat(seat));
        for (int kind = 0; kind < features_->kinds(); ++kind)
            logs_[kind] = plus_features(shared, *set_, Features::unit_at, features_->of_kind(kind));
        logs_.back() = plus_features(shared, *set_, Features::unit_at, features_->mean());
        if (tactics_ != nullptr) add_tactics(seat % seats_);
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
    void add_tactics(int seat) {
        std::vector<Coefficients>& logs = tactic_logs_[seat];
        if (logs.empty()) {
            const Coefficients of_side =
                tactics_->of_sides.blend(features_->all(features_->mean(), seat));
            for (int kind = 0; kind <= features_->kinds(); ++kind) {
                const auto& unit =
                    kind < features_->kinds() ? features_->of_kind(kind) : features_->mean();
                logs.push_back(tactics_->of_units.blend(features_->all(unit, seat)));
                add_scaled(logs.back(), of_side, 1);
            }
        }
        add_scaled(logs_, logs, 1);
    }

    const Weights& table(int kind, BattleStage stage) const {
        auto& weights = tables_[(first_row_ + kind) * BattleStage::count + stage.index()];
        if (!weights) [[unlikely]]
            fill(weights.emplace(base()), kind, stage);
        return *weights;
    }

    [[gnu::noinline]] void fill(Weights& weights, int kind, BattleStage stage) const {
        const Coefficients values =
            adapted_values(base_.trained, base_.shares,
                           plus_features(logs_[kind], *set_, Features::stage_at, stage.values()));
        for (int at = 0; const int row : Weights::trained_rows) weights.values[row] = values[at++];
    }

    const BaseWeights<Weights>& base_;
    std::span<const WeightSet> sets_;
    const Tactics* tactics_;
    std::optional<Features> features_;
    const WeightSet* set_ = nullptr;
    // These have an entry for each kind of unit, and then one for the side as a whole.
    std::vector<Coefficients> logs_; ///< of the factors on the weights, apart from the stage
    std::array<std::vector<Coefficients>, 2> tactic_logs_; ///< for each seat that it has taken

    /// For each set, seat, kind and stage. They last from one battle to the next.
    mutable std::vector<std::optional<Weights>> tables_;
    int seats_ = 1;             ///< whose features differ
    std::size_t first_row_ = 0; ///< of this battle's set and seat
};

} // namespace muster
