#pragma once

#include "core/baroque/battle.hpp"
#include "scenarios/reader/schema/baroque/troop.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

namespace muster::baroque {

constexpr std::string_view system_name = "baroque";
/// A list's line that has this key may be a whole profile, without a troop.
constexpr const char* strength_key = "vbu";
/// Keys that are abbreviations, as they are printed.
inline constexpr std::array abbreviations{"VBU", "VD"};

inline const TroopDetails& unit_of(const Line& line) {
    return dynamic_cast<const TroopDetails&>(*line.unit.details);
}

/// Enters the army's units in `setup` as one side.
void enlist(const Army& army, Side side, Setup& setup);

class Catalogue : public muster::Catalogue {
public:
    explicit Catalogue(const Node& document, KeyLog* log = nullptr);

    std::shared_ptr<const Scenario> read_scenario(const Node& document,
                                                  const Node& own) const override;
    std::optional<UnitType> draw_unit(Generator& generator) const override;
    std::optional<UnitType> as_leader(const UnitType& unit, std::optional<int> part) const override;
    std::vector<FormulaTerm> formula_terms() const override;
    std::optional<UnitType> draw_profile(Generator& generator) const override;
    PrintTerms print_terms() const override;
    Names roster_facts(const Army& army) const override;

    const Rules& game_rules() const { return tables_.rules; }

private:
    UnitType read_unit_type(Fields& row) const override;
    std::string appoint_leader(Line& line) const override;
    UnitType type_of(TroopDetails troop) const;
    /// At the sum of its parts.
    std::optional<UnitType> type_if_legal(TroopDetails troop) const;

    TroopTables tables_;
    Named<TroopDetails> troops_{"troop"};
    Named<TerrainKind> terrain_{"terrain kind"};
};

} // namespace muster::baroque
