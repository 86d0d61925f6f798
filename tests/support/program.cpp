#include "tests/support/program.hpp"

#include "scenarios/reader/formats/typed_list.hpp"
#include "tools/muster/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace muster::test {

namespace fs = std::filesystem;

Run run(const Names& words, const std::atomic<bool>& interrupted) {
    std::ostringstream out;
    std::ostringstream err;
    const int code = cli::run(words, {out, err, false, interrupted});
    return {code, out.str(), err.str()};
}

std::string output_of(const Names& words) {
    const Run result = run(words);
    REQUIRE_MESSAGE(result.code == cli::exit_done, joined(words, " "), "\n", result.err);
    return result.out;
}

nlohmann::json json_of(const Names& words) {
    return nlohmann::json::parse(output_of(words + Names{"--format", "json"}));
}

std::string refusal_of(const Names& words) {
    const Run result = run(words);
    INFO(joined(words, " "), "\n", result.err);
    CHECK(result.code == cli::exit_bad_input);
    CHECK(result.out.size() == 0);
    return result.err;
}

Names operator+(Names first, const Names& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Names duel(const Names& flags) { return Names{"duel", "orc-redcoats", "elf-voltigeurs"} + flags; }

std::string source_path(const std::string& name) { return MUSTER_SOURCE_DIR "/" + name; }

std::string bytes_of(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

Inputs inputs_of(InputNames request, const Names& settings) {
    for (const std::string& setting : settings)
        request.settings.push_back(Setting::parse(setting, "--set"));
    return Inputs{gather(request, std::make_shared<Documents>())};
}

std::shared_ptr<const Army> army_of(const Inputs& inputs, const std::string& list) {
    return inputs.catalogue->read_army(typed_list(list));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

void check_holds(const std::string& text, const std::string& part) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, "'", part, "' is not in:\n", text);
}

void check_snapshot(const std::string& name, const std::string& text) {
    const std::string path = source_path("tests/snapshots/" + name);
    if (std::getenv("MUSTER_UPDATE_SNAPSHOTS") != nullptr) std::ofstream(path) << text;
    std::istringstream saved(bytes_of(path));
    std::istringstream made(text);
    std::string expected;
    std::string found;
    for (int line = 1; saved || made; ++line) {
        if (!std::getline(saved, expected)) expected = "(the end)";
        if (!std::getline(made, found)) found = "(the end)";
        REQUIRE_MESSAGE(found == expected, path, ":", line,
                        ". If the change is meant, run MUSTER_UPDATE_SNAPSHOTS=1 tools/test");
    }
}

Scratch::Scratch() {
    std::string pattern = (fs::temp_directory_path() / "muster-test-XXXXXX").string();
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    folder_ = pattern;
    fs::current_path(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
    fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return name;
}

void Scratch::copy_examples() const { fs::copy(source_path("examples"), folder_); }

Names Scratch::names() const {
    Names found;
    for (const auto& entry : fs::directory_iterator(folder_))
        found.push_back(entry.path().filename());
    std::ranges::sort(found);
    return found;
}

} // namespace muster::test
