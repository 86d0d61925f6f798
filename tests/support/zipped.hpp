#pragma once

#include <zip.h>

#include <map>
#include <stdexcept>
#include <string>

// Workbooks made from their XML, for what no spreadsheet program would save.
namespace muster::test {

using ZipParts = std::map<std::string, std::string>;

inline std::string zipped(const ZipParts& parts, bool packed = true) {
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : parts) {
        const zip_int64_t index = zip_file_add(
            archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
        zip_set_file_compression(archive, index, packed ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                 packed ? 1 : 0);
    }
    zip_stat_t whole{};
    if (zip_close(archive) != 0 || zip_source_stat(buffer, &whole) != 0 ||
        zip_source_open(buffer) != 0)
        throw std::runtime_error("cannot make a zip file");
    std::string bytes(whole.size, '\0');
    zip_source_read(buffer, bytes.data(), bytes.size());
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

/// An .xlsx file's parts, with one sheet. Its shared strings and styles may be added.
inline ZipParts xlsx_parts(const std::string& name, const std::string& sheet) {
    return {{"xl/workbook.xml",
             "<workbook><sheets><sheet name='" + name + "' r:id='1'/></sheets></workbook>"},
            {"xl/_rels/workbook.xml.rels",
             "<Relationships><Relationship Id='1' Target='/xl/sheet.xml'/>"
             "<Relationship Id='2' Type='/sharedStrings' Target='strings.xml'/>"
             "<Relationship Id='3' Type='/styles' Target='styles.xml'/></Relationships>"},
            {"xl/sheet.xml", sheet}};
}

} // namespace muster::test
