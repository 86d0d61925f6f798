#pragma once

#include "core/dice.hpp"

#include <array>

namespace muster {

/// Remembers the results of a pure function of a few small numbers, so that a commander works out
/// only the odds that a battle asks for. It has `2^Bits` slots, and never allocates.
template <typename Value, int Bits> class Memo {
public:
    /// The result for up to six numbers, each between -512 and 511. The reference lasts until the
    /// next call.
    const Value& get(auto compute, auto... numbers) {
        static_assert(sizeof...(numbers) <= 6);
        std::uint64_t key = 1;
        ((key = (key << 10U) + static_cast<std::uint64_t>(numbers)), ...);
        const std::size_t slot = key * golden_step >> (64 - Bits);
        if (keys_[slot] != key) fill(slot, key, compute);
        return values_[slot];
    }

private:
    [[gnu::noinline, gnu::cold]] void fill(std::size_t slot, std::uint64_t key, auto compute) {
        values_[slot] = compute();
        keys_[slot] = key;
    }

    std::array<std::uint64_t, 1U << Bits> keys_{};
    std::array<Value, 1U << Bits> values_;
};

} // namespace muster
