#include "sim/systems/flintloque/commanders/place_scores.hpp"

#ifdef __x86_64__

// Only what is defined below may use AVX2. The shared headers above are built for any processor.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

namespace muster::flintloque::avx2 {
namespace {

constexpr int vector_width = 8;
using Vector = float __attribute__((vector_size(32)));

inline Vector vector_max(Vector a, Vector b) { return __builtin_ia32_maxps256(a, b); }
inline Vector vector_min(Vector a, Vector b) { return __builtin_ia32_minps256(a, b); }
inline Vector vector_sqrt(Vector a) { return __builtin_ia32_sqrtps256(a); }

#include "sim/systems/flintloque/commanders/wide.hpp"

#include "sim/systems/flintloque/commanders/survey_lanes.hpp"

} // namespace

__attribute__((flatten)) void score_places(const PlaceQuery& query, PlaceScores& result) {
    PlaceScorer{query}.weigh(query, result);
}

} // namespace muster::flintloque::avx2

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif
