#pragma once

#include "tools/app/task.hpp"

#include <chrono>

// The forms that a command's result and its progress take.
namespace muster::app {

using report::Format;

/// In the order of `Format`.
inline Names format_names() { return {"text", "json", "csv", "html", "xlsx"}; }
inline std::string extension_for(const std::string& format) {
    return format == "text" ? ".txt" : "." + format;
}

/// The one that `--format` names, or else the one of `--output`'s extension.
Format format_of(const Request& request);

/// The bytes to print, or to save under `--output`.
std::string rendered(const Response& response, Format format, const Request& request);

/// "12 s" or "3 min", once some battles have been played.
std::string time_left(const Runner::Progress& so_far, std::chrono::duration<double> spent);

/// What is printed as CSV, as a file that a spreadsheet opens rightly.
std::string csv_file(const std::string& text);

} // namespace muster::app
