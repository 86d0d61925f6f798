// The one table of aliases. A test holds docs/spreadsheets.md to it.

#include "scenarios/reader/layout/columns.hpp"

namespace muster {
namespace {

using Form = ColumnInfo::Form;
using Columns = std::vector<ColumnInfo>;

Columns naming_columns() {
    return {
        {"faction", Form::names, {}, "The faction that this limit belongs to."},
        {"name", Form::text, {}, "The troop, part or tag that is limited.", "limits"},
        {"name", Form::text, {}, "The two parts, joined by +.", "surcharges"},
        {"value", Form::value, {}, "Leave it blank for the default."},
        {"count",
         Form::value,
         {"Qty", "Quantity", "Nr", "Number", "Figures", "Models"},
         "How many of them the list has.",
         list_table},
        {"troop",
         Form::names,
         {},
         "A troop of the catalogue. Parts may be added with +.",
         list_table},
        {"name", Form::text, {}, "Your own name for this line.", list_table},
        {"name", Form::text, {}, "The name that lists and other sheets use."},
        {"title", Form::text, {"Printed name"}, "Its name in print."},
        {"points",
         Form::value,
         {"Pts", "Cost", "Price", "Points each", "Pts each", "Each"},
         "What one costs. For a troop that is made of parts, leave it blank for their sum."},
        {"total",
         Form::value,
         {"Total points", "Total pts", "Total cost", "Line total", "Subtotal"},
         "What the whole line costs. It is only checked.",
         list_table},
        {"race", Form::names, {}, "One of the races."},
        {"experience",
         Form::names,
         {"Exp", "Experience level"},
         "One of the experience levels. The default is average."},
        {"type",
         Form::names,
         {"Troop type", "Unit type"},
         "Its troop type, which chooses the rules that it follows."},
        {"elite", Form::value, {}, "Yes if it is Elite."},
        {"weapons", Form::names, {}, "Up to four weapons, with + or a comma between them."},
        {"weapon", Form::names, {}, "What it fires with."},
        {"mount", Form::names, {}, "One of the mounts, for a type that rides."},
        {"leader", Form::value, {"(*)", "*", "Officer"}, "Yes for the one who leads.", list_table},
        {"general", Form::value, {}, "Yes for the unit that the general is with.", list_table},
        {"reputation", Form::names, {}, "The leader's reputation.", list_table},
        {"regimental_gun", Form::value, {}, "Yes if it has a regimental gun.", list_table},
        {"reserve", Form::value, {}, "Yes if it is the first to be held back.", list_table},
        {"troops",
         Form::names,
         {},
         "The faction's troops, with + or a comma between them.",
         "factions"},
        {"options",
         Form::names,
         {"Upgrades", "Equipment"},
         "Parts that are added to the troop, unless it has them already.",
         list_table},
        {"options",
         Form::names,
         {},
         "The parts that a list may add to those troops. The default is any reputation."},
        {"min", Form::value, {"Minimum"}, "The fewest such units in a list."},
        {"max", Form::value, {"Maximum"}, "The most such units in a list."},
        {"min_share", Form::value, {"Min %"}, "The least share of a list's units, in percent."},
        {"max_share", Form::value, {"Max %"}, "The greatest share of a list's units, in percent."},
    };
}

Columns stat_columns() {
    return {
        {"steady", Form::value, {}, "Added to Steady Checks."},
        {"wounds", Form::value, {"Wds"}, "The wounds that it can take."},
        {"melee", Form::value, {}, "Added to melee rolls."},
        {"reload_steps", Form::value, {"Reload"}, "The steps that reloading takes."},
        {"range", Form::series, {"Rng"}, "Where this range band ends, in cm."},
        {"accuracy",
         Form::series,
         {"Acc", "To hit"},
         "The chance to hit in this band, in percent.",
         "weapons"},
        {"accuracy",
         Form::value,
         {"Acc", "To hit"},
         "Added to the chance to hit, in percentage points."},
        {"impact", Form::series, {}, "The Impact of a hit in this band.", "weapons"},
        {"impact", Form::value, {}, "Added to the Impact of its hits."},
        {"dice", Form::series, {}, "The dice that are added to VBU in this band."},
        {"shots", Form::value, {}, "The shots that it fires at once, at one target."},
        {"crew", Form::value, {}, "The figures that serve it, which makes it a gun."},
        {"blast",
         Form::value,
         {},
         "The radius of its burst, in cm. Without a crew, it is a grenade."},
        {"discipline", Form::value, {"Disc"}, "Added to rolls that test Discipline."},
        {"march.double", Form::value, {"Double March", "Double"}, "A Double March, in cm."},
        {"march.quick", Form::value, {"Quick March", "Quick"}, "A Quick March, in cm."},
        {"march.slow", Form::value, {"Slow March", "Slow"}, "A Slow March, in cm."},
        {"march.half_step", Form::value, {"Half Step", "Half Step March"}, "A Half Step, in cm."},
        {"march", Form::value, {}, "The four marches, fastest first, as 24/18/12/6."},
        {"march_percent", Form::value, {"March %"}, "Added to every march, in percent."},
        {"move", Form::value, {"M"}, "Its move, in U. A special adds to it."},
        {"vbu", Form::value, {}, "Its strength. A tercio has this for each of its two bases."},
        {"impetus", Form::value, {"I"}, "The dice that it adds when it charges."},
        {"vd", Form::value, {}, "What its rout counts toward the army's break point."},
        {"depth", Form::value, {}, "The depth of its base, in U. The default is 4."},
        {"muskets_per_pike",
         Form::value,
         {},
         "A number such as 2 or 0.5, which gives the Musket Modifier."},
        {"musket_modifier",
         Form::value,
         {"MM"},
         "Dice added to its fire, in place of muskets per pike."},
        {"initiative", Form::value, {}, "Added to the initiative roll."},
        {"initiative_group",
         Form::text,
         {},
         "Parts of one group count together toward a majority, for initiative."},
        {"leader_range", Form::value, {}, "It must keep within this many cm of its leader."},
        {"rides", Form::value, {}, "Yes if it may have a mount."},
        {"charges", Form::value, {}, "Yes if it may charge when mounted."},
        {"aimed_fire", Form::value, {}, "No if it may not use Aimed Fire."},
        {"interrupt_fire", Form::value, {}, "Yes if it may use Interrupt Fire."},
        {"fades_after_turn",
         Form::value,
         {},
         "Its melee and initiative modifiers and its Interrupt Fire end after this turn."},
        {"shaken_by_losses_within",
         Form::value,
         {},
         "It is shaken by any loss within this many cm."},
        {"can_be_elite", Form::value, {}, "No if it may not be Elite."},
        {"base", Form::value, {}, "The width of its base, in cm."},
        {"mounted", Form::value, {}, "Yes if it counts as mounted, with no mount to shoot."},
        {"movement",
         Form::names,
         {},
         "How it slows or stops a move, such as clear, difficult or blocking."},
        {"cover", Form::names, {}, "The cover that it gives, such as none or light."},
        {"sight", Form::names, {}, "Open, area or blocking."},
        {"high", Form::value, {}, "Yes for a hill."},
    };
}

Columns special_columns() {
    return {
        {"morale", Form::value, {}, "Added to Morale Checks."},
        {"accuracy_against",
         Form::value,
         {},
         "Added to the chance of shots at it, in percentage points."},
        {"fire_dice", Form::value, {}, "Dice added to its fire."},
        {"melee_dice", Form::value, {}, "Dice added in melee."},
        {"fire_dice_against", Form::value, {}, "Dice added to fire at it."},
        {"cohesion", Form::value, {}, "Added to the critical number of its cohesion tests."},
        {"reroll", Form::names, {}, "The rolls that it may make again, once, if they fail."},
        {"heal", Form::value, {}, "The wounds or losses that it restores at the end of a turn."},
        {"rules", Form::value, {}, "The value that this rule has for the unit alone.", "specials"},
        {"when", Form::names, {}, "It applies while all of these conditions hold."},
        {"unless", Form::names, {}, "It does not apply while any of these conditions holds."},
        {"against", Form::names, {}, "It applies only against these troops, parts or tags."},
        {"within", Form::value, {}, "It applies only at this range or less, in cm."},
        {"turns", Form::names, {}, "The first and the last turn in which it applies, as 1 + 3."},
        {"uses", Form::value, {}, "It applies only so many times in a battle."},
        {"aura", Form::value, {}, "It applies to units within this many cm."},
        {"affects",
         Form::names,
         {},
         "Whom its aura reaches: friends, which is the default, or enemies."},
        {"includes", Form::names, {}, "Other specials that come with it, free."},
        {"text",
         Form::text,
         {"Wording", "Description", "Effect"},
         "Its wording in print. If this is blank, Muster words it.",
         "specials"},
        {"specials",
         Form::names,
         {"Special", "Special rules"},
         "Its special rules, with + or a comma between them."},
        {"tags",
         Form::text,
         {},
         "Your own labels, for limits and specials to refer to, with + between them."},
        {"optional", Form::value, {}, "Yes if it is left out when one of its parts is removed."},
        {"notes", Form::text, {}, "Your own remarks. Muster does not read them."},
    };
}

} // namespace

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
        {"rules", {}, settings, true}};
    return tables;
}

const std::vector<ColumnInfo>& known_columns() {
    static const Columns all = [] {
        Columns columns = naming_columns();
        for (const Columns& more : {stat_columns(), special_columns()})
            columns.insert(columns.end(), more.begin(), more.end());
        return columns;
    }();
    return all;
}

const Names& key_aliases(std::string_view table) {
    static const Names of_lists{"Unit", "Troops", "Figure", "Name"};
    static const Names none;
    if (const TableInfo* info = table_info(table)) return info->name_aliases;
    return table == list_table ? of_lists : none;
}

} // namespace muster
