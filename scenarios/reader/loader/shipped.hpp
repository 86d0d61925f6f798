#pragma once

#include <span>
#include <string_view>

namespace muster {

/// A data file that is built into the program, from `scenarios/<system>/<folder>/<file>`.
struct ShippedFile {
    std::string_view system;
    std::string_view folder; ///< catalogues, lists, scenarios, commanders or starter
    std::string_view file;
    std::string_view text;

    std::string_view name() const { return file.substr(0, file.rfind('.')); }
};

std::span<const ShippedFile> shipped_files();

} // namespace muster
