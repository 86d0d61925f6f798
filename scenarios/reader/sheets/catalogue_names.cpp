#include "scenarios/reader/sheets/catalogue_names.hpp"

#include "scenarios/reader/schema/swap.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <span>

namespace muster {
namespace {

/// The keys of a troop that name its parts.
Names parts_named_by(const Node& troop) {
    Names parts{"average", "regular"};
    for (const Node& value : troop.children) {
        if (is_among(value.id, {"experience", "type"}))
            std::erase(parts, value.id == "type" ? "regular" : "average");
        if (value.id == "elite" && (value.number != 0 || fold(value.text) == "yes"))
            parts.push_back(value.id);
        if (!is_among(value.id,
                      {"race", "experience", "type", "weapons", "weapon", "mount", "specials"}))
            continue;
        for (const std::string& name : names_in(value)) parts.push_back(fold(name));
    }
    return parts;
}

} // namespace

Names split_names(std::string_view text) {
    return pieces_between(replaced(replaced(text, " and ", ","), " And ", ","), "+,;&\n");
}

CatalogueNames::CatalogueNames(const Node& catalogue)
    : has_races_(catalogue.find("races") != nullptr) {
    for (const Node& table : catalogue.children) {
        const TableInfo* info = table_named(table.id);
        for (const Node& faction :
             table.id == "factions" ? std::span{table.children} : std::span<const Node>{}) {
            factions_[faction.id] = faction.key;
            if (const Node* title = faction.find("title"))
                factions_.emplace(fold(title->text), faction.key);
        }
        if (info == nullptr || is_among(table.id, {"rules", "terrain", "factions", "surcharges"}))
            continue;
        if (info->settings) add_entry(table, table.id);
        for (const Node& entry : table.children) {
            if (!info->settings && !entry.is_none()) add_entry(entry, table.id);
        }
    }
}

void CatalogueNames::add_entry(const Node& entry, const std::string& table) {
    constexpr std::size_t room_for_a_plural = 8;
    Entry named{entry.key, table};
    if (named.is_troop()) {
        named.parts = parts_named_by(entry);
        troop_ids_.push_back(entry.id);
    }
    (named.is_troop() ? troops_ : parts_).push_back(entry.key);
    entries_[table + "." + entry.id] = {table + "." + entry.key, table, named.parts};
    const auto [place, is_new] = entries_.emplace(entry.id, named);
    if (!is_new && named.is_troop()) place->second = named;
    place->second.is_also_part = !is_new && place->second.is_troop();
    longest_ = std::max(longest_, table.size() + entry.key.size() + room_for_a_plural);
    if (const Node* title = entry.find("title")) {
        const auto [found, is_first] = titles_.emplace(fold(title->text), entry.key);
        if (!is_first) found->second.clear();
        longest_ = std::max(longest_, title->text.size() + room_for_a_plural);
    }
    if (const Node* tags = entry.find("tags")) {
        for (const std::string& tag : names_in(*tags)) tags_.insert(fold(tag));
    }
}

bool CatalogueNames::has(const std::string& name) const {
    const std::string id = fold(name);
    if (entries_.contains(id) || tags_.contains(id)) return true;
    const Entry* swap = find_swap(id);
    return swap != nullptr && fold(swap->key) == id;
}

CatalogueNames::Match CatalogueNames::find(std::string_view text) const {
    const std::string id = fold(text);
    const Match match = find_entry(id);
    return match.entry != nullptr ? match : Match{find_swap(id)};
}

const CatalogueNames::Entry* CatalogueNames::find_swap(const std::string& id) const {
    const auto part_called = [&](const std::string& name) {
        const Entry* entry = find_entry(name).entry;
        return entry != nullptr && (!entry->is_troop() || entry->is_also_part) ? entry : nullptr;
    };
    for (const auto& [first, second] : sides_of_swap(id)) {
        const Entry* taken = part_called(first);
        const Entry* dropped = part_called(second);
        if (taken == nullptr || dropped == nullptr) continue;
        const std::string key = taken->key + "-for-" + dropped->key;
        return &swaps_.try_emplace(key, Entry{key, "swaps"}).first->second;
    }
    return nullptr;
}

CatalogueNames::Match CatalogueNames::find_entry(const std::string& name) const {
    const auto called = [&](const std::string& id) -> const Entry* {
        auto found = entries_.find(id);
        if (const auto titled = titles_.find(id);
            found == entries_.end() && titled != titles_.end())
            found = entries_.find(fold(titled->second));
        return found == entries_.end() ? nullptr : &found->second;
    };
    if (const Entry* entry = called(name)) return {entry};
    for (const std::string& singular : singulars_of(name)) {
        if (const Entry* entry = called(singular)) return {entry, true};
    }
    return {};
}

bool CatalogueNames::is_troop(const std::string& name) const {
    const auto found = entries_.find(fold(name));
    return found != entries_.end() && found->second.is_troop();
}

Names CatalogueNames::parts_of(const std::string& troop) const {
    const auto found = entries_.find(fold(troop));
    return found == entries_.end() ? Names{} : found->second.parts;
}

bool CatalogueNames::names_unit(const std::string& text) const {
    const Names words = split(text.substr(0, longest_cell), '+');
    return is_troop(words[0]) || std::ranges::any_of(words, [&](const std::string& word) {
               return entries_.contains("races." + fold(word)) ||
                      (fold(word).starts_with("races.") && has(word));
           });
}

bool CatalogueNames::has_misspelt_troop(const std::string& text) const {
    constexpr std::size_t most_words = 8; // a longer text is a sentence
    const Names words = words_of(text);
    if (words.size() > most_words) return false;
    Names runs;
    for (auto first = words.begin(); first != words.end(); ++first) {
        for (auto last = first; last != words.end(); ++last) {
            std::string run = joined({first, last + 1}, "_");
            if (find(run).entry == nullptr) runs.push_back(std::move(run));
        }
    }
    const std::string id = fold(text);
    return std::ranges::any_of(troop_ids_, [&](const std::string& troop) {
        // A slip seldom changes both ends, and that is quick to see in a large catalogue.
        const auto is_slip = [&](const std::string& run) {
            return (run.front() == troop.front() || run.back() == troop.back()) &&
                   is_misspelling(run, troop);
        };
        // One that is named in full is no slip, whatever short word follows it.
        return !troop.empty() && std::ranges::any_of(runs, is_slip) &&
               id.find(troop) == std::string::npos;
    });
}

std::string CatalogueNames::faction_key_for(const std::string& name) const {
    const auto found = factions_.find(fold(name));
    return found == factions_.end() ? name : found->second;
}

std::string CatalogueNames::key_for(const std::string& name) const {
    if (name.size() > 1000 || has(name)) return name;
    const auto titled = titles_.find(fold(name));
    if (titled != titles_.end() && !titled->second.empty()) return titled->second;
    if (const Entry* swap = find_swap(fold(name))) return swap->key;
    const std::string unmarked{without_footnote_marks(name)};
    return unmarked != name && has(key_for(unmarked)) ? key_for(unmarked) : name;
}

void CatalogueNames::respell(Node& cell, bool may_hold_several) const {
    for (Node& item : cell.children) respell(item, false);
    if (cell.kind != Node::Kind::cell || !cell.is_from_sheet() || cell.text.size() > longest_cell)
        return;
    constexpr std::size_t most_names = 500; // more than any key takes
    Names names;
    for (const std::string& written : split_exactly(cell.exact_text(), '+')) {
        const std::string name = clean(written);
        const Names several =
            may_hold_several && !has(key_for(name)) ? split_names(written) : Names{};
        if (names.size() + several.size() > most_names) return;
        for (const std::string& each : several.empty() ? Names{name} : several)
            names.push_back(key_for(each));
    }
    if (names != split(cell.text, '+')) cell.text = joined(names, " + ");
    cell.uncleaned.clear();
}

void CatalogueNames::respell_factions(Node& cell) const {
    for (Node& item : cell.children) respell_factions(item);
    if (cell.kind != Node::Kind::cell || !cell.is_from_sheet() || cell.text.size() > longest_cell)
        return;
    // A faction's name may hold a comma, or the word "and".
    const auto unless_faction = [&](const std::string& text, Names pieces) {
        return is_faction(text) || pieces.empty() ? Names{clean(text)} : std::move(pieces);
    };
    Names names;
    for (const std::string& written : split_exactly(cell.exact_text(), '+')) {
        for (const std::string& piece : unless_faction(written, pieces_between(written, ",;\n"))) {
            for (const std::string& each : unless_faction(piece, split_names(piece)))
                names.push_back(faction_key_for(each));
        }
    }
    cell.text = joined(names, " + ");
    cell.uncleaned.clear();
}

void CatalogueNames::respell_row(Node& row, std::string_view table) const {
    const char* own = has_races_ ? "weapons" : "weapon";
    const Node* other = row.find(has_races_ ? "weapon" : "weapons");
    if ((table == list_table || table == "troops") && other != nullptr && other->is_from_sheet() &&
        row.find(own) == nullptr)
        row.rename(std::string(other->key), own);
    for (Node& cell : row.children) {
        const ColumnInfo* column = column_info(cell.id, table);
        if (table == "factions" && cell.id == "allies") {
            respell_factions(cell);
            continue;
        }
        // A profile's type is one of the book's.
        if (column != nullptr && column->names_entries() && (cell.id != "type" || has_races_))
            respell(cell, column->form == KeyForm::several && cell.id != "troop");
    }
}

} // namespace muster
