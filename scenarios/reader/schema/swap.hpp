#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <unordered_map>

namespace muster {

/// Something that a unit may take or give up in a swap.
struct Gear {
    std::string item;        ///< its key, such as `weapons.rifle`
    std::string title;       ///< its name in print
    std::optional<int> part; ///< its place in `Catalogue::parts`, if it has a price

    std::string name() const { return item.substr(item.find('.') + 1); }
    std::string table() const { return item.substr(0, item.find('.')); }
};

/// One thing in place of another that a troop has.
struct Swap {
    Gear taken;
    Gear dropped;
    std::string name; ///< as it is typed: `rifle-for-musket`

    bool operator==(const Swap& other) const { return name == other.name; }
};

/// Each way to read a folded name as `TAKEN_for_DROPPED`.
std::vector<std::pair<std::string, std::string>> sides_of_swap(const std::string& id);

inline bool looks_like_swap(const std::string& word) { return !sides_of_swap(fold(word)).empty(); }

/// All that a catalogue's swaps may name.
class SwapTable {
public:
    void add(Gear gear);

    /// The swap that words such as "rifle for musket" name.
    std::optional<Swap> find(const std::string& words) const;
    /// Why they name none, if they have the form of one.
    std::optional<std::string> fault_of(const std::string& words) const;
    /// The swap of a value that has that form. Notes a problem if there is no such one.
    std::optional<Swap> named_by(const Value& word) const;

private:
    /// Null unless just one has this folded name or key.
    const Gear* gear_named(const std::string& id) const;
    std::string word_for(const Gear& gear) const;

    std::vector<Gear> gear_;
    std::unordered_multimap<std::string, std::size_t> places_; ///< by folded name, and by key
};

/// Whether a troop with these items still has what the swap gives up, after the earlier swaps.
/// What one swap takes, another may not give up.
bool has_to_give_up(const Names& items, const std::vector<Swap>& earlier, const Swap& swap);

/// The message for a swap that a line cannot make. `troop` is empty if the line names none.
std::string swap_refusal(const std::string& troop, const Swap& swap);

} // namespace muster
