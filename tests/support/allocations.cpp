#include "tests/support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::int64_t calls_of_new = 0;

} // namespace

std::int64_t muster::test::allocations() { return calls_of_new; }

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define MUSTER_SANITIZED
#endif
#endif

#if !defined(MUSTER_SANITIZED) && !defined(__SANITIZE_ADDRESS__)
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++calls_of_new;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
#endif
