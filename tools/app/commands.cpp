#include "tools/app/commands.hpp"

#include "reports/results/listing.hpp"
#include "tools/app/questions.hpp"

#include <fmt/core.h>

namespace muster::app {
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
    const Operand first{"A", "First list", Subject::list};
    const Operand second{"B", "Second list", Subject::list};
    const Operand lists{"LIST", "Lists", Subject::list, true};
    const std::pair one_scenario{"scenario", "Choose one, or none for the usual one"};
    const std::pair battles_in_all{"battles", "In all. Fewer are quicker, and less sure"};
    return {
        {.name = "duel",
         .operands = {first, second},
         .fewest_operands = 2,
         .question = "Who wins, how often, at what cost, and why?",
         .options = study + Names{"fail-if-unbalanced"} + output,
         .usual = {"scenario", "precision"},
         .examples =
             {{"two shipped lists", "muster duel orc-redcoats elf-voltigeurs"},
              {"lists typed in place",
               "muster duel '8 orc-line, 2 orc-rifles' '11 elf-line' --scenario dense-ground"},
              {"a change tried out",
               "muster duel orc-redcoats dwarf-column --set races.orc.steady=5 --precision 2"}},
         .check = ask_duel},
        {.name = "replay",
         .operands = {first, second},
         .fewest_operands = 2,
         .question = "What happened in that battle, roll by roll?",
         .options = inputs + Names{"battle", "battles", "practice", "seed", "threads"} + output,
         .usual = {"battle"},
         .hints = {one_scenario,
                   {"battles",
                    "As the duel had, so that the commanders practise as they did for it"}},
         .examples = {{"battle 17 of the same duel",
                       "muster replay orc-redcoats elf-voltigeurs --battle 17"},
                      {"its events, for a program",
                       "muster replay orc-redcoats elf-voltigeurs --battle 17 --format json"}},
         .check = ask_replay},
        {.name = "matrix",
         .operands = {lists},
         .fewest_operands = 2,
         .question =
             "All against all: who is too strong, what beats what, and what does a change move?",
         .options = study + Names{"vary", "fail-if-unbalanced"} + output,
         .usual = {"scenario", "vary"},
         .examples =
             {{"three lists, in two scenarios", "muster matrix orc-redcoats elf-voltigeurs "
                                                "dwarf-column --scenario encounter,open-field"},
              {"the match-ups that a ruling moves",
               "muster matrix orc-redcoats elf-cavalry dwarf-column --vary rules.charge_bonus=1"}},
         .check = ask_matrix},
        {.name = "compare",
         .operands = {{"TROOP", "Troops (none for all)", Subject::troop, true}},
         .question =
             "Which troop is better for its points, and how many of one equal ten of another?",
         .options = sampled + playing + Names{"faction", "system"} + output,
         .examples = {{"two troops", "muster compare orc-line elf-line"},
                      {"what experience buys",
                       "muster compare orc-line orc-line+raw orc-line+veteran"}},
         .check = ask_compare},
        {.name = "price",
         .question = "What should every part and every troop cost?",
         .options = inputs +
                    Names{"points", "best-of", "anchor", "hold", "faction", "stats", "firmness",
                          "vary", "write", "battles", "band", "system"} +
                    playing + output,
         .usual = {"stats", "firmness"},
         .hints = {battles_in_all},
         .examples = {{"fair prices, saved as a catalogue", "muster price --write fair.toml"},
                      {"what each stat is worth, and a formula for new troops",
                       "muster price --stats"},
                      {"which of them depend on how the game is played",
                       "muster price --firmness"}},
         .check = ask_price},
        {.name = "balance",
         .question = "What will players bring at fair prices, and what can prices not mend?",
         .options =
             inputs +
             Names{"points", "best-of", "hold", "faction", "write", "battles", "band", "system"} +
             practising + output,
         .usual = {"points", "hold"},
         .hints = {battles_in_all},
         .examples = {{"balanced prices, saved as a catalogue",
                       "muster balance --points 400 --write balanced.toml"},
                      {"a supplement, without touching the game that it extends",
                       "muster balance --catalogue examples/supplement.toml --hold inherited"}},
         .check = ask_balance},
        {.name = "sweep",
         .operands = {first, second},
         .fewest_operands = 2,
         .question = "What does changing this stat or rule do?",
         .options = Names{"vary"} + study + output,
         .required = {"vary"},
         .usual = {"vary", "scenario"},
         .examples =
             {{"a stat, over a range",
               "muster sweep orc-redcoats elf-voltigeurs --vary races.orc.steady=2..6"},
              {"a list's line and the commanders, as a grid",
               "muster sweep orc-redcoats dwarf-column --vary commander=bold,cautious --vary "
               "first.units.2.count=5..9"},
              {"the points that make a scenario even",
               "muster sweep orc-redcoats dwarf-column --scenario held-position --set "
               "scenario.swap_seats=false --vary first.points=300..600:50"}},
         .check = ask_sweep},
        {.name = "tune",
         .question =
             "What is the best legal list for these points, or the smallest change that evens this "
             "one?",
         .options = Names{"against", "points", "from", "improve", "swaps", "faction", "only", "max",
                          "min", "no-options", "write"} +
                    inputs + Names{"battles", "band"} + practising + output,
         .required = {"against"},
         .usual = {"against", "points", "from", "improve", "faction", "max", "min"},
         .hints = {battles_in_all},
         .examples =
             {{"the best answer to two lists",
               "muster tune --against orc-redcoats dwarf-column --points 400 --max rifle=4"},
              {"the best two swaps for a list",
               "muster tune --from elf-voltigeurs --against orc-redcoats --improve --swaps 2"},
              {"the best that one faction allows", "muster tune --against orc-redcoats --points "
                                                   "400 --faction elves --min elf-line=50%"},
              {"an even game, saved",
               "muster tune --from orc-redcoats --against elf-cavalry --write even.toml"}},
         .check = ask_tune,
         .writes = FileKind::list},
        {.name = "train",
         .operands = {first, second},
         .question = "How well can this list, or this whole catalogue, be played?",
         .options =
             inputs +
             Names{"faction", "random-stats", "sets", "tactics", "write", "battles", "system"} +
             practising + output,
         .hints = {battles_in_all},
         .examples = {{"is the first list weak, or badly led?",
                       "muster train orc-greenjackets elf-cavalry"},
                      {"a commander for a whole game, saved",
                       "muster train --catalogue valon --write trained.toml"}},
         .check = ask_train,
         .writes = FileKind::commander},
        {.name = "diff",
         .operands = {{"OLD", "Catalogue before", Subject::catalogue},
                      {"NEW", "Catalogue after", Subject::catalogue},
                      lists},
         .fewest_operands = 2,
         .question = "What did this revision of the catalogue do?",
         .options =
             Names{"scenario", "commander", "set", "battles", "precision"} + practising + output,
         .examples =
             {{"a revision, tried on two lists",
               "muster diff examples/catalogue.toml examples/variant.toml examples/orcs.toml "
               "examples/elves.csv"},
              {"new prices, tried on the shipped lists", "muster diff valon balanced.toml"}},
         .check = ask_diff},
        {.name = "playtests",
         .operands = {{"FILE", "Sheet of games", Subject::games}},
         .fewest_operands = 1,
         .question = "Do real games agree with Muster?",
         .options = inputs + Names{"battles", "precision"} + practising + output,
         .examples = {{"a club's results, a row for each game",
                       "muster playtests examples/playtests.csv"}},
         .check = ask_playtests},
        {.name = "odds",
         .operands = {{.name = "shot|melee", .label = "Attack", .choices = {"shot", "melee"}}},
         .fewest_operands = 1,
         .question = "What are the exact odds of one attack?",
         .options = Names{"firer", "target", "range", "weapon", "aimed", "moved", "cover",
                          "attacker", "defender", "charge", "turn", "firer-state", "target-state",
                          "attacker-state", "defender-state", "catalogue", "system", "set"} +
                    output,
         .required = {"firer", "target", "range", "attacker", "defender"},
         .usual = {"firer", "target", "range", "cover", "attacker", "defender", "charge",
                   "defender-state"},
         .examples =
             {{"a shot",
               "muster odds shot --firer orc-rifles --target elf-line --range 35 --cover light"},
              {"a charge", "muster odds melee --attacker elf-hussars --defender orc-line --charge"},
              {"three muskets, at every range",
               "muster odds shot --firer '3 orc-line' --target elf-line --range 10..60:10"},
              {"two against one who is hurt", "muster odds melee --attacker '2 goblin-bandits' "
                                              "--defender orc-line --defender-state wounded=2"}},
         .check = ask_odds},
        {.name = "check",
         .operands = {{.name = "FILE", .several = true}},
         .fewest_operands = 1,
         .question = "Is this list, catalogue or scenario valid, and what does the list cost?",
         .options = Names{"catalogue", "scenario", "set"} + output,
         .examples = {{"a list's cost, line by line", "muster check orc-redcoats"},
                      {"a catalogue's final profiles, and a scenario",
                       "muster check valon held-position"}},
         .check = ask_check,
         .reach = Reach::routes},
        {.name = "roster",
         .operands = {lists},
         .fewest_operands = 1,
         .question = "Give me a sheet to take to the table, or to paste into a message.",
         .options = Names{"catalogue", "scenario", "set"} + output,
         .hints = {one_scenario},
         .examples = {{"a page to print", "muster roster orc-redcoats --output roster.html"},
                      {"text that reads back as the list", "muster roster swedish"}},
         .check = ask_roster},
        {.name = "export",
         .operands = {{"CATALOGUE", "Catalogue", Subject::catalogue}},
         .question = "Give me this catalogue as a workbook to edit, or as a price list to print.",
         .options = Names{"catalogue", "scenario", "faction", "system", "set"} + output,
         .hints = {{"scenario",
                    "Choose any to put in the workbook, or none for the catalogue's own"}},
         .examples = {{"the shipped catalogue, as a workbook", "muster export --output valon.xlsx"},
                      {"the same, with a sheet for each of two scenarios",
                       "muster export --scenario encounter,break-out --output game.xlsx"},
                      {"a price list for a rulebook",
                       "muster export pike-and-shot --output prices.html"},
                      {"the same for one faction", "muster export --faction orcs"}},
         .check = ask_export},
        {.name = "list",
         .operands = {{.name = "TOPIC|NAME", .subject = Subject::topic}},
         .question = "What is shipped? Topics: " + joined(report::list_topics(), ", ") + ".",
         .options = Names{"catalogue", "system", "commander"} + output,
         .examples = {{"everything that is shipped", "muster list"},
                      {"every rule number and ruling", "muster list rules"},
                      {"a shipped file, to copy and edit", "muster list bold"}},
         .check = ask_list,
         .reach = Reach::routes},
        {.name = "init",
         .operands = {{"DIR"}},
         .fewest_operands = 1,
         .question = "Give me a small project to edit.",
         .options = {"system", "workbook", "force", "quiet", "help"},
         .examples = {{"a catalogue, its tables, two lists and a scenario", "muster init my-game"},
                      {"the same, with the catalogue and the lists in one workbook",
                       "muster init my-book --workbook"}},
         .check = ask_init,
         .reach = Reach::terminal},
        {.name = "report",
         .operands = {lists},
         .question = "The whole balance report, as one file.",
         .options = study + Names{"best-of", "hold", "faction", "write", "system"} + output,
         .examples = {{"the shipped lists", "muster report --output balance.html"},
                      {"a quick summary of three lists",
                       "muster report orc-redcoats elf-voltigeurs dwarf-column --battles 1000"}},
         .check = ask_report},
        {.name = "serve",
         .operands = {{"DIR"}},
         .question = "All of it, in a browser.",
         .options = {"port", "no-open", "threads", "quiet", "help"},
         .examples = {{"a workbench for the game in a folder", "muster serve my-game"},
                      {"the shipped games, and a way to start your own", "muster serve"}},
         .reach = Reach::terminal},
        {.name = "bench",
         .question = "How fast is this build, and does it still play the same battles?",
         .options = Names{"battles", "threads"} + output,
         .examples = {{"the signature and the rates", "muster bench"}},
         .check = ask_bench,
         .reach = Reach::routes},
    };
}

} // namespace

std::string Command::usage() const {
    Names words = transformed(operands, &Operand::shown);
    if (fewest_operands < words.size()) {
        words[fewest_operands].insert(0, "[");
        words.back() += "]";
    }
    return joined(words, " ");
}

std::size_t Command::most_operands() const {
    return !operands.empty() && operands.back().several ? max_lists : operands.size();
}

std::string Command::unknown_flag(const std::string& written) const {
    const std::string word = written.substr(0, written.find('='));
    const Names own = transformed(options, [](const std::string& option) { return "--" + option; });
    const auto has_it = [&](const Command& other) {
        return word.size() > 2 && other.takes(word.substr(2));
    };
    if (std::ranges::none_of(commands(), has_it)) return unknown("flag", word, own);
    return fmt::format("{} does not apply to {}. {}", word, name, suggestion(word, own));
}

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

} // namespace muster::app
