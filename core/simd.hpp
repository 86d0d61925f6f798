#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// Arithmetic on eight floats at once. A kernel is written once, as a template, and `run` builds it
// for each instruction set. Each operation is exactly rounded, so all of them give the same bits.
namespace muster::simd {

constexpr int lane_count = 8;
using Lanes = std::array<float, lane_count>;

/// Registers of four floats, which every 64-bit processor has. Registers are passed by reference,
/// because the instruction sets disagree on how to pass them by value.
struct Baseline {
    using Register = float __attribute__((vector_size(16)));
    using Bits = std::int32_t __attribute__((vector_size(16)));

    static void fill(Register& a, float x) { a = Register{x, x, x, x}; }
    static void max(Register& a, const Register& b) { a = a > b ? a : b; }
    static void min(Register& a, const Register& b) { a = a < b ? a : b; }
    static void sqrt(Register& a) {
        a = Register{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
    }
    static float least(const Register& a) {
        return std::min(std::min(a[0], a[1]), std::min(a[2], a[3]));
    }
    static unsigned mask_bits(const Register& a) {
        const Bits bits = (Bits)a & Bits{1, 2, 4, 8};
        return bits[0] | bits[1] | bits[2] | bits[3];
    }
};

/// A comparison gives a mask. `mask & value` is the value where the mask holds, and 0 elsewhere.
template <typename Isa> class alignas(32) Vector {
    using Register = typename Isa::Register;
    using Bits = typename Isa::Bits;
    using In = const Vector&;
    static constexpr int width = sizeof(Register) / sizeof(float);

public:
    Vector(float value = 0) {
        for (Register& part : parts_) Isa::fill(part, value);
    }
    Vector(const Lanes& lanes) : Vector(lanes.data()) {}
    explicit Vector(const float* values) {
        for (int at = 0; at < lane_count / width; ++at)
            std::memcpy(&parts_[at], values + at * width, sizeof(Register));
    }
    void store(float* values) const {
        for (int at = 0; at < lane_count / width; ++at)
            std::memcpy(values + at * width, &parts_[at], sizeof(Register));
    }
    void store(Lanes& lanes) const { store(lanes.data()); }
    float first() const { return parts_[0][0]; }
    float least() const {
        Register all = parts_[0];
        for (int at = 1; at < lane_count / width; ++at) Isa::min(all, parts_[at]);
        return Isa::least(all);
    }

    /// A mask as a number, with one bit for each lane.
    std::uint64_t bits() const {
        unsigned all = 0;
        for (int at = 0; at < lane_count / width; ++at)
            all |= Isa::mask_bits(parts_[at]) << (at * width);
        return all;
    }
    /// The mask of the lanes whose bit in `bits` is clear.
    static Vector mask_without(std::uint64_t bits) {
        constexpr std::array lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
        const Vector chosen = Vector{std::bit_cast<Lanes>(lane_bits)} & with_bits(bits);
        return chosen.zip(chosen, [](auto& x, auto&) { x = (Register)((Bits)x == 0); });
    }
    /// The values, with `tag` in place of their lowest eight bits.
    Vector tagged(std::int32_t tag) const { return (*this & with_bits(~0xFFU)) ^ with_bits(tag); }

#define MUSTER_LANEWISE(name, update)                                                              \
    friend Vector name(In a, In b) {                                                               \
        return a.zip(b, [](auto& x, auto& y) { update; });                                         \
    }
    MUSTER_LANEWISE(operator+, x += y)
    MUSTER_LANEWISE(operator-, x -= y)
    MUSTER_LANEWISE(operator*, x *= y)
    MUSTER_LANEWISE(operator/, x /= y)
    MUSTER_LANEWISE(operator<, x = (Register)(x < y))
    MUSTER_LANEWISE(operator<=, x = (Register)(x <= y))
    MUSTER_LANEWISE(operator&, x = (Register)((Bits)x & (Bits)y))
    MUSTER_LANEWISE(operator^, x = (Register)((Bits)x ^ (Bits)y))
    MUSTER_LANEWISE(max, Isa::max(x, y))
    MUSTER_LANEWISE(min, Isa::min(x, y))
#undef MUSTER_LANEWISE
    friend Vector abs(In a) { return a & with_bits(0x7FFF'FFFFU); }
    friend Vector sqrt(In a) {
        return a.zip(a, [](auto& x, auto&) { Isa::sqrt(x); });
    }
    /// `a` where the mask holds, and `b` elsewhere.
    friend Vector select(In mask, In a, In b) {
        Vector result;
        for (int at = 0; at < lane_count / width; ++at)
            result.parts_[at] = (Bits)mask.parts_[at] < 0 ? a.parts_[at] : b.parts_[at];
        return result;
    }

private:
    static Vector with_bits(std::uint64_t bits) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    }

    /// A copy in which `update` has changed each register, given the matching one of `other`.
    template <typename Update> Vector zip(In other, Update update) const {
        Vector result;
        for (int at = 0; at < lane_count / width; ++at) {
            result.parts_[at] = parts_[at];
            update(result.parts_[at], other.parts_[at]);
        }
        return result;
    }

    // NOLINTNEXTLINE(*-avoid-c-arrays): std::array would drop the register's attributes
    Register parts_[lane_count / width];
};

template <typename Kernel, typename... Args>
[[gnu::flatten, gnu::noinline]] auto run_baseline(const Kernel& kernel, Args... args) {
    return kernel.template operator()<Vector<Baseline>>(args...);
}

#ifdef __x86_64__

#define MUSTER_AVX2 [[gnu::target("avx2,bmi,bmi2")]]

struct Avx2 {
    using Register = float __attribute__((vector_size(32)));
    using Bits = std::int32_t __attribute__((vector_size(32)));

    MUSTER_AVX2 static void fill(Register& a, float x) { a = Register{x, x, x, x, x, x, x, x}; }
    MUSTER_AVX2 static void max(Register& a, const Register& b) {
        a = __builtin_ia32_maxps256(a, b);
    }
    MUSTER_AVX2 static void min(Register& a, const Register& b) {
        a = __builtin_ia32_minps256(a, b);
    }
    MUSTER_AVX2 static void sqrt(Register& a) { a = __builtin_ia32_sqrtps256(a); }
    MUSTER_AVX2 static float least(const Register& a) {
        Register all = a;
        min(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
        min(all, __builtin_shufflevector(all, all, 2, 3, 0, 1, 6, 7, 4, 5));
        min(all, __builtin_shufflevector(all, all, 1, 0, 3, 2, 5, 4, 7, 6));
        return all[0];
    }
    MUSTER_AVX2 static unsigned mask_bits(const Register& a) {
        return __builtin_ia32_movmskps256(a);
    }
};

template <typename Kernel, typename... Args>
[[gnu::flatten]] MUSTER_AVX2 auto run_avx2(const Kernel& kernel, Args... args) {
    return kernel.template operator()<Vector<Avx2>>(args...);
}

/// Tests turn this off, to compare the instruction sets.
inline bool use_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                       __builtin_cpu_supports("bmi2");

#endif

/// Calls a kernel, `[]<typename Floats>(args...) {...}`, with the widest `Vector` that the
/// processor has. Arguments travel in registers, so they suit a short kernel better than captures.
template <typename Kernel, typename... Args> auto run(const Kernel& kernel, Args... args) {
#ifdef __x86_64__
    if (use_avx2) [[likely]]
        return run_avx2(kernel, args...);
#endif
    return run_baseline(kernel, args...);
}

} // namespace muster::simd
