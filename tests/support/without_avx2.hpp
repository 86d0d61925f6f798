#pragma once

#include "core/simd.hpp"

#include <utility>

namespace muster {

/// What `compute` gives when vector code uses only the baseline instructions.
template <typename Compute> auto without_avx2(Compute compute) {
#ifdef __x86_64__
    struct Restore {
        bool before = std::exchange(simd::use_avx2, false);
        ~Restore() { simd::use_avx2 = before; }
    } const restore;
#endif
    return compute();
}

} // namespace muster
