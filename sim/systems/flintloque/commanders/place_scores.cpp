#include "sim/systems/flintloque/commanders/place_scores.hpp"

namespace muster::flintloque {
namespace narrow {
namespace {

constexpr int vector_width = 4;
using Vector = float __attribute__((vector_size(16)));

inline Vector vector_max(Vector a, Vector b) { return a > b ? a : b; }
inline Vector vector_min(Vector a, Vector b) { return a < b ? a : b; }
inline Vector vector_sqrt(Vector a) {
    return Vector{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}

#include "sim/systems/flintloque/commanders/wide.hpp"

#include "sim/systems/flintloque/commanders/survey_lanes.hpp"

} // namespace

__attribute__((flatten)) void score_places(const PlaceQuery& query, PlaceScores& result) {
    PlaceScorer{query}.weigh(query, result);
}

} // namespace narrow

void score_places(const PlaceQuery& query, PlaceScores& result) {
#ifdef __x86_64__
    if (has_avx2()) return avx2::score_places(query, result);
#endif
    narrow::score_places(query, result);
}

} // namespace muster::flintloque
