#include "tools/app/options.hpp"

#include "sim/inputs/sources.hpp"
#include "sim/platform/platform.hpp"
#include "tools/app/outputs.hpp"

#include <cctype>

namespace muster::app {
namespace {

using Kind = ValueType::Kind;
using enum Option::Takes;
using enum Reach;

ValueType text(Subject subject = Subject::none) { return {Kind::text, subject}; }
ValueType names(Subject subject = Subject::none) { return {Kind::names, subject}; }
ValueType whole(double low, double high) { return {Kind::whole, {}, {low, high}}; }
ValueType choice(Names choices) { return {Kind::choice, {}, {}, std::move(choices)}; }

/// "wounded[=N] or disordered": the states of all systems that count in any attack, or only in a
/// melee.
std::string states_text(bool of_melees) {
    Names words;
    for (const StateTerm& state : all_states()) {
        if (state.melee_only == of_melees)
            words.push_back(state.name + (state.counted ? "[=N]" : ""));
    }
    return listed(words, "or");
}

/// An option that is part of the question.
Option asking(Option option, const std::string& example = "") {
    option.asks = true;
    option.example = example;
    return option;
}

Option excluding(const std::string& other, Option option) {
    option.excludes = other;
    return option;
}

Option hinting(const std::string& hint, Option option) {
    option.hint = hint;
    return option;
}

Option only_for(const std::string& attack, Option option) {
    option.only_for = attack;
    if (option.type.kind == Kind::states) option.example = "unharmed";
    return option;
}

std::vector<Option> input_options() {
    constexpr double largest_exact = 9'007'199'254'740'991; // that JSON readers keep whole
    return {
        {"catalogue", "NAME|FILE", text(Subject::catalogue),
         "The catalogue to use, over the lists' own", one, routes},
        hinting("Choose any, or none for the usual one",
                {"scenario", "NAME|FILE", names(Subject::scenario),
                 "The scenario. Studies take several, with commas or by repeating the flag",
                 repeats}),
        {"commander", "NAME[,NAME]", names(Subject::commander),
         "The commander of both sides, or of each: a shipped name or a file (default practised)"},
        asking({"set",
                "KEY=VALUE",
                {Kind::setting, Subject::key},
                "Change one value, such as races.orc.steady=5, rules.charge_bonus=2, "
                "scenario.turns=8 or first.units.2.count=9",
                repeats},
               "key=value"),
        hinting("For each match-up. Fewer are quicker, and less sure",
                excluding("precision", {"battles", "N", whole(1, 1e10),
                                        "Battles for each match-up, rounded up to an even number. "
                                        "For price, balance, tune and train, in all"})),
        {"practice", "N", whole(0, 1e10),
         "Battles in which both sides practise each match-up first, whatever their commanders. 0 "
         "is none"},
        {"precision",
         "PERCENT",
         {Kind::real, {}, {0.001, 50, true}},
         "Play until the dice leave a score's 95% interval reaching this far each way (default 1)"},
        {"seed", "N", whole(0, largest_exact), "The dice (default 1)"},
        {"threads", "N", whole(1, platform::most_threads),
         "Threads to play on (default: all). The result is the same at any number", one, routes},
        {"checkpoint", "FILE", text(),
         "Save finished battles here every second. The same command then resumes from them", one,
         terminal},
        {"mpi",
         "",
         {},
         "Share the battles among the ranks that mpirun or srun started",
         one,
         terminal},
        {"band",
         "LOW,HIGH",
         {Kind::band, {}, {0, 100, true}},
         "The scores that count as even, in percent (default 45,55)"},
        {"fail-if-unbalanced",
         "",
         {},
         "Exit with 3 if a verdict favours a side. Without --battles, a match-up stops once its "
         "verdict is certain",
         one,
         routes},
    };
}

std::vector<Option> study_options() {
    const ValueType limit{Kind::limit, {}, {0, 1000}};
    return {
        asking({"vary",
                "KEY=V1,V2,...",
                {Kind::axis, Subject::key},
                "Values to try for any key that --set takes, or for commander or scenario. 2..6 "
                "and 10..30:5 are ranges, and several keys make a grid",
                repeats},
               "key=2..6"),
        asking({"anchor", "TROOP", text(Subject::troop),
                "The troop that keeps its price (default: the typical troop does)"}),
        {"best-of", "N", whole(1, 1e6),
         "Price for a player who brings the best of about N random lists. 1 is a random list "
         "(default: 300)"},
        asking({"hold", "NAME...|inherited", names(),
                "The troops, parts or factions whose prices stay, and set the scale. inherited is "
                "all that the catalogue takes from the one it extends",
                several},
               "a name, or inherited"),
        asking(
            {"stats",
             "",
             {},
             "Say what one step of each stat is worth, and fit a points formula for new troops"}),
        asking({"firmness",
                "",
                {},
                "Fit again under other commanders and scenarios, or under those of --vary, and "
                "mark the prices that depend on them"}),
        {"against", "LIST...", text(Subject::list),
         "The field: the lists to score against, on average", several},
        asking(excluding("from", {"points", "N", whole(1, 1e6),
                                  "The points of a list, in the game that is priced. tune finds "
                                  "the strongest list within them"})),
        {"from", "LIST", text(Subject::list),
         "Find the smallest changes that bring this list into the band"},
        {"improve",
         "",
         {},
         "With --from, find the changes that make the list strongest, at no more points"},
        {"swaps", "N", whole(1, max_side_size),
         "With --improve, the most units that may change (default: 3)"},
        asking({"only", "TROOP...", names(Subject::troop),
                "The troops that may be added (default: the catalogue's)", several}),
        asking(
            {"max", "NAME=N[%]", limit,
             "At most so many units, or such a share of them, of a troop or with a part or a tag",
             repeats},
            "name=2, or name=25%"),
        asking({"min", "NAME=N[%]", limit, "The same, at least", repeats}, "name=2, or name=25%"),
        asking({"no-options",
                "",
                {},
                "Try the troops only as they are named, with no options and no choice of leader"}),
        asking({"faction", "NAME...|none", names(Subject::faction),
                "The factions that made-up lists may obey (default: all). With none they mix "
                "freely. export prints only these",
                several}),
        asking({"random-stats",
                "",
                {},
                "Train on random variations of the catalogue's stats, for a commander that suits "
                "any"}),
        asking({"tactics",
                "",
                {},
                "Learn a new library of tactics, which all the sets of weights share"}),
        asking({"sets", "1|4", choice({"1", std::to_string(set_count)}),
                "The sets of weights to train apart (default 4). One learns faster, but gives no "
                "commander range"}),
    };
}

std::vector<Option> attack_options() {
    const ValueType states{Kind::states, {}, {1, 40}};
    return {
        only_for("shot", {"firer", "TROOP|LIST", text(Subject::troop),
                          "Who fires. Several are typed as a list: '3 orc-line, 2 orc-rifles'"}),
        only_for("shot", {"target", "TROOP", text(Subject::troop), "At whom"}),
        only_for("shot",
                 {"range",
                  "CM[,CM...]",
                  {Kind::lengths, {}, {0, 1000}},
                  "How far, from base to base. Several, or 10..60:5, make a table and a curve"}),
        only_for("shot", {"weapon", "NAME", text(), "With what (default: the first that reaches)"}),
        only_for("shot", {"aimed", "", {}, "It is aimed"}),
        {"moved", "", {}, "The firer, or the attacker in a melee, has moved"},
        only_for("shot",
                 {"cover", "obscured|light|heavy", choice({"none", "obscured", "light", "heavy"}),
                  "What shelters the target"}),
        only_for("melee", {"attacker", "TROOP|LIST", text(Subject::troop),
                           "Who starts it. Several are typed as a list"}),
        only_for("melee", {"defender", "TROOP", text(Subject::troop), "Against whom"}),
        only_for("melee", {"charge", "", {}, "The attacker charges"}),
        {"turn", "N", whole(1, max_turns),
         "The turn, for rules that depend on it (default: the first that allows the attack)"},
        only_for("shot", {"firer-state", "STATE,...", states,
                          "What has happened to each firer: " + states_text(false)}),
        only_for("shot", {"target-state", "STATE,...", states, "The same for the target"}),
        only_for("melee", {"attacker-state", "STATE,...", states,
                           "The same for each attacker, who may also be " + states_text(true)}),
        only_for("melee", {"defender-state", "STATE,...", states, "The same for the defender"}),
    };
}

std::vector<Option> other_options() {
    return {
        {"write", "FILE", text(), "Save the answer as a .toml file that other commands read", one,
         terminal},
        {"battle", "N", whole(0, 1e15), "The battle's number, from 0 (default 0)"},
        {"system", "NAME", choice(system_names()),
         "The rule system, if no catalogue or list is named (default flintloque)", one, routes},
        {"workbook", "", {}, "Put the catalogue and the lists in one .xlsx file"},
        {"port", "N", whole(0, 65'535),
         "The port to listen on, for this machine only (default 0: a free one)"},
        {"no-open", "", {}, "Only print the address, and open no browser"},
        {"format", joined(format_names(), "|"), choice(format_names()),
         "The form of the result (default text). xlsx needs --output", one, terminal},
        {"output", "FILE", text(), "Write the result to a file, whose extension chooses the format",
         one, terminal},
        {"force", "", {}, "Replace a file even if a person wrote or changed it", one, terminal},
        {"quiet", "", {}, "Show no progress and no notes on standard error", one, routes},
        {"help", "", {}, "Show this help", one, terminal},
    };
}

} // namespace

std::string Option::help() const {
    if (only_for.empty()) return meaning;
    return "For a " + only_for + ": " + static_cast<char>(std::tolower(meaning[0])) +
           meaning.substr(1);
}

std::span<const Option> options() {
    static const std::vector<Option> all = [] {
        std::vector<Option> found;
        for (const auto group : {input_options, study_options, attack_options, other_options}) {
            for (Option& option : group()) found.push_back(std::move(option));
        }
        return found;
    }();
    return all;
}

const Option& option_named(const std::string& name) {
    const auto found = std::ranges::find(options(), name, &Option::name);
    if (found == options().end()) throw std::logic_error("no option is called " + name);
    return *found;
}

} // namespace muster::app
