#include "scenarios/reader/schema/heading.hpp"

#include <fmt/core.h>

namespace muster {

void read_heading(Heading& heading, const Node& document, Fields& fields, std::string_view system) {
    fields.problems().keep_warnings_in(heading.warnings);
    const Value stated = fields["system"];
    if (const auto name = stated.text(); name && fold(*name) != system) {
        if (const Names in_use{std::string(system)}; suggestion(*name, in_use).ends_with('?')) {
            throw InputError(stated.place(), unknown("system", *name, in_use),
                             Problem::Kind::unknown_name);
        }
        throw InputError(stated.place(),
                         fmt::format("this is for {}, but the catalogue in use is for {}. Rule "
                                     "systems cannot be mixed",
                                     in_quotes(*name), in_quotes(system)));
    }
    heading.name = fields["name"].text().value_or("unnamed");
    heading.description = fields["description"].text().value_or("");
    heading.source = fields["source"].text().value_or("");
    heading.place = document.place;
    heading.hash = hash_of(document);
    // The loader has dealt with these. Asking for them lets a misspelt key suggest them.
    for (const char* done : {"format", "extends"}) fields[done];
}

} // namespace muster
