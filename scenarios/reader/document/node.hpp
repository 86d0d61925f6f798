#pragma once

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

namespace muster {

/// The deepest that values nest, and the longest chain of `extends`.
constexpr int max_depth = 16;
constexpr std::size_t max_name_bytes = 200;
constexpr int file_format = 1;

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

    Kind kind = Kind::table;
    bool continental = false; ///< a cell of a file in which a point may group thousands
    bool inherited = false;   ///< it comes from the file that this one extends
    std::string key;          ///< as written; empty in a list
    std::string id;           ///< the key, folded
    std::string text;
    std::string uncleaned; ///< the text as written, if that differs, since it may be a path
    double number = 0;     ///< also a boolean's 0 or 1
    Place place;
    std::vector<Node> children; ///< in the order written

    static Node table(const Place& place = {});
    static Node list(const Place& place = {});
    static Node of_text(std::string_view text, const Place& place = {});
    static Node of_cell(std::string_view text, const Place& place = {});
    static Node of_number(double number, const Place& place = {});
    static Node of_boolean(bool value, const Place& place = {});

    bool is_table() const { return kind == Kind::table; }
    bool is_list() const { return kind == Kind::list; }
    bool is_wording() const { return kind == Kind::text || kind == Kind::cell; }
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
    Names keys() const;
};

/// Refuses a key or a name that is longer than any that a person would write.
void check_name_length(std::string_view name, const Place& place);

/// The position, from 1, that a key such as "2" names; otherwise 0.
std::size_t position_in(std::string_view key);

/// Lays `patch` over `base`, key by key. A table of positions patches a list's items, where
/// one value or `pistol + sword` counts as a list.
void merge(Node& base, Node patch);

/// A hash of the values alone: the same for the same document in another file or folder.
std::uint64_t hash_of(const Node& node);

} // namespace muster
