#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include "core/flintloque/battle.hpp"
#include "scenarios/reader/schema/flintloque/two_prices.hpp"
#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/schema/terrain.hpp"

#include <set>

namespace muster::flintloque {
namespace {

/// The part that a figure has if it names none, or else the table's first.
template <typename Entry> const Part* baseline_of(const Named<Entry>& table, const char* usual) {
    const Entry* found = table.find(usual);
    return found != nullptr || table.all().empty() ? found : &table.all().front();
}

template <typename Entry, typename Test>
const Entry* draw_part(const Named<Entry>& table, Generator& generator, Test test) {
    std::vector<const Entry*> fitting;
    for (const Entry& part : table.all()) {
        if (test(part)) fitting.push_back(&part);
    }
    return fitting.empty() ? nullptr : generator.pick(fitting);
}

/// A part's `charges` counts only on a mount. It is suspect if troops have it on foot, or if it is
/// on a part that does not ride and no troop shows that it is meant for riders.
void warn_of_charges_on_foot(const Parts& parts, const Named<Unit>& troops, Problems& problems) {
    std::unordered_map<const Trait*, Names> on_foot;
    std::set<const Trait*> ridden;
    for (const Unit& troop : troops.all()) {
        for (const Trait* trait : troop.traits()) {
            if (troop.mount != nullptr || troop.is_always_mounted())
                ridden.insert(trait);
            else
                on_foot[trait].push_back(troop.troop);
        }
    }
    for (const Trait* trait : parts.traits()) {
        const Names& walkers = on_foot[trait];
        if (!trait->charges ||
            (walkers.empty() && (trait->rides || trait->grants.mounted || ridden.contains(trait))))
            continue;
        problems.warn(trait->charges_place,
                      trait->item +
                          ": charges needs a mount, so it has no effect on a figure on foot" +
                          (walkers.empty() ? "" : ", such as " + walkers.front()));
    }
}

} // namespace

Catalogue::Catalogue(const Node& document, KeyLog* log) {
    Problems problems;
    Fields fields{document, problems, log};
    system = system_name;
    read_heading(*this, document, fields, system_name);
    rules = read_rules(fields["rules"], rule_table::rows, rules_.values);
    size = {rules_["min_figures"], rules_["max_figures"]};
    specials.read(fields["specials"], special_terms(), rules_.values);
    parts_.catalogue = this;
    read_parts(parts_, fields, specials);
    list_parts();
    surcharges = read_surcharges(fields["surcharges"], *this);
    terrain_ = read_terrain_kinds(
        fields["terrain"],
        {{Going::clear, Going::difficult, Going::bogging, Going::blocking, Going::linear},
         Cover::heavy,
         Sight::area});
    troops_.read(
        fields["troops"],
        [&](Fields& row) {
            Unit unit = read_unit(row, parts_, nullptr);
            unit.troop = row.table().key();
            allow_troop_rules(row);
            return unit;
        },
        true);
    formula = read_formula(fields[formula_table], Catalogue::formula_terms());
    finish_keys(fields);
    warn_of_charges_on_foot(parts_, troops_, problems);

    for (const Unit& unit : troops_.all())
        troops.emplace_back(type_of(unit)).hash = hash_of(unit.troop);
    read_list_rules(fields);
    for (const Value& entry : fields["troops"].entries()) {
        const Unit* troop = entry.place().is_shipped() ? nullptr : troops_.find(entry.key());
        if (const auto slip = troop ? two_prices_of_troop(*troop, troops_) : std::nullopt)
            entry.warn(*slip);
    }
}

void Catalogue::list_parts() {
    const std::array baselines{baseline_of(parts_.experience, "average"),
                               baseline_of(parts_.types, "regular"),
                               baseline_of(parts_.reputations, "professional")};
    for (const Part* part : parts_.all()) {
        const bool for_leader = part->item.starts_with("reputations.");
        places_[part] = static_cast<int>(parts.size());
        parts.push_back({part->item, part->stats.whole(Summed::points),
                         static_cast<int>(point_limits.low),
                         std::ranges::find(baselines, part) != baselines.end(),
                         for_leader ? part->item : "", part->labels});
    }
    add_specials_to_parts();
    allow_swaps_in({"races", "experience", "types", "weapons", "mounts", "specials"});
}

UnitType Catalogue::type_of(Unit unit) const {
    UnitType type;
    type.name = type.troop = troop_text(unit, troops_);
    type.points = unit.stats().whole(Summed::points);
    for (const Part* part : unit.parts()) type.parts.push_back(places_.at(part));
    const UnitSpecials own = unit.specials();
    for (const int special : own.paid) type.parts.push_back(part_of_special(special));
    type.specials = own.all;
    type.weapon_specials = unit.weapon_specials();
    type.labels = unit.labels;
    if (const Unit* base = unit.troop.empty() ? nullptr : troops_.find(unit.troop)) {
        type.base = troops_.place_of(*base);
        type.swaps = unit.swaps;
        const Additions added = additions_to(after_swaps(*base, unit), unit);
        for (const Part* part : added.parts) {
            if (part != unit.reputation || unit.reputation->reputation != Reputation::professional)
                type.additions.push_back(places_.at(part));
        }
        for (const int special : added.specials) type.additions.push_back(part_of_special(special));
    }

    type.adjustment = unit.adjustment.whole(Summed::points);
    type.leads = unit.reputation != nullptr;
    type.crewed = std::ranges::any_of(unit.weapons,
                                      [](const WeaponPart* arm) { return arm->weapon.is_gun(); });
    type.hash = hash_of_parts(type);
    type.details = std::make_shared<const Unit>(std::move(unit));
    return type;
}

std::optional<UnitType> Catalogue::type_if_legal(Unit unit) const {
    if (illegality(unit)) return std::nullopt;
    return type_of(std::move(unit));
}

UnitType Catalogue::read_unit_type(Fields& row) const {
    Unit unit = read_unit(row, parts_, &troops_);
    Names offered;
    const auto add = [&](const std::vector<int>& options) {
        for (const int option : options) {
            if (swap_of(option) == nullptr) offered.push_back(parts[option].item);
        }
    };
    for (const Faction& faction : factions) add(faction.options);
    if (const auto troop = find_troop(unit.troop); troop && troop_rules[*troop].options)
        add(*troop_rules[*troop].options);
    if (const auto slip = two_prices_of_line(unit, troops_, offered)) row.table().warn(*slip);
    return type_of(std::move(unit));
}

std::string Catalogue::appoint_leader(Line& line) const {
    line.points += parts_.reputations.find("professional")->stats.whole(Summed::points);
    return "No leader is named, so the dearest figure (" + line.unit.name +
           ") leads, as a Professional.";
}

std::optional<UnitType> Catalogue::as_leader(const UnitType& unit, std::optional<int> part) const {
    Unit leader = dynamic_cast<const Unit&>(*unit.details);
    leader.reputation = parts_.reputations.find("professional");
    for (const ReputationPart& reputation : parts_.reputations.all()) {
        if (places_.at(&reputation) == part) leader.reputation = &reputation;
    }
    if (part && *part >= part_of_special(0))
        leader.grants.specials.push_back(*part - part_of_special(0));
    return type_if_legal(std::move(leader));
}

/// At most one firearm, one melee weapon and one grenade, since a second of a kind adds little.
/// Some figures lack a firearm and some riders a mount, or those could not be told from the race.
std::optional<UnitType> Catalogue::draw_unit(Generator& generator) const {
    Unit unit;
    unit.catalogue = this;
    const auto draw = [&](const auto& table) {
        return draw_part(table, generator, [](const Part& /*part*/) { return true; });
    };
    unit.race = draw(parts_.races);
    unit.experience = draw(parts_.experience);
    unit.type = draw(parts_.types);
    if (parts_.elite && generator.one_in(5)) unit.elite = &*parts_.elite;
    if (std::ranges::any_of(unit.traits(), &Trait::rides) && !unit.is_always_mounted() &&
        !generator.one_in(3)) {
        unit.mount = draw(parts_.mounts);
    }
    const auto arm = [&](bool wanted, auto test) {
        const auto fits = [&](const WeaponPart& part) { return test(part.weapon); };
        const WeaponPart* drawn = wanted ? draw_part(parts_.weapons, generator, fits) : nullptr;
        if (drawn != nullptr) unit.weapons.push_back(drawn);
    };
    arm(!generator.one_in(5),
        [](const Weapon& w) { return !w.columns.empty() && !w.is_grenade(); });
    arm(!generator.one_in(3), [](const Weapon& w) { return w.columns.empty(); });
    arm(generator.one_in(5), [](const Weapon& w) { return !w.columns.empty() && w.is_grenade(); });
    if (const std::optional<int> special = draw_special(generator)) {
        unit.grants.specials = {*special};
        if (why_idle(specials[*special], specials.terms(), unit.facts()))
            unit.grants.specials.clear();
    }
    return type_if_legal(std::move(unit));
}

} // namespace muster::flintloque
