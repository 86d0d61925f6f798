#include "scenarios/reader/schema/fieldcraft_keys.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// One kind of fieldcraft that a unit has.
struct Craft {
    Stat stat; ///< its origin is its wording
    std::string title;
};

std::vector<Craft> crafts_of(const Fieldcraft& fieldcraft, const SpecialTerms& terms) {
    std::vector<Craft> found;
    const auto add_length = [&](const char* key, float length, const std::string& wording) {
        found.push_back({{key, fmt::format("{:g}", length), wording},
                         fmt::format("{} {:g} {}", in_title_case(key), length, terms.length)});
    };
    if (fieldcraft.flies) {
        found.push_back(
            {{"flies", "yes",
              fmt::format("Moves over terrain and {}s, and must end where {} could stand.",
                          terms.unit, terms.he)},
             "Flies"});
    }
    if (fieldcraft.infiltrates > 0) {
        add_length("infiltrates", fieldcraft.infiltrates,
                   fmt::format("May deploy up to {:g} {} outside {} zone, but no more than halfway "
                               "to the enemy's.",
                               fieldcraft.infiltrates, terms.length, terms.his));
    }
    if (fieldcraft.hides()) {
        add_length("hidden", fieldcraft.hidden,
                   fmt::format("Cannot be shot at from beyond {:g} {}, until {} has attacked.",
                               fieldcraft.hidden, terms.length, terms.he));
    }
    return found;
}

} // namespace

void read_fieldcraft(Fieldcraft& fieldcraft, Fields& fields) {
    const auto read_length = [&](float Fieldcraft::*length, const char* key, const char* meaning) {
        const Value value = fields.key(key, meaning);
        fieldcraft.*length =
            value.real(length_between(0.1, 1000))
                .value_or((value.is_cleared() ? Fieldcraft{} : fieldcraft).*length);
    };
    const Value flies = fields.key("flies", "Yes if it moves over terrain and units.");
    fieldcraft.flies = flies.flag().value_or(fieldcraft.flies && !flies.is_cleared());
    read_length(&Fieldcraft::infiltrates, "infiltrates",
                "It may deploy this many cm outside its zone.");
    read_length(&Fieldcraft::hidden, "hidden",
                "It cannot be shot at from beyond this many cm, until it has attacked.");
}

int read_ammo(Fields& fields) {
    return fields.key("ammo", "How often it may be fired in a battle. Leave it blank for no limit.")
        .whole({1, max_ammo})
        .value_or(0);
}

std::string ammo_text(int ammo) { return "ammunition for " + counted(ammo, "attack"); }

std::vector<PrintedRule> fieldcraft_rules(const Fieldcraft& fieldcraft, const SpecialTerms& terms) {
    return transformed(crafts_of(fieldcraft, terms), [](const Craft& each) {
        return PrintedRule{each.title, each.stat.origin};
    });
}

void print_fieldcraft(const Fieldcraft& fieldcraft, const SpecialTerms& terms,
                      PrintedProfile& made) {
    for (const PrintedRule& rule : fieldcraft_rules(fieldcraft, terms)) {
        made.weapons.push_back(rule.name);
        made.rules.push_back(rule);
    }
}

void explain_fieldcraft(const Fieldcraft& fieldcraft, const SpecialTerms& terms,
                        std::vector<Stat>& lines) {
    for (const Craft& each : crafts_of(fieldcraft, terms)) lines.push_back(each.stat);
}

void add_fieldcraft(const Fieldcraft& fieldcraft, FormulaProfile& profile) {
    if (fieldcraft.flies) profile["flies"] = 1;
    if (fieldcraft.infiltrates > 0) profile["infiltrates"] = 1;
    if (fieldcraft.hides()) profile["hidden"] = 1;
}

void add_fieldcraft_terms(std::vector<FormulaTerm>& terms) {
    for (const char* key : {"flies", "infiltrates", "hidden"})
        terms.push_back({key, in_title_case(key)});
}

void add_departures(const Fieldcraft& stated, const Fieldcraft& listed_one, Names& found) {
    if (stated.flies != listed_one.flies)
        found.emplace_back(stated.flies ? "flies" : "no longer flies");
    const auto compare = [&](const char* key, float Fieldcraft::*length) {
        const auto text = [&](const Fieldcraft& each) {
            return each.*length == Fieldcraft{}.*length ? "none"
                                                        : fmt::format("{:g}", each.*length);
        };
        if (text(stated) != text(listed_one))
            found.push_back(restated(key, text(stated), text(listed_one)));
    };
    compare("infiltrates", &Fieldcraft::infiltrates);
    compare("hidden", &Fieldcraft::hidden);
}

} // namespace muster
