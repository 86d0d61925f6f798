#pragma once

namespace muster {

/// The values that a key may take, ends included.
struct Limits {
    double low;
    double high;
    bool percent = false; ///< it is in percent, though its key does not say so
    bool length = false;  ///< it is in cm, so a cell may give it in inches
};

constexpr Limits length_between(double low, double high) { return {low, high, false, true}; }

} // namespace muster
