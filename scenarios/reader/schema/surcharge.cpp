#include "scenarios/reader/schema/surcharge.hpp"

#include "scenarios/reader/schema/catalogue.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr std::size_t max_surcharges = 256;
constexpr Limits surcharge_limits{-10'000, 10'000};

/// Whether a unit has at most one part of the table.
bool is_exclusive(const std::string& table) {
    static const Names tables{"races", "experience", "types", "mounts", "reputations", "troops"};
    return std::ranges::count(tables, table) > 0;
}

/// Nothing, if the name is not that of two parts that one unit could have.
std::optional<std::array<int, 2>> read_pair(const Value& entry, const Catalogue& catalogue) {
    const Names words = split(entry.key(), '+');
    if (words.size() != 2) {
        entry.refuse(in_quotes(entry.key()) + " must be two parts joined by +");
        return std::nullopt;
    }
    std::array<int, 2> pair{};
    for (std::size_t at = 0; at < pair.size(); ++at) {
        const std::vector<int> found = catalogue.parts_named(words[at]);
        if (found.size() == 1) {
            pair[at] = found.front();
            continue;
        }
        // A shipped surcharge does without what a catalogue that extends it has removed.
        if (entry.place().is_shipped()) return std::nullopt;
        entry.refuse(
            found.empty()
                ? unknown("part", words[at], transformed(catalogue.parts, &PricedPart::name))
                : fmt::format("{} is in several tables. Say which, as in {}", in_quotes(words[at]),
                              catalogue.parts[found.back()].item),
            Problem::Kind::unknown_name);
        return std::nullopt;
    }
    const std::string table = catalogue.parts[pair[0]].table();
    if (pair[0] == pair[1] || (table == catalogue.parts[pair[1]].table() && is_exclusive(table))) {
        entry.refuse(fmt::format("no unit can have both {} and {}, so {} would never be paid",
                                 words[0], words[1], entry.name()));
        return std::nullopt;
    }
    return pair;
}

/// A number, or a table of `points`, as a sheet's row or a setting makes.
std::optional<int> read_points(const Value& entry) {
    if (!entry.is_table()) return entry.whole(surcharge_limits);
    Fields fields{entry};
    const std::optional<int> points = fields["points"].required().whole(surcharge_limits);
    fields.finish();
    return points;
}

} // namespace

Surcharge surcharge_for(const Catalogue& catalogue, std::array<int, 2> parts, int points) {
    std::ranges::sort(parts);
    return {catalogue.word_for(parts[0]) + "+" + catalogue.word_for(parts[1]),
            parts,
            {catalogue.parts[parts[0]].item, catalogue.parts[parts[1]].item},
            points};
}

std::vector<Surcharge> read_surcharges(const Value& table, const Catalogue& catalogue) {
    table.limit_entries(max_surcharges);
    const std::vector<Value> entries = table.entries();
    std::vector<Surcharge> found;
    std::map<std::array<int, 2>, const Value*> given;
    for (const Value& entry : entries) {
        const std::optional<std::array<int, 2>> pair = read_pair(entry, catalogue);
        const std::optional<int> points = read_points(entry);
        if (!pair || !points) continue;
        Surcharge surcharge = surcharge_for(catalogue, *pair, *points);
        surcharge.name = entry.key();
        // A file may name its parent's pair in another way.
        const Value*& earlier = given[surcharge.parts];
        if (earlier != nullptr && earlier->place().file == entry.place().file)
            entry.refuse(entry.name() + " names the same parts as " + earlier->name());
        earlier = &entry;
        std::erase_if(found, [&](const Surcharge& old) { return old.parts == surcharge.parts; });
        found.push_back(std::move(surcharge));
    }
    return found;
}

} // namespace muster
