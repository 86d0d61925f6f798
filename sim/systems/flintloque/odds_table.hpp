#pragma once

#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {

/// The figures of an attack, alone on a wide table. The attackers all stand on one spot.
class OddsTable {
public:
    static constexpr UnitId target = first_unit(1);

    OddsTable(const Matchup& matchup, const Attack& attack);

    const Battle& battle() const { return battle_; }
    const Army& attackers() const { return *matchup_.armies[0]; }
    const Line& line_of(UnitId figure) const { return matchup_.line_of(figure); }
    const Unit& unit(UnitId figure) const { return unit_of(line_of(figure)); }
    const std::string& name(UnitId figure) const { return line_of(figure).unit.name; }
    /// The attackers who have an aura, and so matter to the others.
    UnitSet aura_bearers() const;

private:
    void shelter(Attack::Shelter cover, Circle base);
    void set_state(UnitId figure, const Attack& attack);
    /// Copies of a figure, who stand where it does and do nothing.
    void add_bystanders(UnitId like, int count);

    const Matchup& matchup_;
    std::unique_ptr<Setup> setup_;
    Table table_;
    Battle battle_;
};

Odds shot_odds(const OddsTable& table, const Attack& attack);
Odds melee_odds(const OddsTable& table, const Attack& attack);

} // namespace muster::flintloque
