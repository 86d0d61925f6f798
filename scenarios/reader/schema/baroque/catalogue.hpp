#pragma once

#include "core/baroque/battle.hpp"
#include "scenarios/reader/schema/baroque/troop.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

namespace muster::baroque {

constexpr std::string_view system_name = "baroque";

struct Army : muster::Army {
    std::vector<Troop> units; ///< one for each line

    std::vector<Stat> profile(int line) const override { return explain(units[line]); }
    /// Enters the army's units in `setup` as one side.
    void enlist(Side side, Setup& setup) const;
};

class Catalogue : public muster::Catalogue {
public:
    explicit Catalogue(const Node& document);

    std::shared_ptr<const muster::Army> read_army(const Node& list) const override;
    std::shared_ptr<const Scenario> read_scenario(const Node& document) const override;
    std::string draw_troop(Generator& generator) const override;

    const Rules& game_rules() const { return tables_.rules; }

private:
    TroopTables tables_;
    Named<Troop> troops_{"troop"};
    Named<TerrainKind> terrain_{"terrain kind"};
};

} // namespace muster::baroque
