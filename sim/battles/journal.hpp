#pragma once

#include "sim/platform/platform.hpp"

namespace muster {

/// A checkpoint's file. Bytes are added at its end, and count only once its header says so. So a
/// write that is cut off loses only itself, while any other change to the file shows as damage.
/// The file is locked against other processes for as long as this lives.
class Journal {
public:
    explicit Journal(std::filesystem::path path) : path_(std::move(path)) {}

    /// The contents, or nothing if there is no such file. It changes nothing. With `force`, a file
    /// that is no checkpoint counts as none.
    std::optional<std::string> open(bool force);
    std::uint64_t size() const { return size_; }

    /// Throws if something else has been saved under its name since it was last read or written.
    void require_unchanged() const;
    void append(std::string_view bytes);
    /// Makes the file anew, whole or not at all.
    void replace(std::string_view contents);

    /// Throws `InputError`: "the checkpoint 'x' ", the cause, and what to do.
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    void lock();

    std::filesystem::path path_;
    std::optional<platform::ExclusiveFile> file_;
    std::uint64_t size_ = 0;
    std::uint32_t checksum_ = 0;
};

} // namespace muster
