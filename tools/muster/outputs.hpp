#pragma once

#include "reports/run.hpp"
#include "tools/muster/arguments.hpp"

// The form that a command's result takes.
namespace muster::cli {

using report::Format;

/// In the order of `Format`.
inline Names format_names() { return {"text", "json", "csv", "html", "xlsx"}; }
inline std::string extension_for(const std::string& format) {
    return format == "text" ? ".txt" : "." + format;
}

/// The one that `--format` names, or else the one of `--output`'s extension.
Format format_of(const Arguments& arguments);

/// The bytes to print, or to save under `--output`.
std::string rendered(const report::Response& response, Format format, const Arguments& arguments);

/// What is printed as CSV, as a file that a spreadsheet opens rightly.
std::string csv_file(const std::string& text);

} // namespace muster::cli
