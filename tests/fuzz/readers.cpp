#include "scenarios/reader/formats/csv.hpp"
#include "scenarios/reader/formats/encoding.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "sim/inputs/inputs.hpp"
#include "sim/lists/legal_lists.hpp"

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
    legal_lists_of(inputs);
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
    if (kind == FileKind::list) sources.lists[0] = document;
    if (kind == FileKind::scenario) sources.scenarios[0] = document;
    if (kind == FileKind::commander) sources.commanders[0] = document;
    if (kind == FileKind::catalogue) {
        sources.catalogue = document;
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

void read_every_way(std::string bytes) {
    std::ranges::replace(bytes, '/', '_'); // no path may lead out of the working directory
    for (const char* file : {"fuzz.toml", "fuzz.csv"}) {
        unless_refused([&] { use_in_each_system(Documents{}.parse(bytes, file), use_document); });
    }
    const Place place = Place::in("fuzz.csv");
    unless_refused([&] {
        InputBudget budget;
        use_in_each_system(parse_csv_table(decode(bytes, place), place, budget), use_table);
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
