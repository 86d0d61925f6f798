#pragma once

#include <cstdint>

namespace muster::test {

/// How often this thread has called `new`. It stays 0 under the address sanitizer, which needs its
/// own `new` to find mismatched calls.
std::int64_t allocations();

} // namespace muster::test
