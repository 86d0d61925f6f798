#pragma once

#include "core/basic_battle.hpp"
#include "sim/systems/system.hpp"

namespace muster {

/// What a rule system needs to word the events of one turn.
class Phrases {
public:
    Phrases(const Matchup& matchup, int turn, const SpecialTable& specials)
        : matchup_(matchup), turn_(turn), specials_(specials) {}

    ReplayEvent operator()(const TurnBegan& event) const;
    ReplayEvent operator()(const ReservesArrived& event) const;
    /// An event without words of its own is left out.
    ReplayEvent operator()(const auto& /*event*/) const { return {}; }

protected:
    ReplayEvent action(const char* type, std::string text, Record facts) const;
    /// An event that follows from the one before.
    ReplayEvent result(const char* type, std::string text, Record facts) const;
    /// `what` is the amount in the system's words, such as "1 wound".
    ReplayEvent healing(const Healed& event, const std::string& what) const;
    /// "7", or "2, and again for crack-shot: 7".
    std::string die_text(int die, const Reroll& reroll) const;
    /// Null if there was none.
    Data reroll_data(const Reroll& reroll) const;
    const SpecialTable& specials() const { return specials_; }
    const Line& line_of(UnitId unit) const { return matchup_.line_of(unit); }
    const Term& term(auto cause) const {
        return matchup_.system->vocabulary().causes[static_cast<int>(cause)];
    }
    /// "A3 orc-line"
    std::string name(UnitId unit) const { return unit_tag(unit) + " " + line_of(unit).unit.name; }
    /// "Orc Redcoats (A)"
    std::string side(Side which) const;
    /// "A1, A2 and A5"
    static std::string tags(UnitSet units);
    static std::vector<int> ids_of(UnitSet units);

private:
    const Matchup& matchup_;
    int turn_;
    const SpecialTable& specials_;
};

/// A roll's modifiers under the keys of their rows, without its specials.
template <const auto& Rows> Modifiers named(const ModifierSet<Rows>& set) {
    Modifiers modifiers{};
    for (int at = 0; const Row& row : Rows) modifiers.add(std::string(row.key), set.amounts[at++]);
    return modifiers;
}

template <const auto& Rows>
Modifiers named(const ModifierSet<Rows>& set, const SpecialTable& table) {
    Modifiers modifiers = named(set);
    modifiers.add(table, set.specials, set.effects);
    return modifiers;
}

/// For a shot, to which the target's specials add their effect `against`, and the firer's the rest.
template <const auto& Rows>
Modifiers named(const ModifierSet<Rows>& set, const SpecialTable& table, UnitId target,
                Effects against) {
    Modifiers modifiers = named(set);
    modifiers.add(table, set.specials - table.reaching(target), set.effects - against);
    modifiers.add(table, set.specials & table.reaching(target), against);
    return modifiers;
}

} // namespace muster
