#pragma once

#include "scenarios/reader/document/text.hpp"

namespace muster {

/// Text that may be either a name or the path of a file, which starts from `folder`. The path of a
/// file that exists stays byte for byte, and anything else is cleaned.
inline std::string name_or_path(std::string_view text, const std::filesystem::path& folder = {}) {
    std::string name = clean(text);
    std::error_code ignored;
    if (name == text || text.find('\0') != std::string_view::npos) return name;
    return std::filesystem::exists(folder / text, ignored) ? std::string(text) : name;
}

} // namespace muster
