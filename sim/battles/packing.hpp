#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

// The compact form in which checkpoints and ranks hold values. It is the same on every machine.
namespace muster {

class Packer {
public:
    /// Seven bits to a byte, lowest first. The top bit says that more follow.
    Packer& number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) bytes_ += static_cast<char>(value | 0x80U);
        bytes_ += static_cast<char>(value);
        return *this;
    }
    /// Eight bytes, lowest first.
    Packer& word(std::uint64_t value) {
        for (int at = 0; at < 8; ++at, value >>= 8U) bytes_ += static_cast<char>(value);
        return *this;
    }
    Packer& text(std::string_view value) {
        number(value.size());
        bytes_ += value;
        return *this;
    }

    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Bytes that no `Packer` could have made.
class UnpackError : public std::runtime_error {
public:
    UnpackError() : std::runtime_error("its contents make no sense") {}
};

/// Reads what a `Packer` wrote, in the same order, or throws `UnpackError`.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t next = byte();
            value |= (next & 0x7FU) << shift;
            if (next < 0x80) return value;
        }
        throw UnpackError{};
    }
    /// A number that must be less than `limit`.
    std::uint64_t below(std::uint64_t limit) {
        const std::uint64_t value = number();
        if (value >= limit) throw UnpackError{};
        return value;
    }
    std::uint64_t word() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 8) value |= byte() << shift;
        return value;
    }
    std::string_view text() { return take(number()); }

    bool done() const { return rest_.empty(); }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw UnpackError{};
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    std::uint64_t byte() { return static_cast<unsigned char>(take(1).front()); }

    std::string_view rest_;
};

} // namespace muster
