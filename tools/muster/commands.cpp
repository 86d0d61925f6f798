#include "tools/muster/commands.hpp"

#include "reports/results/listing.hpp"
#include "tools/muster/requests.hpp"

namespace muster::cli {
namespace {

constexpr std::size_t max_lists = 256;

Names operator+(Names first, const Names& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Command> table() {
    const Names inputs{"catalogue", "scenario", "commander", "set"};
    const Names output{"format", "output", "force", "quiet", "help"};
    const Names playing{"seed", "threads", "checkpoint", "mpi"};
    const Names practising = Names{"practice"} + playing;
    const Names sampled = inputs + Names{"battles", "precision", "band"};
    const Names study = sampled + practising;
    return {
        {"duel",
         "A B",
         2,
         2,
         "Who wins, how often, at what cost, and why?",
         study + Names{"fail-if-unbalanced"} + output,
         {{"two shipped lists", "muster duel orc-redcoats elf-voltigeurs"},
          {"lists typed in place",
           "muster duel '8 orc-line, 2 orc-rifles' '11 elf-line' --scenario dense-ground"},
          {"a change tried out",
           "muster duel orc-redcoats dwarf-column --set races.orc.steady=5 --precision 2"}},
         duel_request},
        {"replay",
         "A B",
         2,
         2,
         "What happened in that battle, roll by roll?",
         inputs + Names{"battle", "battles", "practice", "seed", "threads"} + output,
         {{"battle 17 of the same duel", "muster replay orc-redcoats elf-voltigeurs --battle 17"},
          {"its events, for a program",
           "muster replay orc-redcoats elf-voltigeurs --battle 17 --format json"}},
         replay_request},
        {"matrix",
         "LIST...",
         2,
         max_lists,
         "All against all: who is too strong, what beats what, and what does a change move?",
         study + Names{"vary", "fail-if-unbalanced"} + output,
         {{"three lists, in two scenarios", "muster matrix orc-redcoats elf-voltigeurs "
                                            "dwarf-column --scenario encounter,open-field"},
          {"the match-ups that a ruling moves",
           "muster matrix orc-redcoats elf-cavalry dwarf-column --vary rules.charge_bonus=1"}},
         matrix_request},
        {"compare",
         "[TROOP...]",
         0,
         max_lists,
         "Which troop is better for its points, and how many of one equal ten of another?",
         sampled + playing + Names{"faction", "system"} + output,
         {{"two troops", "muster compare orc-line elf-line"},
          {"what experience buys", "muster compare orc-line orc-line+raw orc-line+veteran"}},
         compare_request},
        {"price",
         "",
         0,
         0,
         "What should every part and every troop cost?",
         inputs +
             Names{"anchor", "hold", "faction", "firmness", "vary", "write", "battles", "band",
                   "system"} +
             playing + output,
         {{"fair prices, saved as a catalogue", "muster price --write fair.toml"},
          {"which of them depend on how the game is played", "muster price --firmness"}},
         price_request},
        {"balance",
         "",
         0,
         0,
         "What prices survive players who try to break them?",
         inputs + Names{"points", "hold", "faction", "write", "battles", "band", "system"} +
             practising + output,
         {{"balanced prices, saved as a catalogue",
           "muster balance --points 400 --write balanced.toml"},
          {"a supplement, without touching the game that it extends",
           "muster balance --catalogue examples/supplement.toml --hold inherited"}},
         balance_request},
        {"sweep",
         "A B",
         2,
         2,
         "What does changing this stat or rule do?",
         Names{"vary"} + study + output,
         {{"a stat, over a range",
           "muster sweep orc-redcoats elf-voltigeurs --vary races.orc.steady=2..6"},
          {"a list's line and the commanders, as a grid",
           "muster sweep orc-redcoats dwarf-column --vary commander=bold,cautious --vary "
           "first.units.2.count=5..9"},
          {"the points that make a scenario even",
           "muster sweep orc-redcoats dwarf-column --scenario held-position --set "
           "scenario.swap_seats=false --vary first.points=300..600:50"}},
         sweep_request},
        {"tune",
         "",
         0,
         0,
         "What is the best legal list for these points, or the smallest change that evens this "
         "one?",
         Names{"against", "points", "from", "faction", "only", "max", "min", "no-options",
               "write"} +
             inputs + Names{"battles", "band"} + practising + output,
         {{"the best answer to two lists",
           "muster tune --against orc-redcoats dwarf-column --points 400 --max rifle=4"},
          {"the best that one faction allows",
           "muster tune --against orc-redcoats --points 400 --faction elves --min elf-line=50%"},
          {"an even game, saved",
           "muster tune --from orc-redcoats --against elf-cavalry --write even.toml"}},
         tune_request},
        {"train",
         "[A B]",
         0,
         2,
         "How well can this list, or this whole catalogue, be played?",
         inputs +
             Names{"faction", "random-stats", "sets", "tactics", "write", "battles", "system"} +
             practising + output,
         {{"is the first list weak, or badly led?", "muster train orc-greenjackets elf-cavalry"},
          {"a commander for a whole game, saved",
           "muster train --catalogue valon --write trained.toml"}},
         train_request},
        {"diff",
         "OLD NEW [LIST...]",
         2,
         max_lists,
         "What did this revision of the catalogue do?",
         Names{"scenario", "commander", "set", "battles", "precision"} + practising + output,
         {{"a revision, tried on two lists",
           "muster diff examples/catalogue.toml examples/variant.toml examples/orcs.toml "
           "examples/elves.csv"},
          {"new prices, tried on the shipped lists", "muster diff valon balanced.toml"}},
         diff_request},
        {"playtests",
         "FILE",
         1,
         1,
         "Do real games agree with Muster?",
         inputs + Names{"battles", "precision"} + practising + output,
         {{"a club's results, a row for each game", "muster playtests examples/playtests.csv"}},
         playtests_request},
        {"odds",
         "shot|melee",
         1,
         1,
         "What are the exact odds of one attack?",
         Names{"firer", "target", "range", "weapon", "aimed", "moved", "cover", "attacker",
               "defender", "charge", "turn", "firer-state", "target-state", "attacker-state",
               "defender-state", "catalogue", "system", "set"} +
             output,
         {{"a shot",
           "muster odds shot --firer orc-rifles --target elf-line --range 35 --cover light"},
          {"a charge", "muster odds melee --attacker elf-hussars --defender orc-line --charge"},
          {"three muskets, at every range",
           "muster odds shot --firer '3 orc-line' --target elf-line --range 10..60:10"},
          {"two against one who is hurt", "muster odds melee --attacker '2 goblin-bandits' "
                                          "--defender orc-line --defender-state wounded=2,shaken"}},
         odds_request},
        {"check",
         "FILE...",
         1,
         max_lists,
         "Is this list, catalogue or scenario valid, and what does the list cost?",
         Names{"catalogue", "scenario", "set"} + output,
         {{"a list's cost, line by line", "muster check orc-redcoats"},
          {"a catalogue's final profiles, and a scenario", "muster check valon held-position"}},
         check_request},
        {"roster",
         "LIST...",
         1,
         max_lists,
         "Give me a sheet to take to the table, or to paste into a message.",
         Names{"catalogue", "scenario", "set"} + output,
         {{"a page to print", "muster roster orc-redcoats --output roster.html"},
          {"text that reads back as the list", "muster roster swedish"}},
         roster_request},
        {"export",
         "[CATALOGUE]",
         0,
         1,
         "Give me this catalogue as a workbook to edit, or as a price list to print.",
         Names{"catalogue", "system", "set"} + output,
         {{"the shipped catalogue, as a workbook", "muster export --output valon.xlsx"},
          {"a price list for a rulebook", "muster export pike-and-shot --output prices.html"}},
         export_request},
        {"list",
         "[TOPIC|NAME]",
         0,
         1,
         "What is shipped? Topics: " + joined(report::list_topics(), ", ") + ".",
         Names{"catalogue", "system", "commander"} + output,
         {{"everything that is shipped", "muster list"},
          {"every rule number and ruling", "muster list rules"},
          {"a shipped file, to copy and edit", "muster list bold"}},
         list_request},
        {"init",
         "DIR",
         1,
         1,
         "Give me a small project to edit.",
         {"system", "workbook", "force", "quiet", "help"},
         {{"a catalogue, its tables, two lists and a scenario", "muster init my-game"},
          {"the same, with the catalogue and the lists in one workbook",
           "muster init my-book --workbook"}},
         init_request},
        {"report",
         "[LIST...]",
         0,
         max_lists,
         "The whole balance report, as one file.",
         study + Names{"hold", "faction", "system"} + output,
         {{"the shipped lists", "muster report --output balance.html"},
          {"a quick summary of three lists",
           "muster report orc-redcoats elf-voltigeurs dwarf-column --battles 1000"}},
         report_request},
        {"serve",
         "[DIR]",
         0,
         1,
         "All of it, in a browser.",
         {"port", "no-open", "threads", "quiet", "help"},
         {{"a workbench for the game in a folder", "muster serve my-game"},
          {"the shipped games, and a way to start your own", "muster serve"}},
         nullptr},
        {"bench",
         "",
         0,
         0,
         "How fast is this build, and does it still play the same battles?",
         Names{"battles", "threads"} + output,
         {{"the signature and the rates", "muster bench"}},
         bench_request},
    };
}

} // namespace

std::span<const Command> commands() {
    static const std::vector<Command> all = table();
    return all;
}

const Command& command_named(const std::string& name) {
    Names names;
    for (const Command& command : commands()) {
        if (command.name == name) return command;
        names.push_back(command.name);
    }
    if (name.starts_with('-'))
        throw InputError("the command comes first, as in 'muster duel A B'. See 'muster --help'");
    throw InputError(unknown("command", name, names));
}

} // namespace muster::cli
