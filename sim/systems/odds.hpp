#pragma once

#include "core/special_table.hpp"
#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/document/text.hpp"
#include <functional>

// The exact chances of one attack, found by running the real rules over every die face.
namespace muster {

/// Something that has happened to a unit before an attack: one of `Vocabulary::states`.
struct UnitState {
    std::string name;         ///< as the user gave it
    std::optional<int> count; ///< if he gave one

    bool operator==(const UnitState&) const = default;
};

/// One attack on open ground, by each unit of a small list in turn.
struct Attack {
    enum class Kind : std::uint8_t { shot, melee };
    enum class Shelter : std::uint8_t { none, obscured, light, heavy };

    Kind kind = Kind::shot;
    float range = 0;    ///< from base to base, in the system's own lengths
    std::string weapon; ///< empty for the first that reaches
    bool aimed = false;
    bool moved = false;
    Shelter cover = Shelter::none;
    bool charge = false;
    std::optional<int> turn; ///< if none is given, the first that allows the attack
    PerSide<std::vector<UnitState>> states{}; ///< of each attacker, and of the target

    /// How much of the state the side's units have: 0 if it is not named, and 1 by default.
    int state(Side side, std::string_view name) const;
};

/// Named modifiers of a roll. Those of zero are left out.
class Modifiers {
public:
    Modifiers(std::initializer_list<std::pair<const char*, int>> terms);
    void add(const std::string& name, int amount);
    /// Adds each special under its own name, with the sum of these of its effects.
    void add(const SpecialTable& table, SpecialSet specials, Effects effects);

    /// Notes that a special has taken some modifiers out of the sum. `rows` are all that it could.
    void cancel(const std::string& special, const Names& rows);
    /// The same notes, without any terms.
    Modifiers emptied() const;

    Names cancellers() const;
    const std::vector<std::pair<std::string, int>>& terms() const { return terms_; }
    /// Gives a special's name in print, and leaves any other name as it is.
    using Printer = std::function<std::string(const std::string&)>;
    /// ", +1 mounted, -2 wounds, no charge because of stakes"
    std::string text(const Printer& in_print = std::identity{}) const;
    /// "65 column, -5 race"
    std::string sum_text(const Printer& in_print = std::identity{}) const;
    Record record() const;

private:
    std::vector<std::pair<std::string, int>> terms_;
    std::vector<std::pair<std::string, Names>> cancelled_;
};

struct Odds {
    /// A number that the dice are rolled against or with, and what it is the sum of.
    struct Sum {
        std::string key;   ///< in the data: "accuracy"
        std::string label; ///< "Accuracy"
        Modifiers modifiers;
        int total = 0; ///< after any limit
    };
    struct Chance {
        std::string key;   ///< in the data: "out_of_action"
        std::string label; ///< "the target is put Out of Action"
        double chance = 0;
    };
    /// The chances of 0, 1, 2 ... of something.
    struct Counted {
        std::string key;   ///< in the data: "hits"
        std::string label; ///< "hits, and still in action"
        std::vector<double> chances;

        void add(int count, double chance);
    };

    /// The chance that something happens at least once with a special of one side.
    struct SpecialChance {
        std::string special;
        Side side;
        double chance;
    };

    /// "musket at 20 cm, in column 2"
    std::string situation;
    /// Further keys for the data, such as `struck`.
    Record facts;
    std::vector<Sum> sums;
    std::vector<Sum> further_sums; ///< of the attackers after the first kind
    Names specials;                ///< those that apply on some path through the dice
    /// The first `headlines` of them make the answer's sentence.
    std::vector<Chance> chances;
    int headlines = 2;
    std::vector<Counted> counts;
    std::vector<SpecialChance> triggers;     ///< that it takes effect
    std::vector<SpecialChance> states_given; ///< that a unit of the side is given it
};

} // namespace muster
