#include "scenarios/reader/schema/special_wording.hpp"

#include "core/transformed.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"

#include <cctype>
#include <fmt/format.h>

namespace muster {
namespace {

std::string phrases_of(Conditions conditions, const SpecialTerms& terms, const char* last_word) {
    return listed(
        transformed(conditions, [&](int at) { return std::string(terms.conditions[at].wording); }),
        last_word);
}

std::string sentence_of(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text + ".";
}

/// "1 wound"
std::string harm_text(const EffectRow& heal, int amount) {
    const bool singular = amount == 1 && heal.wording.ends_with('s');
    return fmt::format("{} {}", amount,
                       heal.wording.substr(0, heal.wording.size() - (singular ? 1 : 0)));
}

std::string effect_text(const EffectRow& row, int amount) {
    if (row.kind == EffectRow::Kind::reroll)
        return fmt::format("a second roll for {}", row.wording);
    if (row.kind == EffectRow::Kind::heal)
        return fmt::format("healing of up to {} at the end of each turn", harm_text(row, amount));
    return fmt::format("{:+} {}", amount, row.wording);
}

/// "the modifiers for light cover and an obscured target"
std::string modifiers_text(IndexSet modifiers, const SpecialTerms& terms) {
    Names names;
    for (const int at : modifiers) {
        const std::string id = fold(terms.modifiers[at].key);
        const auto own = terms.modifier_wordings.find(id);
        std::string name =
            own != terms.modifier_wordings.end() ? own->second : replaced(id, "_", " ");
        if (!is_among(name, names)) names.push_back(std::move(name));
    }
    return fmt::format("the modifier{} for {}", names.size() > 1 ? "s" : "", listed(names));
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

/// The clauses that say when. A trigger's `against` and `within` may be of its targets instead.
Names conditions_text(const SpecialRule& rule, const SpecialTerms& terms,
                      const Trigger* trigger = nullptr) {
    const Special& special = rule.special;
    const bool lent = special.aura > 0 && (trigger == nullptr || !trigger->takes_all());
    const Conditions of_bearer = lent ? set_of(terms.leader_condition) : Conditions{};
    Names clauses;
    if ((special.when - of_bearer).any())
        clauses.push_back(phrases_of(special.when - of_bearer, terms, "and"));
    if (rule.with) clauses.push_back("with " + listed(rule.with.in_print, "or"));
    if (special.against && (trigger == nullptr || !trigger->filters_targets()))
        clauses.push_back("against " + listed(rule.against_in_print, "or"));
    if (rule.against_weapon)
        clauses.push_back("against " + listed(rule.against_weapon.in_print, "or"));
    if (special.within < far_away && (trigger == nullptr || !trigger->picks_one()))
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
    return clauses;
}

std::string uses_text(int uses) {
    return uses == 1 ? "once in a battle" : fmt::format("the first {} times in a battle", uses);
}

/// What it does without a trigger, apart from infiltrating, as phrases without a full stop.
Names passive_phrases(const SpecialRule& rule, const SpecialTerms& terms) {
    const Special& special = rule.special;
    Names phrases;
    if (const Names amounts = effects_text(rule, terms); !amounts.empty())
        phrases.push_back(listed(amounts));
    if (special.ignores.any())
        phrases.push_back("ignores " + modifiers_text(special.ignores, terms));
    if (special.denies.any())
        phrases.push_back(
            fmt::format("denies {} opponent {}", terms.his, modifiers_text(special.denies, terms)));
    if (rule.immune) phrases.push_back("immune to " + listed(rule.immune.in_print));
    Fieldcraft in_play = special.fieldcraft;
    in_play.infiltrates = 0;
    for (PrintedRule& each : fieldcraft_rules(in_play, terms)) {
        each.wording.pop_back();
        each.wording[0] = static_cast<char>(std::tolower(each.wording[0]));
        phrases.push_back(each.wording);
    }
    return phrases;
}

Names passive_sentences(const SpecialRule& rule, const SpecialTerms& terms) {
    const Special& special = rule.special;
    const Names phrases = passive_phrases(rule, terms);
    Names clauses = conditions_text(rule, terms);
    if (special.aura > 0) clauses.insert(clauses.begin(), reach_text(special, terms));
    if (special.uses > 0 && !special.trigger) clauses.push_back(uses_text(special.uses));
    if (phrases.empty() || clauses.empty()) return transformed(phrases, sentence_of);
    if (phrases.size() > 1) clauses[0] = replaced(clauses[0], "but not ", "except ");
    return {sentence_of(phrases.size() == 1
                            ? phrases[0] + ", " + joined(clauses, ", ")
                            : joined(clauses, ", ") + ": " + joined(phrases, "; "))};
}

/// "one enemy in sight within 30 cm"
std::string targets_text(const SpecialRule& rule, const SpecialTerms& terms) {
    const Special& special = rule.special;
    const Trigger& trigger = *special.trigger;
    if (trigger.to == Trigger::Target::self) return terms.he;
    if (trigger.to == Trigger::Target::opponent) return terms.his + " opponent";
    std::string text = fmt::format("{} {}{}", trigger.picks_one() ? "one" : "each",
                                   trigger.is_on_enemies() ? "enemy" : "friend",
                                   trigger.picks_one() ? " in sight" : "");
    if (const float reach = trigger.picks_one() ? special.within : special.aura; reach < far_away)
        text += fmt::format(" within {} {}", reach, terms.length);
    if (special.against && trigger.filters_targets())
        text += " that counts as " + listed(rule.against_in_print, "or");
    const bool is_gone = trigger.on == Trigger::Event::removed;
    return text + (trigger.is_on_enemies() || is_gone ? "" : " (the bearer included)");
}

/// What befalls each target, in the order in which it does.
Names outcome_text(const SpecialRules& rules, const SpecialRule& rule) {
    const SpecialTerms& terms = rules.terms();
    const TriggerTerms& words = terms.triggers;
    const Trigger& trigger = *rule.special.trigger;
    Names verbs;
    if (trigger.revive) verbs.push_back(words.revived);
    if (trigger.rally) verbs.push_back("ceases to be " + words.troubled);
    if (trigger.heal > 0)
        verbs.push_back("recovers " + harm_text(terms.effects[terms.effect("heal")], trigger.heal));
    if (rule.gives)
        verbs.push_back(fmt::format("gains {} for {}", rules[*rule.gives].printed_name(),
                                    trigger.lasts > 0 ? counted(trigger.lasts, "turn")
                                                      : "the rest of the battle"));
    if (trigger.strike) verbs.push_back(words.struck(*trigger.strike));
    if (trigger.shake) verbs.push_back("becomes " + words.troubled);
    if (trigger.test)
        verbs.push_back("takes " + words.test_name +
                        (*trigger.test == 0 ? "" : fmt::format(" at {:+}", *trigger.test)));
    return verbs;
}

Names trigger_sentences(const SpecialRules& rules, const SpecialRule& rule) {
    const SpecialTerms& terms = rules.terms();
    const Special& special = rule.special;
    const Trigger& trigger = *special.trigger;
    Names clauses = conditions_text(rule, terms, &trigger);
    clauses.insert(clauses.begin(), trigger.revive
                                        ? terms.triggers.revivable
                                        : terms.triggers.events[static_cast<int>(trigger.on)]);
    if (trigger.roll > 0)
        clauses.push_back(fmt::format("roll a D{}: on a {}{}", terms.triggers.die, trigger.roll,
                                      trigger.roll < terms.triggers.die ? " or more" : ""));
    clauses.push_back(targets_text(rule, terms) + " " + listed(outcome_text(rules, rule)));
    std::string text = joined(clauses, ", ");
    if (special.aura > 0 && !trigger.takes_all())
        text = fmt::format("each {} within {} {}{} has this rule: {}",
                           special.on_enemies ? "enemy" : "friend", special.aura, terms.length,
                           special.on_enemies ? "" : " (the bearer included)", text);
    Names sentences{sentence_of(text)};
    if (special.uses > 0)
        sentences.push_back("It takes effect only " + uses_text(special.uses) + ".");
    return sentences;
}

Names group_sentences(const SpecialRules& rules, const SpecialRule& rule) {
    Names above;
    Names below;
    for (const SpecialRule& other : rules.all()) {
        if (other.outranks(rule)) above.push_back(other.printed_name());
        if (rule.outranks(other)) below.push_back(other.printed_name());
    }
    Names sentences;
    if (!below.empty()) sentences.push_back("Takes the place of " + listed(below) + ".");
    if (!above.empty()) sentences.push_back("Gives way to " + listed(above) + ".");
    return sentences;
}

} // namespace

std::string wording_of(const SpecialRules& rules, int place) {
    const SpecialRule& rule = rules[place];
    Names sentences = passive_sentences(rule, rules.terms());
    const auto add = [&](const Names& more) {
        std::ranges::copy(more, std::back_inserter(sentences));
    };
    if (rule.special.trigger) add(trigger_sentences(rules, rule));
    add(transformed(
        fieldcraft_rules({.infiltrates = rule.special.fieldcraft.infiltrates}, rules.terms()),
        &PrintedRule::wording));
    add(group_sentences(rules, rule));
    if (!rule.includes.empty()) {
        const Names included =
            transformed(rule.includes, [&](int other) { return rules[other].printed_name(); });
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
            text += fmt::format(" In {} own attacks, it counts only with the {}.",
                                rules.terms().his, listed(own->weapons, "or"));
        lines.push_back({"special", rule.name, std::move(text)});
    }
}

} // namespace muster
