#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <initializer_list>

namespace muster {

/// A short list that lives inside its owner, so that a plain copy clones it.
template <typename T, int Capacity> class FixedVector {
public:
    FixedVector() {} // NOLINT(modernize-use-equals-default): `= default` would zero unused slots
    FixedVector(std::initializer_list<T> items) {
        for (const T& item : items) push_back(item);
    }

    void push_back(const T& item) {
        assert(!full());
        items_[static_cast<std::size_t>(size_++)] = item;
    }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }

    T& operator[](int index) { return items_[static_cast<std::size_t>(index)]; }
    const T& operator[](int index) const { return items_[static_cast<std::size_t>(index)]; }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }

    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

    bool operator==(const FixedVector& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    int size_ = 0;
    std::array<T, Capacity> items_;
};

} // namespace muster
