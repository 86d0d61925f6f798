#include "tools/app/outputs.hpp"

#include "reports/formats/formats.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::app {

namespace fs = std::filesystem;

Format format_of(const Request& request) {
    if (const auto chosen = request.whole("format")) {
        if (static_cast<Format>(*chosen) == Format::xlsx && !request.has("output"))
            throw InputError("a workbook is not text, so --format xlsx needs --output FILE");
        return static_cast<Format>(*chosen);
    }
    const Names extensions = transformed(format_names(), extension_for);
    const std::string extension = fold(fs::path(request.text("output")).extension().string());
    // Only a shipped file is printed as TOML, but any command's text could always be saved so.
    const bool prints_tables =
        request.command().name == "export" || request.command().name == "roster";
    if (extension.empty() || (extension == ".toml" && !prints_tables)) return Format::text;
    if (extension == ".ods" || extension == ".xls")
        throw InputError("--output: Muster writes workbooks as .xlsx, which LibreOffice opens too");
    const auto found = std::ranges::find(extensions, extension);
    if (found != extensions.end()) return static_cast<Format>(found - extensions.begin());
    throw InputError("--output: " + unknown("extension", extension, extensions) +
                     " Or give --format.");
}

std::string rendered(const Response& response, Format format, const Request& request) {
    if (response.verbatim && request.has("format"))
        throw InputError("a shipped file is printed as it is, so --format does not apply");
    if (response.verbatim && format == Format::xlsx)
        throw InputError(
            "a shipped file is printed as it is. For a catalogue as a workbook, use export");
    if (response.verbatim) return *response.verbatim;
    if (const auto own = response.own_formats.find(format); own != response.own_formats.end())
        return own->second(request.has("output") ? request.text("output") : "-");
    switch (format) {
    case Format::text: return report::as_text(response.page);
    case Format::json: return report::as_json(response.page.data);
    case Format::html: return report::as_html(response.page);
    case Format::xlsx: return report::as_xlsx(response.page);
    case Format::csv: break;
    }
    const std::string text = report::as_csv(response.page.data);
    return request.has("output") ? csv_file(text) : text;
}

std::string time_left(const Runner::Progress& so_far, std::chrono::duration<double> spent) {
    const auto [played, expected, reused] = so_far;
    const double seconds = spent.count() *
                           static_cast<double>(std::max<Count>(expected - played, 0)) /
                           static_cast<double>(played - reused);
    if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

std::string csv_file(const std::string& text) {
    constexpr const char* utf8_mark = "\xEF\xBB\xBF"; // without it, Excel garbles accents
    const bool accented = std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; });
    return accented ? utf8_mark + text : text;
}

} // namespace muster::app
