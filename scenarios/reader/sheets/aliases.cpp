// What else people call the tables and the keys. A test holds docs/spreadsheets.md to this file.

#include "scenarios/reader/sheets/columns.hpp"

namespace muster {

const std::vector<TableInfo>& catalogue_tables() {
    static const Names settings{"Key", "Setting", "Rule", "Stat"};
    static const std::vector<TableInfo> tables{
        {"game", {}, settings, true},
        {"troops", {"Troop"}, {"Troop", "Unit", "Figure"}},
        {"races", {"Race"}, {"Race"}},
        {"experience", {"Experience levels"}, {"Experience", "Level", "Experience level"}},
        {"types", {"Type", "Troop types"}, {"Type", "Troop type"}},
        {"elite", {}, settings, true},
        {"weapons", {"Weapon"}, {"Weapon", "Firearm"}},
        {"mounts", {"Mount"}, {"Mount"}},
        {"reputations", {"Reputation"}, {"Reputation"}},
        {"regimental_gun", {}, settings, true},
        {"specials", {"Special rules"}, {"Special", "Special rule", "Rule"}},
        {"surcharges", {}, {"Parts", "Pair", "Surcharge"}},
        {"factions", {"Faction"}, {"Faction"}},
        {"limits", {}, {"Limit", "Troop", "Unit"}},
        {"terrain", {}, {"Terrain", "Kind"}},
        {"fitted_formula", {}, {"Term"}},
        {"rules", {}, settings, true}};
    return tables;
}

const std::map<std::string, Names>& column_aliases() {
    static const std::map<std::string, Names> aliases{
        {"count", {"Qty", "Quantity", "Nr", "Number", "Figures", "Models"}},
        {"title", {"Printed name"}},
        {"points", {"Pts", "Cost", "Price", "Points each", "Pts each", "Cost each", "Each"}},
        {"total", {"Total points", "Total pts", "Total cost", "Line total", "Subtotal"}},
        {"experience", {"Exp", "Experience level"}},
        {"type", {"Troop type", "Unit type"}},
        {"leader", {"(*)", "*", "Officer"}},
        {"options", {"Upgrades", "Equipment"}},
        {"specials", {"Special", "Special rules"}},
        {"text", {"Wording", "Description", "Effect"}},
        {"wounds", {"Wds"}},
        {"discipline", {"Disc"}},
        {"reload_steps", {"Reload"}},
        {"range", {"Rng"}},
        {"accuracy", {"Acc", "To hit"}},
        {"march.double", {"Double March", "Double"}},
        {"march.quick", {"Quick March", "Quick"}},
        {"march.slow", {"Slow March", "Slow"}},
        {"march.half_step", {"Half Step", "Half Step March"}},
        {"march_percent", {"March %"}},
        {"move_percent", {"Move %"}},
        {"move", {"M"}},
        {"impetus", {"I"}},
        {"musket_modifier", {"MM"}},
        {"min", {"Minimum"}},
        {"max", {"Maximum"}},
        {"min_share", {"Min %"}},
        {"max_share", {"Max %"}},
        {"min_points_share", {"Min points %"}},
        {"max_points_share", {"Max points %"}},
        {"allies_share", {"Allies %"}}};
    return aliases;
}

const Names& key_aliases(std::string_view table) {
    static const Names of_lists{"Unit", "Troops", "Figure", "Name"};
    static const Names none;
    if (const TableInfo* info = table_info(table)) return info->name_aliases;
    return table == list_table ? of_lists : none;
}

} // namespace muster
