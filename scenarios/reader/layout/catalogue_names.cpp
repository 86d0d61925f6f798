#include "scenarios/reader/layout/catalogue_names.hpp"

#include "scenarios/reader/layout/columns.hpp"

#include <algorithm>
#include <span>

namespace muster {
namespace {

/// The names between commas, semicolons, `&` and `and`.
Names split_prose(std::string text) {
    for (const std::string_view separator : {";", "&", " and ", " And "}) {
        for (std::size_t at = 0; (at = text.find(separator, at)) != std::string::npos;)
            text.replace(at, separator.size(), ",");
    }
    Names names = split(text, ',');
    std::erase(names, "");
    return names;
}

} // namespace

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
        if (info->settings) add_entry(table, "");
        for (const Node& entry : table.children) {
            if (!info->settings && !entry.is_none()) add_entry(entry, table.id);
        }
    }
}

void CatalogueNames::add_entry(const Node& entry, const std::string& table) {
    all_.insert({entry.id, table + "." + entry.id});
    if (table == "troops") troops_.insert({entry.id, table + "." + entry.id});
    if (table == "races") races_.insert({entry.id, table + "." + entry.id});
    if (const Node* title = entry.find("title")) {
        const auto [found, is_new] = titles_.emplace(fold(title->text), entry.key);
        if (!is_new) found->second.clear();
    }
    if (const Node* tags = entry.find("tags")) {
        for (const std::string& tag : names_in(*tags)) all_.insert(fold(tag));
    }
}

bool CatalogueNames::has(const std::string& name) const { return all_.contains(fold(name)); }

bool CatalogueNames::names_unit(const std::string& text) const {
    const Names words = split(text.substr(0, longest_cell), '+');
    return is_troop(words[0]) || std::ranges::any_of(words, [&](const std::string& word) {
               return races_.contains(fold(word));
           });
}

bool CatalogueNames::is_misspelt_troop(const std::string& name) const {
    const std::string id = fold(name);
    return std::ranges::any_of(troops_,
                               [&](const std::string& troop) { return is_misspelling(id, troop); });
}

bool CatalogueNames::mentions_troop(const std::string& text) const {
    constexpr std::size_t longest = 1000;
    std::string plain = text.substr(0, longest);
    std::ranges::replace_if(
        plain,
        [](char sign) {
            return std::string_view{",;:()[]*+/"}.find(sign) != std::string_view::npos;
        },
        ' ');
    const std::string words = "_" + fold(plain) + "_";
    return std::ranges::any_of(troops_, [&](const std::string& troop) {
        return words.find("_" + troop + "_") != std::string::npos;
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
    const std::string unmarked{without_footnote_marks(name)};
    return unmarked != name && has(key_for(unmarked)) ? key_for(unmarked) : name;
}

void CatalogueNames::respell(Node& cell, bool may_hold_several) const {
    for (Node& item : cell.children) respell(item, false);
    if (cell.kind != Node::Kind::cell || !cell.is_from_sheet() || cell.text.size() > longest_cell)
        return;
    constexpr std::size_t most_names = 500; // more than any key takes
    const Names written = split(cell.text, '+');
    Names names;
    for (const std::string& name : written) {
        const Names several = may_hold_several && !has(key_for(name)) ? split_prose(name) : Names{};
        if (names.size() + several.size() > most_names) return;
        for (const std::string& each : several.empty() ? Names{name} : several)
            names.push_back(key_for(each));
    }
    if (names != written) cell.text = joined(names, " + ");
}

void CatalogueNames::respell_row(Node& row, std::string_view table) const {
    static const Names of_parts{"troop", "race", "experience", "mount", "weapon", "reputation"};
    static const Names of_several{"weapons",  "specials", "troops", "options", "against",
                                  "includes", "when",     "unless", "reroll",  "turns"};
    const char* own = has_races_ ? "weapons" : "weapon";
    const Node* other = row.find(has_races_ ? "weapon" : "weapons");
    if ((table == list_table || table == "troops") && other != nullptr && other->is_from_sheet() &&
        row.find(own) == nullptr)
        row.rename(std::string(other->key), own);
    for (Node& cell : row.children) {
        if (is_among(cell.id, of_several) || is_among(cell.id, of_parts))
            respell(cell, is_among(cell.id, of_several));
    }
}

} // namespace muster
