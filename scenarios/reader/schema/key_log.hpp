#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace muster {

/// How a key's value is read. Of two readings of one key, the later in this order describes it.
enum class KeyForm : std::uint8_t {
    unread,
    text,    ///< the user's own words
    choice,  ///< one of some fixed words
    value,   ///< a number, yes or no, or a table of those
    name,    ///< of an entry of the catalogue
    series,  ///< a number for each range band
    several, ///< names, with + between them
};

/// One thing that a reader did with a key, whether or not the document has that key.
struct KeyUse {
    std::string name; ///< dotted
    KeyForm form = KeyForm::unread;
    bool length = false;
    std::string meaning;
    std::vector<std::string> options; ///< the words that it, or each of its items, may be
};

/// The readers are the one statement of the keys. Sheets learn their columns from this record.
using KeyLog = std::vector<KeyUse>;

} // namespace muster
