#include "tests/support/workbooks.hpp"

#include "reports/files/workbook_writer.hpp"
#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/csv.hpp"
#include "scenarios/reader/formats/workbook.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <zip.h>

namespace muster::test {

std::string workbook_of(const std::vector<std::pair<std::string, std::string>>& sheets) {
    std::vector<OutputSheet> made;
    for (const auto& [name, text] : sheets) {
        OutputSheet& sheet = made.emplace_back(OutputSheet{name});
        for (const GridRow& row : read_csv(text, {}, ',').rows) {
            sheet.rows_above.resize(row.cells.back().line);
            for (const GridCell& cell : row.cells) {
                const auto number =
                    cell.text.ends_with('%') ? std::nullopt : number_in(cell.text).value;
                sheet.rows_above.back().push_back(number ? Data{*number} : Data{cell.text});
            }
        }
    }
    return xlsx_bytes(made);
}

std::map<std::string, CellGrid> sheets_in(const std::string& file) {
    InputBudget budget;
    const auto workbook = open_workbook(bytes_of(file), Place::in(file), budget);
    std::map<std::string, CellGrid> sheets;
    for (const std::string& name : workbook->sheets())
        sheets.emplace(name, workbook->read(sheets.size()));
    return sheets;
}

std::string cells_in(const std::string& bytes) {
    const Names faults{"", " (unsaved)", " (error)", " (date)", " (struck)", " (hidden)"};
    InputBudget budget;
    Names cells;
    for (const GridRow& row : open_workbook(bytes, Place::in("a"), budget)->read(0).rows) {
        for (const GridCell& cell : row.cells) {
            if (cell.text.empty()) continue;
            cells.push_back(static_cast<char>('A' + cell.column - 1) + std::to_string(cell.line) +
                            " " + (cell.lines ? joined(*cell.lines, "|") : cell.text) +
                            faults[static_cast<int>(cell.fault)]);
        }
    }
    return joined(cells, ", ");
}

std::string part_of(const std::string& file, const std::string& part) {
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
        zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    zip_stat_t found{};
    REQUIRE(zip_stat(archive.get(), part.c_str(), 0, &found) == 0);
    std::string text(found.size, '\0');
    zip_file_t* opened = zip_fopen(archive.get(), part.c_str(), 0);
    zip_fread(opened, text.data(), text.size());
    zip_fclose(opened);
    return text;
}

std::string meaning_of(const Names& arguments) {
    nlohmann::json file = json_of(Names{"check"} + arguments)["files"][0];
    for (const char* key : {"name", "file", "hash", "settings", "notes", "origins"})
        file.erase(key);
    return file.dump(1);
}

std::string remarks_of(const Names& arguments, const std::string& kind) {
    return joined(json_of(Names{"check"} + arguments)["files"][0][kind].get<Names>(), "\n");
}

} // namespace muster::test
