#include "tools/muster/commands.hpp"

#include <algorithm>
#include <stdexcept>

namespace muster::cli {

std::span<const Flag> flags() {
    using enum Flag::Takes;
    static const std::vector<Flag> all{
        {"catalogue", one, "NAME|FILE", "The catalogue to use, over the lists' own"},
        {"scenario", repeats, "NAME|FILE",
         "The scenario. Studies take several, with commas or by repeating the flag"},
        {"commander", one, "NAME[,NAME]",
         "The commander of both sides, or of each: a shipped name or a file (default practised)"},
        {"set", repeats, "KEY=VALUE",
         "Change one value, such as races.orc.steady=5, rules.charge_bonus=2, scenario.turns=8 or "
         "first.units.2.count=9"},
        {"battles", one, "N",
         "Battles for each match-up, rounded up to an even number. For price, balance, tune and "
         "train, in all"},
        {"practice", one, "N",
         "Battles in which both sides practise each match-up first, whatever their commanders. 0 "
         "is none"},
        {"precision", one, "PERCENT",
         "Play until the dice leave a score's 95% interval reaching this far each way (default 1)"},
        {"seed", one, "N", "The dice (default 1)"},
        {"threads", one, "N",
         "Threads to play on (default: all). The result is the same at any number"},
        {"checkpoint", one, "FILE",
         "Save finished battles here every second. The same command then resumes from them"},
        {"mpi", nothing, "", "Share the battles among the ranks that mpirun or srun started"},
        {"band", one, "LOW,HIGH", "The scores that count as even, in percent (default 45,55)"},
        {"fail-if-unbalanced", nothing, "",
         "Exit with 3 if a verdict favours a side. Without --battles, a match-up stops once its "
         "verdict is certain"},
        {"vary", repeats, "KEY=V1,V2,...",
         "Values to try for any key that --set takes, or for commander or scenario. 2..6 and "
         "10..30:5 are ranges, and several keys make a grid"},
        {"anchor", one, "TROOP", "The troop that keeps its price (default: the catalogue's first)"},
        {"hold", several, "NAME...|inherited",
         "The troops, parts or factions whose prices stay, and set the scale. inherited is all "
         "that the catalogue takes from the one it extends"},
        {"firmness", nothing, "",
         "Fit again under other commanders and scenarios, or under those of --vary, and mark the "
         "prices that depend on them"},
        {"against", several, "LIST...", "The field: the lists to score against, on average"},
        {"points", one, "N", "The most that a list may cost. tune then finds the strongest list"},
        {"from", one, "LIST", "Find the smallest changes that bring this list into the band"},
        {"only", several, "TROOP...", "The troops that may be added (default: the catalogue's)"},
        {"max", repeats, "NAME=N[%]",
         "At most so many units, or such a share of them, of a troop or with a part or a tag"},
        {"min", repeats, "NAME=N[%]", "The same, at least"},
        {"no-options", nothing, "",
         "Try the troops only as they are named, with no options and no choice of leader"},
        {"faction", several, "NAME...|none",
         "The factions that made-up lists may obey (default: all). With none they mix freely"},
        {"random-stats", nothing, "",
         "Train on random variations of the catalogue's stats, for a commander that suits any"},
        {"tactics", nothing, "",
         "Learn a new library of tactics, which all the sets of weights share"},
        {"sets", one, "1|4",
         "The sets of weights to train apart (default 4). One learns faster, but gives no "
         "commander "
         "range"},
        {"firer", one, "TROOP|LIST",
         "For a shot: who fires. Several are typed as a list: '3 orc-line, 2 orc-rifles'"},
        {"target", one, "TROOP", "For a shot: at whom"},
        {"range", one, "CM[,CM...]",
         "For a shot: how far, from base to base. Several, or 10..60:5, make a table and a curve"},
        {"weapon", one, "NAME", "For a shot: with what (default: the first that reaches)"},
        {"aimed", nothing, "", "For a shot: it is aimed"},
        {"moved", nothing, "", "The firer, or the attacker in a melee, has moved"},
        {"cover", one, "obscured|light|heavy", "For a shot: what shelters the target"},
        {"attacker", one, "TROOP|LIST", "For a melee: who starts it. Several are typed as a list"},
        {"defender", one, "TROOP", "For a melee: against whom"},
        {"charge", nothing, "", "For a melee: the attacker charges"},
        {"turn", one, "N",
         "The turn, for rules that depend on it (default: the first that allows the attack)"},
        {"firer-state", one, "STATE,...",
         "What has happened to each firer: wounded[=N], shaken[=N] or disordered"},
        {"target-state", one, "STATE,...", "The same for the target"},
        {"attacker-state", one, "STATE,...",
         "The same for each attacker, who may also be outnumbered[=N] or flanked"},
        {"defender-state", one, "STATE,...", "The same for the defender"},
        {"write", one, "FILE", "Save the answer as a .toml file that other commands read"},
        {"battle", one, "N", "The battle's number, from 0 (default 0)"},
        {"system", one, "NAME",
         "The rule system, if no catalogue or list is named (default flintloque)"},
        {"workbook", nothing, "", "Put the catalogue and the lists in one .xlsx file"},
        {"port", one, "N", "The port to listen on, for this machine only (default 0: a free one)"},
        {"no-open", nothing, "", "Only print the address, and open no browser"},
        {"format", one, "text|json|csv|html|xlsx",
         "The form of the result (default text). xlsx needs --output"},
        {"output", one, "FILE", "Write the result to a file, whose extension chooses the format"},
        {"force", nothing, "", "Replace a file even if a person wrote or changed it"},
        {"quiet", nothing, "", "Show no progress and no notes on standard error"},
        {"help", nothing, "", "Show this help"},
    };
    return all;
}

const Flag& flag_named(const std::string& name) {
    const auto found = std::ranges::find(flags(), name, &Flag::name);
    if (found == flags().end()) throw std::logic_error("no flag is called " + name);
    return *found;
}

Names choices_in(const std::string& shown) {
    const bool words = shown.find('|') != std::string::npos && shown == fold(shown);
    return words ? split(shown, '|') : Names{};
}

} // namespace muster::cli
