#include "scenarios/reader/formats/workbook_formats.hpp"

#include <algorithm>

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
        return malformed(file, cause + ". In your spreadsheet choose File, Save As, and save it as "
                                       ".xlsx or .ods, with no password");
    };
    if (bytes.starts_with(old_office_signature))
        throw refusal("this workbook is in the old .xls format, or has a password");
    if (!bytes.starts_with(zip_signature)) throw refusal("this is not an .xlsx or .ods workbook");
    auto archive = std::make_unique<Archive>(std::string(bytes), file, budget);
    if (is_encrypted_ods(*archive)) throw refusal("this workbook has a password");
    const auto open = archive->has("content.xml") ? open_ods : open_xlsx;
    auto workbook = open(std::move(archive));
    if (!workbook) throw refusal("this is a zip file, but not an .xlsx or .ods workbook");
    if (workbook->sheets().empty()) throw refusal("this file has no sheets");
    if (workbook->sheets().size() > max_sheets)
        throw over_limit(file, "a workbook may have 1,000 sheets at most");
    return workbook;
}

void CellContent::add_run(std::string_view run, std::optional<bool> struck) {
    text += run;
    if (run.find_first_not_of(" \t\r\n") == std::string_view::npos) return;
    const Strike own = struck.value_or(false) ? Strike::always : Strike::never;
    strike = std::max(strike, struck ? own : Strike::as_cell);
}

GridCell::Fault CellContent::fault_in(bool hidden_row, bool struck_cell) const {
    if (hidden_row) return GridCell::Fault::hidden_row;
    const bool struck = strike == Strike::always || (struck_cell && strike != Strike::never);
    return struck ? GridCell::Fault::struck_through : fault;
}

} // namespace muster
