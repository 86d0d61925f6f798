// Flintloque's figures, as a points formula sees them.

#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"

namespace muster::flintloque {
namespace {

/// A figure whose weapons reach no further than this, in cm, does most of its work in melee.
constexpr float short_reach = 20;

std::string term_for(const char* kind, const Part& part) { return fold(kind + ("-" + part.name)); }

} // namespace

FormulaProfile Unit::formula_profile() const {
    const Profile own = profile();
    const Body& walker = own.has_mount() ? own.mount : own.body;
    FormulaProfile made{{"steady", own.body.steady},
                        {"wounds", own.body.wounds},
                        {"discipline", own.discipline},
                        {"march", walker.march[1] * (100.0 + own.march_percent) / 100}};
    float reach = 0;
    for (const WeaponPart* arm : weapons) {
        if (arm->weapon.columns.empty()) continue;
        made[term_for("weapon", *arm)] = 1;
        reach = std::max(reach, arm->weapon.reach());
    }
    const bool close = reach <= short_reach;
    if (reach > 0) made[close ? "close_accuracy" : "accuracy"] = own.accuracy;
    made[close ? "close_melee" : "melee"] = own.melee + own.weapon_melee;
    if (close && (own.has_mount() || own.always_mounted)) made["close_rider"] = 1;
    if (type != nullptr) made[term_for("type", *type)] = 1;
    if (mount != nullptr) made[term_for("mount", *mount)] = 1;
    if (own.always_mounted) made["mounted"] = 1;
    add_fieldcraft(fieldcraft(), made);
    return made;
}

std::vector<FormulaTerm> Catalogue::formula_terms() const {
    std::vector<FormulaTerm> terms{{"steady", "Steady", 1},
                                   {"wounds", "Wounds", 1},
                                   {"melee", "Melee, if it shoots beyond 20 cm", 1},
                                   {"close_melee", "Melee, if it does not", 1},
                                   {"accuracy", "Accuracy, if it shoots beyond 20 cm", 5},
                                   {"close_accuracy", "Accuracy, if it shoots less far", 5},
                                   {"discipline", "Discipline", 1},
                                   {"march", "Quick March in cm, or its mount's", 3}};
    for (const Trait& type : parts_.types.all())
        terms.push_back({term_for("type", type), type.printed_name()});
    for (const WeaponPart& arm : parts_.weapons.all()) {
        if (!arm.weapon.columns.empty())
            terms.push_back({term_for("weapon", arm), arm.printed_name()});
    }
    for (const Mount& mount : parts_.mounts.all())
        terms.push_back({term_for("mount", mount), "Rides: " + mount.printed_name()});
    terms.push_back({"mounted", "Counts as mounted"});
    terms.push_back({"close_rider", "Mounted, with no shot beyond 20 cm"});
    add_fieldcraft_terms(terms);
    return terms;
}

/// Half are like the catalogue's troops, and half are of any parts.
std::optional<UnitType> Catalogue::draw_profile(Generator& generator) const {
    const std::optional<UnitType> drawn =
        troops.empty() || generator.one_in(2) ? draw_unit(generator) : generator.pick(troops);
    if (!drawn) return std::nullopt;
    Unit unit = dynamic_cast<const Unit&>(*drawn->details);
    unit.troop.clear();
    unit.grants.specials.clear();
    for (const auto& [stat, step] : {std::pair{Summed::steady, 1},
                                     {Summed::wounds, 1},
                                     {Summed::melee, 1},
                                     {Summed::accuracy, 10},
                                     {Summed::discipline, 1},
                                     {Summed::march_percent, 20}})
        unit.adjustment[stat] += static_cast<float>(step * generator.between(-1, 1));
    if (unit.stats()[Summed::steady] < 1) return std::nullopt;
    return type_if_legal(std::move(unit));
}

} // namespace muster::flintloque
