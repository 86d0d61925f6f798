#include "scenarios/reader/schema/flintloque/unit.hpp"
#include "core/flintloque/specials.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::flintloque {
namespace {

/// The parts that `unit` has and `base` has not, if adding them to `base` makes `unit`.
std::optional<Names> additions(const Unit& unit, const Unit& base) {
    const auto& kept = base.weapons;
    if (kept.size() > unit.weapons.size() ||
        !std::equal(kept.begin(), kept.end(), unit.weapons.begin()) ||
        (base.mount != nullptr && unit.mount == nullptr) ||
        (base.elite != nullptr && unit.elite == nullptr)) {
        return std::nullopt;
    }
    const Additions added = additions_to(base, unit);
    Names names = transformed(added.parts, &Part::name);
    for (const int special : added.specials)
        names.push_back(unit.catalogue->specials[special].name);
    return names;
}

std::string weapon_text(const WeaponPart& arm) {
    Names facts = transformed(arm.weapon.columns, [](const Column& column) {
        return fmt::format("{} cm {}%/{}", column.range, column.accuracy, column.impact);
    });
    if (arm.weapon.shots > 1) facts.push_back(fmt::format("{} shots", arm.weapon.shots));
    if (arm.weapon.ammo > 0) facts.push_back(fmt::format("ammo {}", arm.weapon.ammo));
    if (arm.weapon.bursts()) facts.push_back(fmt::format("blast {} cm", arm.weapon.blast));
    if (arm.weapon.is_gun())
        facts.push_back(fmt::format("crew of {} (house rules for artillery)", arm.weapon.crew));
    if (arm.weapon.reload_steps > 0) {
        facts.push_back(fmt::format("reload {}", arm.weapon.reload_steps));
    }
    if (arm.melee != 0) facts.push_back(fmt::format("melee {:+}", arm.melee));
    return joined(facts, ", ");
}

void explain_grants(const Unit& unit, std::vector<Stat>& lines) {
    const Profile profile = unit.profile();
    if (const float base = std::max(profile.body.base, profile.mount.base); base > 0)
        lines.push_back(
            {"base", fmt::format("{}", base), "cm across, which is also its engagement range"});
    if (profile.always_mounted)
        lines.push_back({"mounted", "yes", "it counts as mounted, with no mount to shoot"});
    explain_fieldcraft(unit.fieldcraft(), special_terms(), lines);
    explain_specials(unit.catalogue->specials, unit.specials(), lines, unit.weapon_specials());
}

} // namespace

std::vector<const Trait*> Unit::traits() const {
    std::vector<const Trait*> found{race, experience, type, elite};
    std::erase(found, nullptr);
    return found;
}

std::vector<const Part*> Unit::parts() const {
    std::vector<const Part*> found{race, experience, type, elite};
    found.insert(found.end(), weapons.begin(), weapons.end());
    found.insert(found.end(), {mount, reputation});
    std::erase(found, nullptr);
    return found;
}

UnitSpecials Unit::specials() const {
    if (catalogue == nullptr || catalogue->specials.all().empty()) return {};
    std::vector<int> given;
    for (const Part* part : parts())
        std::ranges::copy(part->grants.specials, std::back_inserter(given));
    std::ranges::copy(grants.specials, std::back_inserter(given));
    return catalogue->specials.of_unit(given);
}

std::vector<const Surcharge*> Unit::surcharges() const {
    std::vector<const Surcharge*> paid;
    if (catalogue == nullptr || catalogue->surcharges.empty()) return paid;
    Names items = transformed(parts(), &Part::item);
    for (const int special : specials().paid) items.push_back(catalogue->specials[special].item);
    for (const Surcharge& each : catalogue->surcharges) {
        if (each.is_paid_by(items)) paid.push_back(&each);
    }
    return paid;
}

bool Unit::is_always_mounted() const {
    return grants.mounted ||
           std::ranges::any_of(parts(), [](const Part* part) { return part->grants.mounted; });
}

Fieldcraft Unit::fieldcraft(bool with_flying_mount) const {
    Fieldcraft all = grants.fieldcraft;
    for (const Part* part : parts()) {
        Fieldcraft given = part->grants.fieldcraft;
        given.flies &= part != mount || with_flying_mount;
        all |= given;
    }
    return all;
}

Additions additions_to(const Unit& base, const Unit& unit) {
    std::vector<const Part*> old = base.parts();
    Additions added;
    for (const Part* part : unit.parts()) {
        const auto found = std::ranges::find(old, part);
        if (found == old.end()) {
            added.parts.push_back(part);
        } else {
            old.erase(found);
        }
    }
    if (unit.grants.specials.empty()) return added;
    Unit without = unit;
    without.grants.specials = base.grants.specials;
    const std::vector<int> had = without.own_specials();
    std::ranges::copy_if(unit.grants.specials, std::back_inserter(added.specials),
                         [&](int special) { return std::ranges::count(had, special) == 0; });
    return added;
}

Stats Unit::stats() const {
    Stats sum = adjustment;
    for (const Part* part : parts()) sum += part->stats;
    int extra = catalogue != nullptr ? catalogue->specials.points_of(specials()) : 0;
    for (const Surcharge* surcharge : surcharges()) extra += surcharge->points;
    sum[Summed::points] += static_cast<float>(extra);
    return sum;
}

Profile Unit::profile() const {
    const Stats sum = stats();
    Profile made;
    made.body = {sum.whole(Summed::steady), sum.whole(Summed::wounds), sum.march()};
    made.melee = sum.whole(Summed::melee);
    made.accuracy = sum.whole(Summed::accuracy);
    made.discipline = sum.whole(Summed::discipline);
    made.march_percent = sum.whole(Summed::march_percent);
    made.points = sum.whole(Summed::points);
    if (mount != nullptr) made.mount = mount->body;
    made.always_mounted = is_always_mounted();
    made.fieldcraft = fieldcraft(false);
    for (const Part* part : parts()) {
        float& base = (part == mount ? made.mount : made.body).base;
        base = std::max(base, part->grants.base);
    }
    if (grants.base > 0) made.body.base = made.mount.base = grants.base;
    for (const WeaponPart* arm : weapons) {
        const bool first = arm == weapons.front();
        made.weapon_melee = first ? arm->melee : std::max(made.weapon_melee, arm->melee);
        if (!arm->weapon.columns.empty()) made.weapons.push_back(arm->weapon);
    }
    for (const Trait* trait : traits()) {
        made.leader_range = std::max(made.leader_range, trait->leader_range);
        made.shaken_by_losses_within =
            std::max(made.shaken_by_losses_within, trait->shaken_by_losses_within);
        made.aimed_fire &= trait->aimed_fire;
        made.charges |= trait->charges;
        made.interrupt_fire |= trait->interrupt_fire;
        if (trait->fades_after_turn < max_turns) {
            made.fades_after_turn = std::min(made.fades_after_turn, trait->fades_after_turn);
            made.fading_melee += trait->stats.whole(Summed::melee);
        }
    }
    return made;
}

std::string troop_text(const Unit& unit, const Named<Unit>& troops) {
    if (const Unit* base = unit.troop.empty() ? nullptr : troops.find(unit.troop)) {
        if (std::optional<Names> added = additions(unit, after_swaps(*base, unit))) {
            const Names swaps = transformed(unit.swaps, &Swap::name);
            added->insert(added->begin(), swaps.begin(), swaps.end());
            added->insert(added->begin(), unit.troop);
            return joined(*added, "+");
        }
    }
    return joined(additions(unit, {}).value_or(Names{}), "+");
}

std::vector<Stat> Unit::explain() const {
    std::vector<Stat> lines;
    const Stats sum = stats();
    for (int index = 0; index < summed_count; ++index) {
        const auto stat = static_cast<Summed>(index);
        Names terms;
        for (const Part* part : parts()) {
            if (part->stats[stat] == 0) continue;
            terms.push_back(fmt::format("{} {:+}", part->name, part->stats[stat]));
        }
        if (stat == Summed::points) {
            for (const int special : specials().paid) {
                const SpecialRule& rule = catalogue->specials[special];
                terms.push_back(fmt::format("{} {:+}", rule.name, rule.points));
            }
            for (const Surcharge* each : surcharges())
                terms.push_back(fmt::format("surcharge {} {:+}", each->name, each->points));
        }
        if (adjustment[stat] != 0) {
            terms.push_back(fmt::format("as stated {:+}", adjustment[stat]));
        }
        if (stat == Summed::march_percent && terms.empty()) continue;
        lines.push_back({stat_key(stat), fmt::format("{}", sum[stat]), joined(terms, ", ")});
    }
    for (const WeaponPart* arm : weapons) lines.push_back({"weapon", arm->name, weapon_text(*arm)});
    if (mount != nullptr) {
        const Body& body = mount->body;
        lines.push_back(
            {"mount", mount->name,
             fmt::format("steady {}, wounds {}, march {}/{}/{}/{}", body.steady, body.wounds,
                         body.march[0], body.march[1], body.march[2], body.march[3])});
    }
    explain_grants(*this, lines);
    return lines;
}

} // namespace muster::flintloque
