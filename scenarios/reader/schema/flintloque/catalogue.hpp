#pragma once

#include "core/flintloque/setup.hpp"
#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

namespace muster::flintloque {

constexpr std::string_view system_name = "flintloque";

struct Army : muster::Army {
    std::vector<Unit> units; ///< one for each line
    const Repute* reputation = nullptr;

    std::vector<Stat> profile(int line) const override { return explain(units[line]); }
    /// Enters the army's figures in `setup` as one side.
    void enlist(Side side, Setup& setup) const;
};

struct Scenario : muster::Scenario {
    Mission mission;
};

class Catalogue : public muster::Catalogue {
public:
    explicit Catalogue(const Node& document);

    std::shared_ptr<const muster::Army> read_army(const Node& list) const override;
    std::shared_ptr<const muster::Scenario> read_scenario(const Node& document) const override;
    std::string draw_troop(Generator& generator) const override;

    const Rules& game_rules() const { return rules_; }

private:
    Rules rules_;
    Parts parts_;
    Named<Unit> troops_{"troop"};
    Named<TerrainKind> terrain_{"terrain kind"};
};

} // namespace muster::flintloque
