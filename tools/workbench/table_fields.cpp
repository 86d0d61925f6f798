#include "tools/workbench/table_fields.hpp"

#include "reports/files/input_sheets.hpp"
#include "sim/inputs/sources.hpp"

#include <set>

namespace muster::workbench {
namespace {

/// In place of a table's key, the tags that any row has.
constexpr const char* any_tag = "tags";

/// The tables whose names the key may hold.
Names tables_named_by(const std::string& table, const std::string& key) {
    static const Names parts{"races",  "experience",  "types",          "elite",   "weapons",
                             "mounts", "reputations", "regimental_gun", "specials"};
    static const std::map<std::string, Names> named{{"race", {"races"}},
                                                    {"experience", {"experience"}},
                                                    {"type", {"types"}},
                                                    {"weapon", {"weapons"}},
                                                    {"weapons", {"weapons"}},
                                                    {"mount", {"mounts"}},
                                                    {"reputation", {"reputations"}},
                                                    {"specials", {"specials"}},
                                                    {"includes", {"specials"}},
                                                    {"give", {"specials"}},
                                                    {"immune", {"specials", any_tag}},
                                                    {"with", {"weapons", any_tag}},
                                                    {"against_weapon", {"weapons", any_tag}},
                                                    {"troops", {"troops"}},
                                                    {"allies", {"factions"}},
                                                    {"faction", {"factions"}}};
    if (key == "options" || (table == "surcharges" && key == "name")) return parts;
    if (key == "against" || (table == "limits" && key == "name")) {
        Names labels{"troops", any_tag};
        labels.insert(labels.end(), parts.begin(), parts.end());
        return labels;
    }
    return named.contains(key) ? named.at(key) : Names{};
}

Names tags_in(const Node& document) {
    std::set<std::string> tags;
    for (const Node& table : document.children) {
        for (const Node& entry : table.children) {
            const Node* own = entry.find(any_tag);
            if (own == nullptr || own->is_none()) continue;
            for (const std::string& tag : names_in(*own)) tags.insert(tag);
        }
    }
    return {tags.begin(), tags.end()};
}

Names names_of_rows(const Node& document, const std::string& table) {
    if (table == any_tag) return tags_in(document);
    const Node* entries = document.find(table);
    if (entries == nullptr || !entries->is_table()) return {};
    if (is_settings_table(table)) return {replaced(table, "_", "-")};
    Names names;
    for (const Node& entry : entries->children) {
        if (entry.is_table()) names.push_back(entry.key);
    }
    return names;
}

Record choice(const std::string& name, const std::string& group = "") {
    return {{"name", name},
            {"title", in_title_case(name)},
            {"group", group.empty() ? Data{} : Data{in_title_case(group)}}};
}

/// Each weapon in place of each other, as far as a menu can hold them.
void add_swaps(DataList& choices, const Node& document) {
    constexpr std::size_t most_weapons = 24;
    Names weapons = names_of_rows(document, "weapons");
    weapons.resize(std::min(weapons.size(), most_weapons));
    for (const std::string& dropped : weapons) {
        for (const std::string& taken : weapons) {
            if (taken != dropped)
                choices.emplace_back(choice(joined({taken, dropped}, " for "), "swaps"));
        }
    }
}

DataList choices_for(const std::string& table, const ColumnInfo& column, const Node& document) {
    DataList choices =
        transformed(column.options, [](const std::string& word) -> Data { return choice(word); });
    if (!choices.empty()) return choices;
    const Names others = tables_named_by(table, column.key);
    for (const std::string& other : others) {
        for (const std::string& name : names_of_rows(document, other))
            choices.emplace_back(choice(name, others.size() > 1 ? other : ""));
    }
    if (column.key == "options") add_swaps(choices, document);
    return choices;
}

/// The part of a special's form that has the key. Other forms are in one part.
std::string group_of(const std::string& table, const std::string& key) {
    if (table != "specials" || is_among(key, {"title", "points"})) return "";
    if (is_among(key, {"text", "tags", "group"})) return "Its labels, and your own wording";
    if (is_among(key, {"when", "unless", "against", "with", "against_weapon", "within", "turns",
                       "uses", "aura", "affects"}))
        return "When it applies, and to whom";
    if (is_among(key, {"on", "roll", "to", "strike", "test", "shake", "rally", "revive", "give",
                       "lasts"}))
        return "What sets it off, and what then happens";
    return key.starts_with("rules.") ? "Rules that it changes for its unit" : "What it does";
}

Record field_data(const std::string& table, const ColumnInfo& column, const std::string& key,
                  const Node& document) {
    const bool has_menu = !column.options.empty() || !tables_named_by(table, column.key).empty();
    return {{"key", key},
            {"heading", key.starts_with("rules.") ? in_title_case(key.substr(key.find('.') + 1))
                                                  : column_for(key, table).heading},
            {"note", column.note},
            {"words", column.is_words()},
            {"several", column.form == KeyForm::several},
            {"group", group_of(table, key)},
            {"choices", has_menu ? Data{choices_for(table, column, document)} : Data{}}};
}

/// A series has a field for each place that is in use, and one more.
Names keys_of(const ColumnInfo& column, const std::vector<ColumnInfo>& all, const Names& used) {
    const auto is_within = [&](const std::string& key) {
        return key.starts_with(column.key + ".");
    };
    if (is_among(column.key, {"name", "value", "faction", "notes", "optional", "rules"}) ||
        std::ranges::any_of(all, is_within, &ColumnInfo::key))
        return {};
    if (column.form != KeyForm::series) return {column.key};
    Names keys(std::ranges::count_if(used, is_within) + 1);
    for (int place = 1; std::string & key : keys) key = column.key + "." + std::to_string(place++);
    return keys;
}

void add_rule_fields(DataList& fields, const Node& document, const Catalogue& standard) {
    for (std::size_t at = 0; const KeyInfo& rule : standard.rules) {
        if (standard.specials.terms().rules[at++].effect == of_whole_game) continue;
        const ColumnInfo column{.key = "rules." + rule.key,
                                .form = KeyForm::value,
                                .note = rule.description(),
                                .options = rule.options};
        fields.emplace_back(field_data("specials", column, column.key, document));
    }
}

DataList naming_of(const std::string& table, const Node& document) {
    const auto menu = [&](const char* label, const char* key) -> Data {
        return Record{{"label", label}, {"choices", choices_for(table, {key}, document)}};
    };
    if (is_settings_table(table)) return {};
    if (table == "limits") return {menu("Faction", "faction"), menu("What is limited", "name")};
    if (table == "surcharges") return {menu("One part", "name"), menu("The other part", "name")};
    return {Data{Record{{"label", "Name"}}}};
}

} // namespace

const ColumnsByTable& tables_of_system(const std::string& system) {
    static const auto all = [] {
        std::map<std::string, ColumnsByTable> found;
        for (const std::string& name : system_names()) found[name] = columns_of_system(name);
        return found;
    }();
    return all.at(system);
}

bool refers_to(const std::string& table, const std::string& key, const std::string& other) {
    return is_among(other, tables_named_by(table, key));
}

DataList labels_data(const Node& document) { return choices_for("limits", {"name"}, document); }

Record form_of(const std::string& table, const Names& used, const Node& document,
               const Catalogue& standard) {
    DataList fields;
    if (!is_among(table, {"game", "rules"})) {
        const std::vector<ColumnInfo>& columns = tables_of_system(standard.system).at(table);
        for (const ColumnInfo& column : columns) {
            for (const std::string& key : keys_of(column, columns, used))
                fields.emplace_back(field_data(table, column, key, document));
        }
    }
    if (table == "specials") add_rule_fields(fields, document, standard);
    return {{"fields", fields}, {"naming", naming_of(table, document)}};
}

} // namespace muster::workbench
