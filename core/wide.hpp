#pragma once

// MUSTER_WIDE builds a function both for any processor and for those with AVX2, and the loader
// picks one. Lanes never mix, so both give the same bits. What it calls is marked MUSTER_INLINE.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(MUSTER_NARROW)
#define MUSTER_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define MUSTER_WIDE
#endif
#define MUSTER_INLINE __attribute__((always_inline)) inline

namespace muster {

// These take values, where std::max and std::min take references that keep a loop from vectorising.
constexpr float larger(float a, float b) { return a > b ? a : b; }
constexpr float smaller(float a, float b) { return a < b ? a : b; }

} // namespace muster
