#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace muster {

/// What a stream of random numbers is for. Streams never share numbers.
enum class Stream : std::uint8_t {
    dice,
    table,
    first_commander,
    second_commander,
    study,
    reserves
};

/// SplitMix64's finaliser: every bit of the input moves every bit of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t golden_step = 0x9E37'79B9'7F4A'7C15U;

/// A key for one of many things that belong to `key`.
constexpr std::uint64_t subkey(std::uint64_t key, std::uint64_t index) {
    return scramble(scramble(key + golden_step) + index);
}

/// SplitMix64 with our own mapping to ranges, so that every library and compiler agrees.
class Generator {
public:
    constexpr explicit Generator(std::uint64_t key) : state_(key) {}
    constexpr Generator(std::uint64_t seed, std::uint64_t number, Stream stream)
        : state_(subkey(subkey(seed, number), static_cast<std::uint64_t>(stream))) {}

    constexpr std::uint64_t next() { return scramble(state_ += golden_step); }

    /// 0 to `count` - 1. The bias is under `count` in 2^32.
    constexpr int below(int count) {
        return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
    }
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    constexpr float fraction() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
    constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
    constexpr bool one_in(int count) { return below(count) == 0; }

    template <typename Items> constexpr const auto& pick(const Items& items) {
        return items[below(static_cast<int>(items.size()))];
    }
    template <typename Items> constexpr void shuffle(Items& items) {
        for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
            std::swap(items[last], items[below(last + 1)]);
        }
    }

private:
    std::uint64_t state_;
};

/// Supplies die faces in place of chance: a script in tests, every face in turn for exact odds.
class FaceSource {
public:
    virtual ~FaceSource() = default;
    virtual int face(int faces) = 0;
    /// See `Dice::roll_pool`.
    virtual void pool(std::span<int> dice, int faces, int /*lowest_counted*/) {
        for (int& die : dice) die = face(faces);
    }
};

/// The dice of the rules. Roll one die per statement, as compilers order arguments differently.
class Dice {
public:
    explicit Dice(Generator generator) : generator_(generator) {}
    explicit Dice(FaceSource& source) : source_(&source) {}

    int roll(int faces) {
        if (source_ != nullptr) [[unlikely]]
            return source_->face(faces);
        return 1 + generator_.below(faces);
    }
    /// Dice whose order does not matter, and whose faces below `lowest_counted` all mean the same.
    /// Exact odds then need only the count of each higher face.
    void roll_pool(std::span<int> dice, int faces, int lowest_counted) {
        if (source_ != nullptr) [[unlikely]] {
            source_->pool(dice, faces, lowest_counted);
            return;
        }
        for (int& die : dice) die = 1 + generator_.below(faces);
    }
    int d6() { return roll(6); }
    int d10() { return roll(10); }
    int d100() { return roll(100); }

private:
    Generator generator_{0};
    FaceSource* source_ = nullptr;
};

} // namespace muster
