#include "sim/files/starter_project.hpp"

#include "scenarios/reader/loader/documents.hpp"
#include "sim/files/whole_file.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

namespace fs = std::filesystem;

/// Every `[rules]` key as a comment, ready to be taken into use.
std::string commented_rules(const std::vector<KeyInfo>& rules) {
    std::string text;
    for (const KeyInfo& key : rules) {
        const bool word = key.choice && key.standard != "true" && key.standard != "false";
        text +=
            fmt::format("## {} ({}{})\n# {} = {}\n", key.meaning, key.ruling ? "our ruling: " : "",
                        key.allowed, key.key, word ? '"' + key.standard + '"' : key.standard);
    }
    return text;
}

} // namespace

Names write_starter_project(const fs::path& folder, const System& system) {
    std::vector<ShippedFile> files;
    std::ranges::copy_if(shipped_files(), std::back_inserter(files), [&](const ShippedFile& file) {
        return file.system == system.name() && file.folder == "starter";
    });
    constexpr std::string_view rules_mark = "# RULES\n";
    std::error_code error;
    for (const ShippedFile& file : files) {
        if (!fs::exists(fs::symlink_status(folder / file.file, error))) continue;
        throw InputError(quoted_path(folder / file.file) +
                         " is there already, and init overwrites nothing. Choose another folder");
    }
    fs::create_directories(folder, error);
    if (error)
        throw InputError("cannot make the folder " + quoted_path(folder) + ": " + error.message());
    require_writable(folder / files.front().file);
    const Node catalogue = Documents{}.load({system.default_catalogue()}, FileKind::catalogue);
    const std::string rules = commented_rules(system.read_catalogue(catalogue)->rules);
    Names names;
    for (const ShippedFile& file : files) {
        names.emplace_back(file.file);
        std::string text(file.text);
        if (const std::size_t at = text.find(rules_mark); at != std::string::npos)
            text.replace(at, rules_mark.size(), rules);
        write_whole(folder / file.file, text);
    }
    return names;
}

} // namespace muster
