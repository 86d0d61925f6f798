#pragma once

#include <bit>
#include <cstdint>

namespace muster {

/// A set of the numbers 0-63: units, or terrain pieces.
class IndexSet {
public:
    static constexpr int capacity = 64;

    class Iterator {
    public:
        constexpr explicit Iterator(std::uint64_t bits) : bits_(bits) {}
        constexpr int operator*() const { return std::countr_zero(bits_); }
        constexpr void operator++() { bits_ &= bits_ - 1; }
        constexpr bool operator==(const Iterator&) const = default;

    private:
        std::uint64_t bits_;
    };

    constexpr IndexSet() = default;
    constexpr explicit IndexSet(std::uint64_t bits) : bits_(bits) {}
    static constexpr IndexSet only(int index) { return IndexSet{std::uint64_t{1} << index}; }

    constexpr bool has(int index) const { return ((bits_ >> index) & 1U) != 0; }
    /// `has`, for a number that may be out of range.
    constexpr bool holds(int index) const { return index >= 0 && index < capacity && has(index); }
    constexpr bool any() const { return bits_ != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr int size() const { return std::popcount(bits_); }
    constexpr int first() const { return std::countr_zero(bits_); }
    constexpr std::uint64_t bits() const { return bits_; }

    /// The member that has `position` smaller members.
    constexpr int nth(int position) const {
        Iterator member = begin();
        for (; position > 0; --position) ++member;
        return *member;
    }

    constexpr void add(int index) { bits_ |= only(index).bits_; }
    constexpr void remove(int index) { bits_ &= ~only(index).bits_; }
    constexpr void set(int index, bool member) {
        remove(index);
        bits_ |= static_cast<std::uint64_t>(member) << index;
    }

    constexpr IndexSet operator|(IndexSet other) const { return IndexSet{bits_ | other.bits_}; }
    constexpr IndexSet operator&(IndexSet other) const { return IndexSet{bits_ & other.bits_}; }
    constexpr IndexSet operator-(IndexSet other) const { return IndexSet{bits_ & ~other.bits_}; }
    constexpr IndexSet without(int index) const { return *this - only(index); }
    constexpr void operator|=(IndexSet other) { bits_ |= other.bits_; }
    constexpr void operator&=(IndexSet other) { bits_ &= other.bits_; }
    constexpr void operator-=(IndexSet other) { bits_ &= ~other.bits_; }
    constexpr bool operator==(const IndexSet&) const = default;

    constexpr Iterator begin() const { return Iterator{bits_}; }
    static constexpr Iterator end() { return Iterator{0}; }

private:
    std::uint64_t bits_ = 0;
};

} // namespace muster
