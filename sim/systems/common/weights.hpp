#pragma once

#include <functional>

namespace muster {

/// The base of a system's `Weights`. Each weight there is one member, whose initializer reads it
/// from the commander's file and says what it means.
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

} // namespace muster
