#pragma once

#include <filesystem>
#include <string_view>

namespace muster {

/// Throws `InputError` unless a file could be written at the path. It leaves nothing behind.
void require_writable(const std::filesystem::path& path);

/// Writes the file whole or not at all: whatever goes wrong, an older one stays as it was.
void write_whole(const std::filesystem::path& path, std::string_view bytes);

} // namespace muster
