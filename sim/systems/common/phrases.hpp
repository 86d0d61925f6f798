#pragma once

#include "core/basic_battle.hpp"
#include "sim/systems/system.hpp"

namespace muster {

/// Words the events that all rule systems share, and has what each needs to word its own.
class Phrases {
public:
    /// The battle is as it stands just after the event.
    Phrases(const Matchup& matchup, const auto& battle)
        : matchup_(matchup), turn_(battle.turn), specials_(battle.specials()), seats_(battle.seats),
          score_(battle.score) {}

    ReplayEvent operator()(const TurnBegan& event) const;
    ReplayEvent operator()(const FirstTurnGiven& event) const;
    ReplayEvent operator()(const ReservesRolled& roll) const;
    ReplayEvent operator()(const ReservesArrived& event) const;
    ReplayEvent operator()(const TriggerFired& fired) const;
    ReplayEvent operator()(const StateGained& event) const;
    ReplayEvent operator()(const StateEnded& event) const;
    ReplayEvent operator()(const Recovered& event) const;
    ReplayEvent operator()(const GoalMet& event) const;
    ReplayEvent operator()(const LengthRolled& roll) const;
    ReplayEvent operator()(const ObjectiveTaken& event) const;
    ReplayEvent operator()(const ObjectiveDropped& event) const;
    ReplayEvent operator()(const Exited& event) const;

protected:
    ReplayEvent action(const char* type, std::string text, Record facts) const;
    /// An event that follows from the one before.
    ReplayEvent result(const char* type, std::string text, Record facts) const;
    /// `what` is the amount in the system's words, such as "1 wound".
    ReplayEvent healing(const Healed& event, const std::string& what) const;
    /// `what` is all that the unit has left, in the system's words.
    ReplayEvent revival(const Revived& event, const std::string& what) const;
    /// "7", or "2, and again for crack-shot: 7".
    std::string die_text(int die, const Reroll& reroll) const;
    /// Null if there was none.
    Data reroll_data(const Reroll& reroll) const;
    const SpecialTable& specials() const { return specials_; }
    const Line& line_of(UnitId unit) const { return matchup_.line_of(unit); }
    const Term& term(auto cause) const {
        return matchup_.system->vocabulary().causes[static_cast<int>(cause)];
    }
    /// "A3 Orc Line"
    std::string name(UnitId unit) const;
    Modifiers::Printer in_print() const;
    /// "Orc Redcoats (A)"
    std::string side(Side which) const;
    /// "A1, A2 and A5"
    static std::string tags(UnitSet units);
    static std::vector<int> ids_of(UnitSet units);

private:
    std::string special_name(int place) const { return std::string(specials_[place].name); }
    /// "A3 Witch uses Witch Fire on B2 Orc Line", without the roll.
    std::string deed_of(const TriggerFired& fired) const;

    const Matchup& matchup_;
    int turn_;
    const SpecialTable& specials_;
    PerSide<int> seats_;
    PerSide<int> score_;
};

/// The name in print of the special that has this name. Any other name stays as it is.
std::string special_in_print(const Matchup& matchup, const std::string& name);

/// "2 shots left", or "out of ammunition".
std::string ammunition_text(int left);

/// A roll's modifiers under the keys of their rows, with notes of what was cancelled, but without
/// what specials add. `Index` is the system's `ModifierIndex`.
template <typename Index, const auto& Rows>
Modifiers named_rows(const ModifierSet<Rows>& set, const SpecialTable& table) {
    Modifiers modifiers{};
    for (int at = 0; const Row& row : Rows) modifiers.add(std::string(row.key), set.amounts[at++]);
    for (const int place : set.cancellers) {
        Names rows;
        for (int at = Index::template first_of<Rows>(); const Row& row : Rows) {
            if ((table[place].ignores | table[place].denies).has(at++)) rows.emplace_back(row.key);
        }
        modifiers.cancel(std::string(table[place].name), rows);
    }
    return modifiers;
}

template <typename Index, const auto& Rows>
Modifiers named(const ModifierSet<Rows>& set, const SpecialTable& table) {
    Modifiers modifiers = named_rows<Index>(set, table);
    modifiers.add(table, set.specials, set.effects);
    return modifiers;
}

/// For a shot, to which the target's specials add their effect `against`, and the firer's the rest.
template <typename Index, const auto& Rows>
Modifiers named(const ModifierSet<Rows>& set, const SpecialTable& table, UnitId target,
                Effects against) {
    Modifiers modifiers = named_rows<Index>(set, table);
    modifiers.add(table, set.specials - table.reaching(target), set.effects - against);
    modifiers.add(table, set.specials & table.reaching(target), against);
    return modifiers;
}

} // namespace muster
