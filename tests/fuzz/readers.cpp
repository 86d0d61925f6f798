#include "scenarios/reader/formats/csv.hpp"
#include "scenarios/reader/formats/encoding.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/sheets/header.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "scenarios/reader/sheets/scenario_sheet.hpp"
#include "scenarios/reader/sheets/table_sheet.hpp"
#include "sim/inputs/inputs.hpp"
#include "sim/lists/list_space.hpp"
#include "tests/support/zipped.hpp"

#include <algorithm>
#include <stdexcept>

// A libFuzzer target. It reads the same bytes as every kind of input, for every rule system. The
// only exception allowed is `InputError`, and whatever is accepted must play.
namespace muster {
namespace {

template <typename Attempt> void unless_refused(Attempt attempt) {
    try {
        attempt();
    } catch (const InputError& error) {
        const std::string message = error.what();
        const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
        if (message.empty() || std::ranges::any_of(message, is_control)) {
            throw std::logic_error("a refusal must be plain text");
        }
    }
}

/// For each system, a match-up of shipped inputs, in which the fuzzed one takes a place.
const std::vector<Sources>& shipped_sources() {
    static const std::vector<Sources> all = [] {
        std::vector<Sources> found;
        for (const System* system : systems()) {
            const Names lists = shipped_names(FileKind::list, system->name());
            found.push_back(
                gather({.lists = {lists.front(), lists.back()}, .commanders = {"balanced", "rush"}},
                       std::make_shared<Documents>()));
        }
        return found;
    }();
    return all;
}

void play(const Sources& sources) {
    constexpr int most_turns = 12; // to keep the fuzzer quick
    const Inputs inputs{sources};
    lists_of(inputs);
    const auto looks_ahead = [](const auto& one) { return one->method == Method::lookahead; };
    if (inputs.scenarios[0]->turns > most_turns) return;
    if (std::ranges::any_of(inputs.commanders, looks_ahead)) return;
    Outcome outcome;
    sources.system->prepare(inputs.matchup(0, 1))->play({}, outcome, false);
}

/// A catalogue need not have the shipped lists' troops, so it is played with lists of its own.
void field_troops(Sources& sources) {
    const auto catalogue = sources.system->read_catalogue(sources.catalogue);
    const std::vector<UnitType>& troops = catalogue->troops;
    for (int place = 0; place < std::ssize(catalogue->specials.all()); ++place) {
        if (wording_of(catalogue->specials, place).empty())
            throw std::logic_error("a special must have a wording");
    }
    if (troops.empty()) return;
    for (std::size_t next = 0; Node & list : sources.lists) {
        Names lines;
        while (std::ssize(lines) < std::max(catalogue->size.fewest, 6)) {
            lines.push_back("1 " + troops[next++ % troops.size()].troop);
        }
        list = typed_list(joined(lines, ", "));
    }
}

void use_document(Sources sources, const Node& document) {
    const FileKind kind = kind_of(document);
    if (kind == FileKind::list)
        ListResolver{sources.catalogue}.resolve(sources.lists[0] = document);
    if (kind == FileKind::scenario) sources.scenarios[0] = document;
    if (kind == FileKind::commander) sources.commanders[0] = document;
    if (kind == FileKind::catalogue) {
        resolve_catalogue(sources.catalogue = document);
        field_troops(sources);
    }
    play(sources);
}

/// Lays the table over whichever of the catalogue's tables shares a name with it.
void use_table(Sources sources, const Node& table) {
    for (Node& own : sources.catalogue.children) {
        const auto is_shared = [&](const Node& entry) { return own.find(entry.key) != nullptr; };
        if (std::ranges::none_of(table.children, is_shared)) continue;
        merge(own, table);
        resolve_catalogue(sources.catalogue);
        play(sources);
        return;
    }
}

void use_settings(const Sources& shipped, const std::string& text) {
    std::vector<Setting> settings;
    for (const std::string& line : split(text, '\n')) {
        if (!line.empty()) settings.push_back(Setting::parse(line));
    }
    Sources sources = shipped;
    for (const Setting& setting : settings) change(sources, setting);
    play(sources);
}

void use_in_each_system(const Node& input, void (*use)(Sources, const Node&)) {
    for (const Sources& sources : shipped_sources()) unless_refused([&] { use(sources, input); });
}

/// It follows no `extends` and no `tables`, so it opens no file.
void read_workbook(const std::string& bytes) {
    unless_refused([&] {
        InputBudget budget;
        const Place place = Place::in("fuzz.xlsx");
        use_in_each_system(
            workbook_document(*open_workbook(bytes, place, budget), place, {}, budget),
            use_document);
    });
}

/// A checksum stops nearly every change to a zip file, so XML is also tried as each of its parts.
void read_as_parts(const std::string& xml) {
    read_workbook(test::zipped({{"content.xml", xml}}, false));
    for (const char* name : {"Weapons", "Army"}) {
        test::ZipParts parts = test::xlsx_parts(name, xml);
        parts["xl/strings.xml"] = parts["xl/styles.xml"] = xml;
        read_workbook(test::zipped(parts, false));
    }
}

void read_every_way(std::string bytes) {
    if (bytes.starts_with("PK")) return read_workbook(bytes);
    if (bytes.starts_with('<')) return read_as_parts(bytes);
    std::ranges::replace(bytes, '/', '_'); // no path may lead out of the working directory
    for (const char* file : {"fuzz.toml", "fuzz.txt"}) {
        unless_refused([&] { use_in_each_system(Documents{}.parse(bytes, file), use_document); });
    }
    const Place place = Place::in("fuzz.csv");
    for (const char* table : {"weapons", "troops", "specials", "rules", "limits"}) {
        unless_refused([&] {
            InputBudget budget;
            use_in_each_system(
                read_table(csv_grid(decode(bytes, place), place, table), table, budget), use_table);
        });
    }
    unless_refused([&] {
        InputBudget budget;
        const CellGrid grid = read_csv(decode(bytes, place), place.in_sheet("Scenario"), '|');
        if (is_scenario_sheet(grid))
            use_in_each_system(read_scenario_sheet(grid, budget), use_document);
    });

    constexpr std::size_t longest_argument = 500;
    if (bytes.size() > longest_argument) return;
    if (is_typed_list(bytes)) {
        unless_refused([&] { use_in_each_system(typed_list(bytes), use_document); });
    }
    for (const Sources& sources : shipped_sources()) {
        unless_refused([&] { use_settings(sources, bytes); });
    }
}

} // namespace
} // namespace muster

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    muster::read_every_way({bytes, size});
    return 0;
}
