#include "tests/support/random_specials.hpp"

#include "tests/support/program.hpp"

#include <fmt/core.h>

namespace muster::test {
namespace {

/// The places of the rules that count under the effect.
std::vector<int> rules_under(const EffectRow& effect, const SpecialTerms& terms) {
    std::vector<int> rules;
    for (int row = 0; row < std::ssize(terms.rules); ++row) {
        if (terms.rules[row].effect == &effect - terms.effects.data()) rules.push_back(row);
    }
    return rules;
}

/// The rule, with another value that the catalogue accepts.
std::string changed_rule(const KeyInfo& key) {
    if (key.choice || key.key.ends_with("_up_to")) return ""; // these must keep their order
    return fmt::format("rules = {{ {} = {} }}", key.key,
                       std::stoi(key.value) + (std::stoi(key.value) > 1 ? -1 : 1));
}

std::string random_effect(const EffectRow& effect, const Catalogue& catalogue,
                          Generator& generator) {
    using enum EffectRow::Kind;
    const std::vector<int> rules = rules_under(effect, catalogue.specials.terms());
    if (effect.kind == rules_only || (!rules.empty() && generator.one_in(4)))
        return changed_rule(catalogue.rules[generator.pick(rules)]);
    if (effect.kind == reroll) return fmt::format("reroll = '{}'", effect.key_in_files());
    const int size = generator.between(1, 3) * (effect.limits.high > 100 ? 10 : 1);
    return fmt::format("{} = {}", effect.key_in_files(),
                       effect.kind != heal && generator.one_in(3) ? -size : size);
}

std::string random_special(const Catalogue& catalogue, Generator& generator, bool of_place) {
    const SpecialTerms& terms = catalogue.specials.terms();
    // Those that neither an amount nor a rule gives have keys of their own.
    std::vector<const EffectRow*> rows;
    for (const EffectRow& row : terms.effects) {
        if (row.kind != EffectRow::Kind::rules_only || !rules_under(row, terms).empty())
            rows.push_back(&row);
    }
    Names keys;
    for (int effects = generator.between(1, 2); effects > 0; --effects) {
        const EffectRow* effect = generator.pick(rows);
        while (!of_place && !effect->occasion.in_attack) effect = generator.pick(rows);
        const std::string key = random_effect(*effect, catalogue, generator);
        if (!key.empty() && (keys.empty() || split(keys[0], '=')[0] != split(key, '=')[0]))
            keys.push_back(key);
    }
    const auto sometimes = [&](int odds, const std::string& key) {
        if (generator.one_in(odds)) keys.push_back(key);
    };
    sometimes(3, fmt::format("when = '{}'", generator.pick(terms.conditions).key));
    sometimes(4, fmt::format("unless = '{}'", generator.pick(terms.conditions).key));
    sometimes(8, fmt::format("against = '{}'", generator.pick(catalogue.troops).name));
    sometimes(6, fmt::format("within = {}", generator.between(0, 30)));
    sometimes(4, fmt::format("uses = {}", generator.between(1, 2)));
    if (!of_place) return "{" + joined(keys, ", ") + "}";
    sometimes(6, fmt::format("turns = [{}, 6]", generator.between(1, 4)));
    const int aura = generator.between(1, 30);
    sometimes(3, fmt::format("aura = {}, affects = '{}'", aura,
                             generator.one_in(3) ? "enemies" : "friends"));
    return "{" + joined(keys, ", ") + "}";
}

} // namespace

Inputs with_random_specials(InputNames names, int count, Generator& generator, bool of_place) {
    const Inputs plain = inputs_of(std::move(names));
    Names entries;
    for (int at = 0; at < count; ++at)
        entries.push_back(
            fmt::format("s{} = {}", at, random_special(*plain.catalogue, generator, of_place)));
    return plain.with({Setting::parse("specials={" + joined(entries, ", ") + "}")});
}

std::string with_some_specials(std::string troop, int count, Generator& generator) {
    for (int left = generator.between(0, 3); left > 0; --left)
        troop += fmt::format("+s{}", generator.below(count));
    return troop;
}

} // namespace muster::test
