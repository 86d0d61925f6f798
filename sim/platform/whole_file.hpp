#pragma once

#include <filesystem>
#include <string_view>

namespace muster {

/// Where the path's links lead, whether or not a file is there yet. A link stays a link.
std::filesystem::path target_of(std::filesystem::path path);

/// Whether it is a device, a pipe or an open descriptor, which is written to and never replaced.
bool is_stream(const std::filesystem::path& path);

/// Throws `InputError` unless a file could be written at the path. It leaves nothing behind.
void require_writable(const std::filesystem::path& path);

/// Writes the file whole or not at all: whatever goes wrong, an older one stays as it was.
void write_whole(const std::filesystem::path& path, std::string_view bytes);

} // namespace muster
