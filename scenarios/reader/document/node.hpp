#pragma once

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

namespace muster {

/// The deepest that values nest, and the longest chain of `extends`.
constexpr int max_depth = 16;
constexpr std::size_t max_name_bytes = 200;
/// The most that one cell of names may hold, as in a spreadsheet.
constexpr std::size_t longest_cell = 32'767;
constexpr int file_format = 1;

/// What the reader of a sheet has to say, apart from the values.
struct Remark {
    enum class Kind : std::uint8_t {
        skipped, ///< a note that names what was not read
        warning,
        refusal, ///< reported with the document's other problems
        doubt,   ///< a refusal that depends on the rest of a list, or on a scenario's catalogue
        title,   ///< the text of a row above a list's header, which is yet to be judged
        inches,  ///< a workbook says, away from its lengths, that they are not in cm
    };

    Kind kind = Kind::skipped;
    Place place;
    std::string text;
    Problem::Kind problem = Problem::Kind::malformed_file; ///< of a refusal
    /// The table and the name of a row that was skipped for having only that name.
    Names bare_row;

    /// "skipped 'LINE', a heading"
    static Remark skipped(const Place& place, const std::string& what, const std::string& why) {
        return {Kind::skipped, place, "skipped " + in_quotes(what) + ", " + why};
    }
};

/// A value of an input, whatever form it came in, with the place where it was written.
struct Node {
    enum class Kind : std::uint8_t {
        table,
        list,
        text,
        number,
        boolean,
        cell, ///< from a spreadsheet or a setting: its reader decides what it is
    };

    /// What is left to settle of a sheet's row or cell, once the whole catalogue is known.
    enum class Role : std::uint8_t {
        value,
        title,          ///< a row above a list's header, or the first line of its text
        heading,        ///< a line whose signs make it one, as in `+ Infantry +`
        own_column,     ///< a cell under a heading that is the designer's own
        price_or_total, ///< a list's cell that may be the cost of one unit or of the whole line
    };

    Kind kind = Kind::table;
    Role role = Role::value;
    std::uint8_t depth = 0;   ///< how far a line of a text list is indented
    bool continental = false; ///< a cell of a file in which a point may group thousands
    bool inherited = false;   ///< it comes from the file that this one extends
    std::string key;          ///< as written; empty in a list
    std::string id;           ///< the key, folded
    std::string text;
    std::string uncleaned; ///< the text as written, if that differs, for a path or a cell of lines
    double number = 0;     ///< also a boolean's 0 or 1
    Place place;
    std::vector<Node> children;  ///< in the order written
    std::vector<Remark> remarks; ///< on a document, or on a list's line

    static Node table(const Place& place = {});
    static Node list(const Place& place = {});
    static Node of_text(std::string_view text, const Place& place = {});
    static Node of_cell(std::string_view text, const Place& place = {});
    static Node of_number(double number, const Place& place = {});
    static Node of_boolean(bool value, const Place& place = {});

    bool is_table() const { return kind == Kind::table; }
    bool is_list() const { return kind == Kind::list; }
    bool is_wording() const { return kind == Kind::text || kind == Kind::cell; }
    /// Written in a sheet or a text list, and not in TOML or a setting.
    bool is_from_sheet() const { return place.column > 0; }
    const std::string& exact_text() const { return uncleaned.empty() ? text : uncleaned; }
    /// The word `none`, which clears what would be inherited.
    bool is_none() const;

    const Node* find(std::string_view name) const;
    Node* find(std::string_view name);
    /// The same through tables within tables.
    const Node* find_path(const Names& names) const;
    /// Adds a child under a key that the table does not have yet.
    Node& add(std::string_view name, Node child);
    /// Adds or replaces a child.
    Node& put(std::string_view name, Node child);
    void erase(std::string_view name);
    /// Gives the child of that name another key, if there is such a child.
    void rename(std::string_view name, std::string_view new_name);
    Names keys() const;

    void warn(const Place& where, std::string slip);
    void refuse(const Place& where, std::string cause,
                Problem::Kind problem = Problem::Kind::malformed_file);
    void add_remarks(const std::vector<Remark>& more);
};

/// Gives the one place to a value and to all that it holds.
void place_all(Node& node, const Place& place);

/// Refuses a key or a name that is longer than any that a person would write.
void check_name_length(std::string_view name, const Place& place);

/// The position, from 1, that a key such as "2" names; otherwise 0.
std::size_t position_in(std::string_view key);

/// The names in a list, or in one text such as `pistol + sword`.
Names names_in(const Node& value);

/// Lays `patch` over `base`, key by key. A table of positions patches a list's items, where
/// one value or `pistol + sword` counts as a list.
void merge(Node& base, Node patch);

/// A hash of the values alone: the same for the same document in another file or folder.
std::uint64_t hash_of(const Node& node);

} // namespace muster
