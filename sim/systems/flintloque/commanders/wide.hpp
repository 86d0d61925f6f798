// Eight floats, worked on together. This file has no guard: it is included once in each namespace
// that wants it, after `constexpr int vector_width` says how many the processor takes at a time.
// Lanes never mix, so every width gives the same bits.

using Floats = float __attribute__((vector_size(vector_width * sizeof(float))));
using Flags = std::int32_t __attribute__((vector_size(vector_width * sizeof(float))));
inline constexpr int wide_parts = 8 / vector_width;

struct Wide {
    Wide() = default;
    Wide(float value) {
        for (Floats& each : part) each = value - Floats{};
    }
    static Wide load(const float* values) {
        Wide wide;
        __builtin_memcpy(&wide, values, sizeof wide);
        return wide;
    }
    void store(float* values) const { __builtin_memcpy(values, this, sizeof(Wide)); }
    float first() const { return part[0][0]; }

    // NOLINTNEXTLINE(*-avoid-c-arrays): a template would lose the vector's alignment
    Floats part[wide_parts];
};

#define MUSTER_EACH_PART(expression)                                                               \
    Wide result;                                                                                   \
    for (int at = 0; at < wide_parts; ++at) result.part[at] = (Floats)(expression);                \
    return result

inline Wide operator+(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] + b.part[at]); }
inline Wide operator-(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] - b.part[at]); }
inline Wide operator*(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] * b.part[at]); }
inline Wide operator/(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] / b.part[at]); }

/// A comparison gives a mask, and `mask & value` is the value where it holds and 0 elsewhere.
inline Wide operator<(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] < b.part[at]); }
inline Wide operator<=(const Wide& a, const Wide& b) { MUSTER_EACH_PART(a.part[at] <= b.part[at]); }
inline Wide operator&(const Wide& a, const Wide& b) {
    MUSTER_EACH_PART((Flags)a.part[at] & (Flags)b.part[at]);
}

/// The values, with `tag` in place of their lowest eight bits.
inline Wide tagged(const Wide& a, std::int32_t tag) {
    MUSTER_EACH_PART(((Flags)a.part[at] & ~0xFF) | tag);
}

inline Wide larger(const Wide& a, const Wide& b) {
    MUSTER_EACH_PART(vector_max(a.part[at], b.part[at]));
}
inline Wide smaller(const Wide& a, const Wide& b) {
    MUSTER_EACH_PART(vector_min(a.part[at], b.part[at]));
}
inline Wide root(const Wide& a) { MUSTER_EACH_PART(vector_sqrt(a.part[at])); }

#undef MUSTER_EACH_PART
