#pragma once

#include "scenarios/reader/document/data.hpp"

#include <span>
#include <string_view>

namespace muster {

/// A file of `reports/html/parts`, built into the program.
struct HtmlPart {
    std::string_view file;
    std::string_view text;
};

std::span<const HtmlPart> html_parts();

} // namespace muster

namespace muster::report {

std::string part_text(std::string_view file);

/// For a section that is shown only if there is any text.
inline Data or_false(const std::string& text) { return text.empty() ? Data(false) : Data(text); }

/// The value of an element's `data-request`, or false if it has no request.
Data request_attribute(const Record& request);

/// Fills in the Mustache template `name`. Text is escaped, a fraction is written to two decimals,
/// and a variable that `values` lacks is an error.
std::string render(const std::string& name, const Record& values);

} // namespace muster::report
