#pragma once

#include "scenarios/reader/schema/key_table.hpp"

namespace muster {

/// How files and sentences speak of one of a rule system's effects.
struct EffectTerms {
    enum class Kind : std::uint8_t {
        amount,
        reroll, ///< `key` is a value of `reroll`
        heal,
        rules_only, ///< it has no key
    };

    Kind kind = Kind::amount;
    std::string key;
    std::string wording; ///< what follows the amount, or the whole phrase of a re-roll
    Limits limits{};
    bool in_attack = true; ///< there is an opponent and a range
    Conditions never;      ///< those that cannot hold when it is used
    Conditions always;
    Names rule_keys; ///< those that may change for one unit, and are counted under it
    std::vector<Conditions> exclusive; ///< sets that never hold together when it is used
};

struct ConditionTerms {
    std::string key;
    std::string wording; ///< "after moving"
};

/// What a rule system brings to the reading of specials.
struct SpecialTerms {
    std::string unit;                       ///< "figure"
    std::string length;                     ///< "cm"
    std::string leader;                     ///< "leader"
    std::vector<EffectTerms> effects;       ///< in the order of its `Effect`
    std::vector<ConditionTerms> conditions; ///< in the order of its `Condition`
    int leader_condition = 0;
};

/// What one kind of unit rules out.
struct UnitFacts {
    Effects useless;
    Conditions never;
    Conditions always;
};

} // namespace muster
