#include "sim/systems/flintloque/commanders/survey.hpp"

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

__attribute__((flatten)) void survey(const Question& question, Survey& result) {
    Surveyor{question}.weigh(question, result);
}

} // namespace narrow

void survey(const Question& question, Survey& result) {
#ifdef __x86_64__
    if (has_avx2()) return avx2::survey(question, result);
#endif
    narrow::survey(question, result);
}

} // namespace muster::flintloque
