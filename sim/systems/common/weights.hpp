#pragma once

#include <cstring>
#include <functional>

namespace muster {

/// The base of a system's `Weights`. Each weight there is one `float` member, whose initializer
/// reads it from the commander's file and says what it means.
class WeightTable {
public:
    /// Gives the value of a key, which lies between 0 and `highest`.
    using Reader = std::function<float(const char* key, double highest, const char* meaning)>;

    explicit WeightTable(const Reader& reader) : reader_(&reader) {}

protected:
    float amount(const char* key, const char* meaning) { return (*reader_)(key, 100, meaning); }
    float share(const char* key, const char* meaning) { return (*reader_)(key, 1, meaning); }

private:
    const Reader* reader_; ///< valid only during construction
};

/// Changes a weight, by its place in the order in which they were read.
template <typename Weights> void set_weight(Weights& weights, int place, float value) {
    static_assert(std::is_trivially_copyable_v<Weights>);
    auto* const bytes = static_cast<std::byte*>(static_cast<void*>(&weights));
    std::memcpy(bytes + sizeof(WeightTable) + sizeof(float) * place, &value, sizeof(float));
}

} // namespace muster
