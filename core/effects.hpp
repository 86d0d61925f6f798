#pragma once

#include "core/index_set.hpp"
#include "core/limits.hpp"
#include "core/rows.hpp"

#include <span>

// The rows of a rule system's tables of effects and conditions. Reading specials, wording them,
// their columns in a sheet and what an aura is worth to a commander all follow from these.
namespace muster {

using Effects = IndexSet;
using Conditions = IndexSet;

/// The set of these effects or conditions.
constexpr IndexSet set_of(auto... members) { return (IndexSet{} | ... | IndexSet::only(members)); }

struct ConditionRow {
    std::string_view key;
    std::string_view wording; ///< "after moving"
};

/// The moment at which an effect counts, with what is known of it before any battle.
struct Occasion {
    bool in_attack = true; ///< there is an opponent and a range
    Conditions never;
    Conditions always;
    std::span<const Conditions> exclusive; ///< sets that never hold together
    // A weapon's special has the effects of these two only in attacks with that weapon.
    bool own_shot = false;
    bool own_melee = false;
};

struct EffectRow {
    enum class Kind : std::uint8_t {
        amount,
        reroll, ///< files name it under `reroll`, without the prefix of its key
        heal,
        rules_only, ///< files give it no amount. Changed rules and other keys are counted under it.
    };
    /// Of 1 of it in an aura, as a fraction of a commander's weight `aura`.
    struct Worth {
        float numerator = 0;
        float denominator = 1;
    };

    constexpr std::string_view key_in_files() const {
        return kind == Kind::reroll ? key.substr(key.find('_') + 1) : key;
    }

    Kind kind;
    std::string_view key;
    std::string_view wording; ///< what follows the amount, or the whole phrase of a re-roll
    Limits limits;            ///< of the amount that a file may give
    Occasion occasion;
    Worth worth;
};

constexpr EffectRow amount_effect(const char* key, const char* wording, Limits limits,
                                  Occasion occasion, EffectRow::Worth worth) {
    return {EffectRow::Kind::amount, key, wording, limits, occasion, worth};
}
constexpr EffectRow reroll_effect(const char* key, const char* wording, Occasion occasion,
                                  EffectRow::Worth worth) {
    return {EffectRow::Kind::reroll, key, wording, {}, occasion, worth};
}
constexpr EffectRow heal_effect(const char* wording, double most, Occasion occasion) {
    return {EffectRow::Kind::heal, "heal", wording, {0, most}, occasion};
}
constexpr EffectRow rules_effect(const char* key, Occasion occasion) {
    return {EffectRow::Kind::rules_only, key, "", {}, occasion, {1}};
}

/// The effects of a table whose occasions have this mark.
constexpr Effects effects_in(std::span<const EffectRow> rows, bool Occasion::*mark) {
    Effects found;
    for (int effect = 0; const EffectRow& row : rows) found.set(effect++, row.occasion.*mark);
    return found;
}

} // namespace muster
