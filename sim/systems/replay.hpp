#pragma once

#include "core/basic_battle.hpp"
#include "core/layout.hpp"
#include "core/rows.hpp"
#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/document/text.hpp"
#include "sim/systems/outcome.hpp"

namespace muster {

/// How a unit looks on the table at one moment.
struct UnitView {
    enum class Symbol : std::uint8_t { figure, rider, foot, horse, gun };

    UnitId id = nobody;
    Point at{};
    Point facing{}; ///< zero for a round base
    float width = 0;
    float depth = 0;
    bool on_table = true;
    float strength = 1;      ///< the share of it that is left
    bool troubled = false;   ///< what `Vocabulary::trouble` names
    std::string status;      ///< its markers, in words
    bool in_reserve = false; ///< it has yet to arrive, at about this place
    Symbol symbol = Symbol::figure;
    bool loaded = false; ///< it has a shot ready, in a system that counts reloading

    bool operator==(const UnitView&) const = default;
};

struct ReplayUnit {
    std::string name;
    int line = 0;
    bool leader = false;
    UnitView start;
};

struct ReplayEvent {
    int turn = 0;
    std::string type;
    std::string text;         ///< what a player would say
    bool consequence = false; ///< it follows from the event before
    Record facts;
    std::vector<UnitView> changes; ///< the units that look different after it
};

/// One battle, roll by roll.
struct Replay {
    std::optional<Outcome> outcome;
    Table table;
    std::vector<ReplayUnit> units;
    std::vector<ReplayEvent> events;
};

struct Matchup;

/// Helps a rule system to write a replay: it names the units, and notes how their looks change.
class ReplayWriter {
public:
    /// `views` has every unit of both lists, as deployed.
    ReplayWriter(const Matchup& matchup, const Table& table, const std::vector<UnitView>& views);

    /// "A3 orc-line": the letter of its list, its number and its line's name.
    const std::string& name(UnitId unit) const { return names_[unit]; }
    /// "A3"
    static std::string tag(UnitId unit);
    /// "Orc Redcoats (A)"
    const std::string& side_name(Side side) const { return side_names_[side]; }

    /// `views` shows the units as the event is told.
    void add(ReplayEvent event, const std::vector<UnitView>& views);
    /// Shows the units as the latest event has left them.
    void amend(const std::vector<UnitView>& views);
    Replay finish(const std::optional<Outcome>& outcome);

private:
    Replay replay_;
    PerUnit<std::string> names_;
    PerSide<std::string> side_names_;
    PerUnit<UnitView> shown_;
};

/// What a rule system needs to word the events of one turn.
class Phrases {
public:
    Phrases(const ReplayWriter& writer, int turn, const SpecialTable& specials)
        : writer_(writer), turn_(turn), specials_(specials) {}

    ReplayEvent operator()(const ReservesArrived& event) const;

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
    const std::string& name(UnitId unit) const { return writer_.name(unit); }
    const std::string& side(Side which) const { return writer_.side_name(which); }
    /// "A1, A2 and A5"
    static std::string tags(UnitSet units);
    static std::vector<int> ids_of(UnitSet units);

private:
    const ReplayWriter& writer_;
    int turn_;
    const SpecialTable& specials_;
};

/// The word at the place of an enumerator.
template <typename Enum> const char* word(Enum value, std::initializer_list<const char*> words) {
    return std::data(words)[static_cast<int>(value)];
}

/// Named modifiers of a roll. Those of zero are left out.
class Modifiers {
public:
    Modifiers(std::initializer_list<std::pair<const char*, int>> terms);
    void add(const std::string& name, int amount);
    /// Adds each special under its own name, with the sum of these of its effects.
    void add(const SpecialTable& table, SpecialSet specials, Effects effects);

    const std::vector<std::pair<std::string, int>>& terms() const { return terms_; }
    /// ", +1 mounted, -2 shaken"
    std::string text() const;
    /// "65 column, -5 race"
    std::string sum_text() const;
    Record record() const;

private:
    std::vector<std::pair<std::string, int>> terms_;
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

/// "1 hit", "2 hits"
std::string counted(std::int64_t count, const std::string& noun);

} // namespace muster
