#include "sim/systems/common/adapted_weights.hpp"

#include "core/simd.hpp"

namespace muster {

Coefficients plus_features(const Coefficients& logs, const WeightSet& set, int first,
                           std::span<const float> values) {
    Coefficients sums;
    simd::run([&]<typename Floats>() {
        std::array<Floats, max_trained_weights / simd::lane_count> parts;
        for (int at = 0; Floats & part : parts) part = Floats{&logs[simd::lane_count * at++]};
        for (int feature = first; const float value : values) {
            const Coefficients& row = set[feature++];
            if (value == 0) continue;
            for (int at = 0; Floats & part : parts)
                part = part + Floats{&row[simd::lane_count * at++]} * value;
        }
        for (int at = 0; const Floats& part : parts) part.store(&sums[simd::lane_count * at++]);
    });
    return sums;
}

Coefficients adapted_values(const Coefficients& values, const Coefficients& shares,
                            const Coefficients& logs) {
    Coefficients adapted;
    simd::run([&]<typename Floats>() {
        for (int at = 0; at < max_trained_weights; at += simd::lane_count) {
            // e^x is (e^(x/16))^16, and the series for e^(x/16) is short.
            const Floats x =
                min(max(Floats{&logs[at]}, -widest_log_factor), widest_log_factor) / 16;
            Floats factor = 1 + x * (1 + x * (0.5F + x * (1.0F / 6)));
            for (int squarings = 0; squarings < 4; ++squarings) factor = factor * factor;
            const Floats share{&shares[at]};
            (Floats{&values[at]} * factor / (1 - share + share * factor)).store(&adapted[at]);
        }
    });
    return adapted;
}

} // namespace muster
