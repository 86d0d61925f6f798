#include "scenarios/reader/schema/heading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace muster {

namespace {

void report_remarks(Heading& heading, const Node& document, Problems& problems) {
    constexpr std::size_t most_notes = 100;
    std::vector<const Remark*> skipped;
    for (const Remark& remark : document.remarks) {
        if (remark.kind == Remark::Kind::warning) problems.warn(remark.place, remark.text);
        if (remark.kind == Remark::Kind::refusal)
            problems.add(remark.place, remark.text, remark.problem);
        if (remark.kind == Remark::Kind::skipped) skipped.push_back(&remark);
    }
    std::ranges::stable_sort(skipped, {},
                             [](const Remark* note) { return note->place.sort_key(); });
    for (const Remark* note : std::span{skipped}.first(std::min(skipped.size(), most_notes)))
        heading.skipped.push_back(note->place.text() + ": " + note->text);
    if (skipped.size() > most_notes)
        heading.skipped.push_back(
            fmt::format("{} more rows were skipped", skipped.size() - most_notes));
}

} // namespace

void read_heading(Heading& heading, const Node& document, Fields& fields, std::string_view system) {
    fields.problems().keep_warnings_in(heading.warnings);
    report_remarks(heading, document, fields.problems());
    const Value stated = fields["system"];
    if (const auto word = stated.text(); word && fold(*word) != system) {
        if (const Names in_use{std::string(system)}; suggestion(*word, in_use).ends_with('?')) {
            throw InputError(stated.place(), unknown("system", *word, in_use),
                             Problem::Kind::unknown_name);
        }
        throw InputError(stated.place(),
                         fmt::format("this is for {}, but the catalogue in use is for {}. Rule "
                                     "systems cannot be mixed",
                                     in_quotes(*word), in_quotes(system)));
    }
    // There is no name to inherit, so `none` is a name like any other.
    const Value name = fields["name"];
    heading.name = name.text().value_or(name.is_cleared() ? name.node()->text : "unnamed");
    heading.description = fields["description"].text().value_or("");
    heading.source = fields["source"].text().value_or("");
    heading.place = document.place;
    heading.hash = hash_of(document);
    // The loader has dealt with these. Asking for them lets a misspelt key suggest them.
    for (const char* done : {"format", "extends"}) fields[done];
}

} // namespace muster
