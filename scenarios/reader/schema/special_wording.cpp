#include "scenarios/reader/schema/special_wording.hpp"

#include "core/transformed.hpp"

#include <cctype>
#include <fmt/format.h>

namespace muster {
namespace {

std::string phrases_of(Conditions conditions, const SpecialTerms& terms, const char* last_word) {
    return listed(
        transformed(conditions, [&](int at) { return std::string(terms.conditions[at].wording); }),
        last_word);
}

std::string keys_of(Conditions conditions, const SpecialTerms& terms) {
    return listed(
        transformed(conditions, [&](int at) { return in_quotes(terms.conditions[at].key); }));
}

std::string effect_text(const EffectRow& row, int amount) {
    if (row.kind == EffectRow::Kind::reroll)
        return fmt::format("a second roll for {}", row.wording);
    if (row.kind == EffectRow::Kind::heal)
        return fmt::format("healing of up to {} {} at the end of each turn", amount,
                           amount == 1 && row.wording.ends_with('s')
                               ? row.wording.substr(0, row.wording.size() - 1)
                               : row.wording);
    return fmt::format("{:+} {}", amount, row.wording);
}

Names effects_text(const SpecialRule& rule, const SpecialTerms& terms) {
    Names effects;
    for (const int effect : rule.special.effects) {
        if (const int amount = rule.special.amount(effect); amount != 0)
            effects.push_back(effect_text(terms.effects[effect], amount));
    }
    for (const KeyInfo& key : rule.rules) {
        effects.push_back(fmt::format("{} in place of {} for the rule '{}'", key.value,
                                      key.standard, key.meaning));
    }
    return effects;
}

std::string reach_text(const Special& special, const SpecialTerms& terms) {
    const bool heals =
        std::ranges::all_of(transformed(special.effects, std::identity{}), [&](int effect) {
            return terms.effects[effect].kind == EffectRow::Kind::heal;
        });
    const char* who = special.on_enemies ? "enemies" : "friends";
    return fmt::format("for {}{} within {} {}{}", heals ? "the worst hurt of the " : "", who,
                       special.aura, terms.length,
                       special.on_enemies ? "" : " (the bearer included)");
}

/// The clauses that say for whom and when.
Names scope_text(const SpecialRule& rule, const SpecialTerms& terms) {
    const Special& special = rule.special;
    const Conditions of_bearer = special.aura > 0 ? set_of(terms.leader_condition) : Conditions{};
    Names clauses;
    if (special.aura > 0) clauses.push_back(reach_text(special, terms));
    if ((special.when - of_bearer).any())
        clauses.push_back(phrases_of(special.when - of_bearer, terms, "and"));
    if (!rule.against.empty()) clauses.push_back("against " + listed(rule.against, "or"));
    if (special.within < far_away)
        clauses.push_back(fmt::format("at {} {} or less", special.within, terms.length));
    if (special.first_turn == special.last_turn) {
        clauses.push_back(fmt::format("in turn {}", special.first_turn));
    } else if (special.first_turn > 0) {
        clauses.push_back(fmt::format("in turns {} to {}", special.first_turn, special.last_turn));
    }
    if (((special.when | special.unless) & of_bearer).any()) {
        clauses.push_back(fmt::format("if the bearer is {}the {}",
                                      (special.when & of_bearer).any() ? "" : "not ",
                                      terms.leader));
    }
    if ((special.unless - of_bearer).any())
        clauses.push_back("but not " + phrases_of(special.unless - of_bearer, terms, "or"));
    if (special.uses > 0) {
        clauses.push_back(special.uses == 1
                              ? "once in a battle"
                              : fmt::format("the first {} times in a battle", special.uses));
    }
    return clauses;
}

std::optional<std::string> contradiction(const Special& special, const SpecialTerms& terms,
                                         const UnitFacts& bearer) {
    if (const Conditions both = special.when & special.unless; both.any())
        return keys_of(both, terms) + " is under both when and unless";

    if (const Conditions unmet = special.when & bearer.never; unmet.any())
        return fmt::format("{} never holds for this {}", keys_of(unmet, terms), terms.unit);
    if (const Conditions met = special.unless & bearer.always; met.any())
        return fmt::format("{} always holds for this {}", keys_of(met, terms), terms.unit);
    return std::nullopt;
}

std::optional<std::string> obstacle_to(int effect, const Special& special,
                                       const SpecialTerms& terms, const UnitFacts& bearer) {
    const EffectRow& row = terms.effects[effect];
    std::string name = row.kind == EffectRow::Kind::reroll
                           ? fmt::format("re-roll of {}", row.wording)
                           : std::string(row.key);
    if (special.amount(effect) == 0) name = "changed rule";
    if (bearer.useless.has(effect))
        return fmt::format("this {} has no use for its {}", terms.unit, name);
    if (special.needs_an_opponent() && !row.occasion.in_attack)
        return fmt::format("against and within need an attack, and its {} is no part of one", name);
    if (const Conditions unmet = special.when & row.occasion.never; unmet.any())
        return fmt::format("{} never holds when its {} would count", keys_of(unmet, terms), name);
    for (const Conditions set : row.occasion.exclusive) {
        if ((set - special.when).empty())
            return fmt::format("{} never hold together when its {} would count",
                               keys_of(set, terms), name);
    }
    if (const Conditions met = special.unless & row.occasion.always; met.any())
        return fmt::format("{} always holds when its {} would count", keys_of(met, terms), name);
    return std::nullopt;
}

} // namespace

std::string wording_of(const SpecialRules& rules, int place) {
    const SpecialRule& rule = rules[place];
    Names sentences;
    if (rule.special.effects.any()) {
        Names clauses = scope_text(rule, rules.terms());
        clauses.insert(clauses.begin(), listed(effects_text(rule, rules.terms())));
        std::string& text = sentences.emplace_back(joined(clauses, ", ") + ".");
        text[0] = static_cast<char>(std::toupper(text[0]));
    }
    if (!rule.includes.empty()) {
        const Names included =
            transformed(rule.includes, [&](int other) { return rules[other].name; });
        sentences.push_back("Includes " + listed(included) + ".");
    }
    return sentences.empty() ? "No effect in play." : joined(sentences, " ");
}

void explain_specials(const SpecialRules& rules, const UnitSpecials& specials,
                      std::vector<Stat>& lines, const std::vector<WeaponSpecial>& of_weapons) {
    for (const int place : specials.all) {
        const SpecialRule& rule = rules[place];
        std::string text = rule.text.empty() ? wording_of(rules, place) : rule.text;
        if (const WeaponSpecial* own = find_weapon_special(of_weapons, place))
            text += fmt::format(" In his own attacks, it counts only with the {}.",
                                listed(own->weapons, "or"));
        lines.push_back({"special", rule.name, std::move(text)});
    }
}

std::optional<std::string> why_idle(const SpecialRule& rule, const SpecialTerms& terms,
                                    UnitFacts bearer) {
    const Special& special = rule.special;
    if (special.aura > 0) { // it may serve others, whatever its bearer is
        const Conditions leader = set_of(terms.leader_condition);
        bearer = {{}, bearer.never & leader, bearer.always & leader};
    }
    if (const auto cause = contradiction(special, terms, bearer))
        return "can never apply, because " + *cause;
    Names causes;
    for (const int effect : special.effects) {
        if (const auto cause = obstacle_to(effect, special, terms, bearer))
            causes.push_back(*cause);
    }
    if (causes.empty()) return std::nullopt;
    const bool wholly = std::ssize(causes) == special.effects.size();
    return (wholly ? "can never apply, because " : "can never apply in full, because ") +
           causes.front();
}

} // namespace muster
