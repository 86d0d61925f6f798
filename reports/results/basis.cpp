#include "reports/results/basis.hpp"

#include "reports/numbers.hpp"
#include "sim/inputs/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace muster::report {
namespace {

constexpr int result_format = 1;

/// The rulings that are choices, and any number that differs from its default.
std::vector<KeyInfo> rules_of_note(const Catalogue& catalogue) {
    std::vector<KeyInfo> rules = catalogue.rules;
    std::erase_if(rules,
                  [](const KeyInfo& key) { return !key.choice && key.value == key.standard; });
    return rules;
}

Record inputs_data(const Inputs& inputs) {
    DataList sources;
    for (const Heading* heading : inputs.headings()) {
        if (heading->source.empty()) continue;
        sources.emplace_back(Record{{"name", heading->name}, {"source", heading->source}});
    }
    Record rules;
    for (const KeyInfo& key : rules_of_note(*inputs.catalogue))
        rules.emplace_back(key.key, key.value);
    return {{"system", inputs.sources.system->name()},
            {"catalogue", inputs.catalogue->name},
            {"lists", names_of(inputs.armies)},
            {"scenarios", names_of(inputs.scenarios)},
            {"commanders", names_of(inputs.commanders)},
            {"settings", texts_of(inputs.sources.names.settings)},
            {"hash", fmt::format("{:016x}", inputs.hash())},
            {"sources", sources},
            {"rules", rules}};
}

std::string practice_fact(const Basis& basis) {
    std::string text = "Practice took " + grouped(basis.practice_battles) + " more battles";
    if (basis.most_practice < basis.practice_battles)
        text += ", and up to " + grouped(basis.most_practice) + " for one match-up";
    if (basis.battles <= 1) return text + ".";
    return text +
           ". The interval of a practised score covers the dice, the differences between four "
           "practices, and what those may have missed. Other intervals cover the dice alone.";
}

/// What a commander range is, and what it leaves out.
std::string range_meaning(const Basis& basis) {
    return fmt::format("A commander range runs from the lowest to the highest result under four "
                       "commanders who learned the game{} separately, with the dice taken out. It "
                       "cannot show a habit that all four share.",
                       basis.practice_battles > 0 ? ", and practised," : "");
}

} // namespace

std::string points_text(const Army& army) { return army.is_priced() ? grouped(army.points) : "-"; }
std::string points_text(const Line& line) {
    return line.unit.is_priced() ? grouped(line.points) : "-";
}

std::string version() { return MUSTER_VERSION; }

Page begin_page(const std::string& command, std::string title, const Basis& basis) {
    Record run{{"version", version()},
               {"seed", static_cast<std::int64_t>(basis.seed)},
               {"battles", basis.battles},
               {"practice", basis.most_practice},
               {"practice_battles", basis.practice_battles},
               {"complete", basis.complete}};
    if (basis.inputs) run = run + inputs_data(*basis.inputs);
    Page page{
        std::move(title), {}, {{"format", result_format}, {"command", command}, {"run", run}}};
    if (!basis.complete) {
        page.warn(
            basis.battles == 0 && basis.practice_battles > 0
                ? "incomplete. The run was interrupted while the commanders practised, so nothing "
                  "was measured."
                : fmt::format("incomplete. The run was interrupted after {} battles, and this is "
                              "what they show.",
                              grouped(basis.battles)));
    }
    return page;
}

Page begin_study(const std::string& command, const std::string& subject, const Basis& basis) {
    return begin_page(command,
                      fmt::format("{}, in {}: {} battles", subject, scenarios_text(*basis.inputs),
                                  grouped(basis.battles)),
                      basis);
}

void add_basis(Page& page, const Basis& basis) {
    const Inputs& inputs = *basis.inputs;
    Bullets facts;
    std::vector<std::pair<std::string, Names>> sources; // each with the inputs that give it
    for (const Heading* heading : inputs.headings()) {
        std::string source = heading->source;
        if (source.empty() && heading != inputs.catalogue.get()) continue;
        if (source.empty()) source = "the catalogue does not say where its values are from";
        if (sources.empty() || sources.back().first != source)
            sources.emplace_back(source, Names{});
        sources.back().second.push_back(heading->name);
    }
    for (const auto& [source, names] : sources)
        facts.items.push_back(listed(names) + ": " + source);
    Names rulings;
    Names changed;
    for (const KeyInfo& key : rules_of_note(*inputs.catalogue)) {
        (key.ruling ? rulings : changed).push_back(key.key + "=" + key.value);
    }
    if (!rulings.empty()) facts.items.push_back("House rulings in force: " + joined(rulings, ", "));
    if (!changed.empty()) facts.items.push_back("Rule numbers changed: " + joined(changed, ", "));
    if (const auto& settings = inputs.sources.names.settings; !settings.empty())
        facts.items.push_back("Set: " + text_of(settings));
    std::string run = fmt::format("Muster {}, {}", version(), inputs.vocabulary().title);
    if (basis.battles > 0) {
        run += fmt::format(", {}, seed {}", commanders_text(inputs), basis.seed);
    }
    if (basis.battles > 1)
        run += fmt::format(", {} battles. Brackets hold 95% intervals", grouped(basis.battles));
    facts.items.push_back(run + ".");
    if (const std::string& terms = inputs.vocabulary().abbreviations; !terms.empty())
        facts.items.push_back(terms);
    if (basis.practice_battles > 0) facts.items.push_back(practice_fact(basis));
    if (basis.has_commander_ranges) facts.items.push_back(range_meaning(basis));
    if (basis.stopped_at_verdicts) {
        facts.items.emplace_back(
            "A match-up was stopped as soon as its verdict was certain, so its "
            "score may be less precise than usual.");
    }
    page.section("Basis");
    page.add(std::move(facts));
}

std::string commanders_text(const Inputs& inputs) {
    const Names names = names_of(inputs.commanders);
    return names[0] == names[1] ? names[0] + " commanders" : names[0] + " against " + names[1];
}

std::string scenarios_text(const Inputs& inputs) { return listed(names_of(inputs.scenarios)); }

std::string some_of(Names names, std::size_t most, std::string_view last_word) {
    if (const std::size_t count = names.size(); count > most + 1) {
        names.resize(most);
        names.push_back(fmt::format("{} more", count - most));
    }
    return listed(names, last_word);
}

std::string shell_word(const std::string& word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view{"+,-./:=@_%"}.find(static_cast<char>(letter)) !=
                   std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return word;
    const std::string quoted = replaced(word, "'", "'\\''");
    return "'" + escaped(quoted, "'$'", "''") + "'";
}

Names distinct(Names names) {
    std::map<std::string, int> uses;
    for (const std::string& name : names) ++uses[name];
    std::map<std::string, int> seen;
    for (std::string& name : names) {
        if (uses[name] > 1) name += fmt::format(" ({})", ++seen[name]);
    }
    return names;
}

std::string verdict_key(Verdict verdict) {
    return word(verdict, {"balanced", "favours-first", "favours-second", "undecided"});
}

std::string advice_key(Advice advice) { return word(advice, {"change", "keep", "undecided"}); }

std::string firmness_key(Firmness firmness) {
    return word(firmness, {"firm", "undecided", "depends"});
}

} // namespace muster::report
