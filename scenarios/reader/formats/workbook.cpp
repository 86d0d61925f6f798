#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/workbook_formats.hpp"

#include <fmt/core.h>

#include <charconv>

namespace muster {
namespace {

constexpr std::string_view zip_signature = "PK\x03\x04";
/// That of an .xls file, and of any Excel workbook with a password.
constexpr std::string_view old_office_signature = "\xD0\xCF\x11\xE0";
constexpr std::size_t max_sheets = 1000;

} // namespace

bool has_workbook_extension(const std::filesystem::path& file) {
    return is_among(fold(file.extension().string()), {".xlsx", ".xlsm", ".ods", ".xls"});
}

bool is_workbook(std::string_view bytes, const std::filesystem::path& file) {
    return bytes.starts_with(zip_signature) || bytes.starts_with(old_office_signature) ||
           has_workbook_extension(file);
}

std::unique_ptr<Workbook> open_workbook(std::string_view bytes, const Place& file,
                                        InputBudget& budget) {
    const auto refusal = [&](const std::string& cause) {
        return InputError(file,
                          cause + ". In your spreadsheet choose File, Save As, and save it as "
                                  ".xlsx or .ods, with no password",
                          Problem::Kind::malformed_file);
    };
    if (bytes.starts_with(old_office_signature))
        throw refusal("this workbook is in the old .xls format, or has a password");
    if (!bytes.starts_with(zip_signature)) throw refusal("this is not an .xlsx or .ods workbook");
    auto archive = std::make_unique<Archive>(std::string(bytes), file, budget);
    const bool is_ods = archive->has("content.xml");
    if (!is_ods && !archive->has("xl/workbook.xml"))
        throw refusal("this is a zip file, but not an .xlsx or .ods workbook");
    auto workbook = is_ods ? open_ods(std::move(archive)) : open_xlsx(std::move(archive));
    if (workbook->sheets().empty()) throw refusal("this file has no sheets");
    if (workbook->sheets().size() > max_sheets)
        throw InputError(file, "a workbook may have 1,000 sheets at most",
                         Problem::Kind::over_limit);
    return workbook;
}

std::string shown_number(std::string_view stored, bool percent, const std::string& suffix) {
    double value = 0;
    const char* last = stored.data() + stored.size();
    const auto [end, error] = std::from_chars(stored.data(), last, value);
    if (error != std::errc{} || end != last) return std::string(stored);
    if (percent) return fmt::format("{:.15g}%", 100 * value);
    return fmt::format("{:.15g}{}", value, length_in("1" + suffix).value ? suffix : "");
}

} // namespace muster
