#pragma once

#include "core/flintloque/setup.hpp"
#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

namespace muster::flintloque {

constexpr std::string_view system_name = "flintloque";

inline const Unit& unit_of(const Line& line) {
    return dynamic_cast<const Unit&>(*line.unit.details);
}

/// Enters the army's figures in `setup` as one side.
void enlist(const Army& army, Side side, Setup& setup);
/// Enters a special by which the riders of mounts that fly do so while they are mounted. Returns
/// false if the table has no room for it.
bool add_flying_mounts(const Army& army, Side side, Setup& setup);

struct Scenario : muster::Scenario {
    LossCount loss_count = LossCount::figures;
};

class Catalogue : public muster::Catalogue {
public:
    explicit Catalogue(const Node& document, KeyLog* log = nullptr);

    std::shared_ptr<const muster::Scenario> read_scenario(const Node& document,
                                                          const Node& own) const override;
    std::optional<UnitType> draw_unit(Generator& generator) const override;
    std::optional<UnitType> as_leader(const UnitType& unit, std::optional<int> part) const override;
    std::vector<FormulaTerm> formula_terms() const override;
    std::optional<UnitType> draw_profile(Generator& generator) const override;
    PrintTerms print_terms() const override;
    Names roster_facts(const Army& army) const override;

    const Rules& game_rules() const { return rules_; }
    const Parts& part_tables() const { return parts_; }

private:
    UnitType read_unit_type(Fields& row) const override;
    std::string appoint_leader(Line& line) const override;
    void list_parts();
    UnitType type_of(Unit unit) const;
    std::optional<UnitType> type_if_legal(Unit unit) const;

    Rules rules_;
    Parts parts_;
    std::unordered_map<const Part*, int> places_; ///< in `parts`
    Named<Unit> troops_{"troop"};
    Named<TerrainKind> terrain_{"terrain kind"};
};

} // namespace muster::flintloque
