#pragma once

#include "scenarios/reader/sheets/catalogue_names.hpp"

namespace muster {

/// A word of a list's line, or a few words that belong together.
struct ListTerm {
    enum class Kind : std::uint8_t {
        word,      ///< one that Muster does not know
        quoted,    ///< the user's own words
        troop,     ///< of the catalogue
        part,      ///< any other entry
        flag,      ///< leader, general or reserve
        number,    ///< with nothing to say what it is
        count,     ///< `8x`, `x8` or `8 models`
        cost,      ///< `248 pts`
        limit,     ///< the 400 of `344/400`
        each,      ///< `each` or `per model`
        plus,      ///< `+`
        separator, ///< a comma, a colon, a bracket and the like
        star,      ///< the `(*)` that marks the general
        mark,      ///< a footnote's
    };

    Kind kind = Kind::word;
    std::string text;  ///< as written
    std::string value; ///< a number's digits, an entry's key, or a flag's
    CatalogueNames::Match match;
    bool bracketed = false;

    bool is_numeric() const { return kind == Kind::number || kind == Kind::count; }
    bool is_race() const { return kind == Kind::part && match.entry->table == "races"; }
};

/// Every word of the text is in one term, but for such as "with" and "the". The longest name that
/// the catalogue has is taken first, so a name may hold digits, commas or brackets.
std::vector<ListTerm> read_terms(const std::string& text, const CatalogueNames& names);

} // namespace muster
