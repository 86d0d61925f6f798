#include "scenarios/reader/schema/flintloque/parts.hpp"

#include "scenarios/reader/schema/fieldcraft_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::flintloque {
namespace {

constexpr Limits modifier_limits{-50, 50};
constexpr Limits percent_limits{-200, 200, true};
constexpr Limits length_limits = length_between(0, 1000);
constexpr int max_shots = 12;
constexpr int max_crew = 10;
constexpr int first_march = static_cast<int>(Summed::double_march);

const Names& march_keys() {
    static const Names keys{"double", "quick", "slow", "half_step"};
    return keys;
}

Value march_of(Fields& fields) {
    return fields.key("march", "The four marches, fastest first, as 24/18/12/6.");
}

std::array<std::optional<float>, 4> read_march(const Value& value) {
    constexpr std::array meanings{"A Double March, in cm.", "A Quick March, in cm.",
                                  "A Slow March, in cm.", "A Half Step, in cm."};
    Fields fields{value};
    std::array<std::optional<float>, 4> rates;
    for (int march = 0; march < 4; ++march)
        rates[march] = fields.key(march_keys()[march], meanings[march]).real(length_limits);
    fields.finish();
    return rates;
}

void check_march(const MarchRates& rates, const Value& entry) {
    for (int march = 1; march < 4; ++march) {
        if (rates[march] <= rates[march - 1]) continue;
        entry.warn(fmt::format("{}: march.{} ({}) is longer than march.{} ({})", entry.name(),
                               march_keys()[march], rates[march], march_keys()[march - 1],
                               rates[march - 1]));
    }
}

template <typename Kind> Kind priced_part(Fields& fields) {
    Kind part;
    part.name = fields.table().key();
    part.item = fields.table().name();
    part.stats[Summed::points] =
        static_cast<float>(fields["points"].whole(point_limits).value_or(0));
    return part;
}

Trait read_trait(Fields& fields) {
    auto trait = priced_part<Trait>(fields);
    const StatedStats stated = read_stats(fields);
    for (int stat = 0; stat < summed_count; ++stat)
        trait.stats.values[stat] = stated[stat].value_or(0);
    trait.initiative = fields.key("initiative", "Added to the initiative roll.")
                           .whole(modifier_limits)
                           .value_or(0);
    trait.initiative_group =
        fold(fields
                 .key("initiative_group",
                      "Parts of one group count together toward a majority, for initiative.")
                 .text()
                 .value_or(trait.item));
    trait.leader_range =
        fields.key("leader_range", "It must keep within this many cm of its leader.")
            .real(length_limits)
            .value_or(0);
    trait.shaken_by_losses_within =
        fields.key("shaken_by_losses_within", "It is shaken by any loss within this many cm.")
            .real(length_limits)
            .value_or(0);
    trait.fades_after_turn =
        fields
            .key("fades_after_turn",
                 "Its melee and initiative modifiers and its Interrupt Fire end after this turn.")
            .whole({0, max_turns})
            .value_or(max_turns);
    trait.rides = fields.key("rides", "Yes if it may have a mount.").flag().value_or(false);
    trait.charges =
        fields.key("charges", "Yes if it may charge when mounted.").flag().value_or(false);
    trait.charges_place = fields["charges"].place();
    trait.aimed_fire =
        fields.key("aimed_fire", "No if it may not use Aimed Fire.").flag().value_or(true);
    trait.interrupt_fire =
        fields.key("interrupt_fire", "Yes if it may use Interrupt Fire.").flag().value_or(false);
    trait.can_be_elite =
        fields.key("can_be_elite", "No if it may not be Elite.").flag().value_or(true);
    if (trait.fades_after_turn < max_turns && trait.stats[Summed::melee] == 0 &&
        trait.initiative == 0 && !trait.interrupt_fire) {
        fields["fades_after_turn"].warn(trait.item +
                                        ": fades_after_turn has no effect, because it "
                                        "ends only melee, initiative and interrupt_fire");
    }
    if (const Value group = fields["initiative_group"]; group && trait.initiative == 0)
        group.warn(trait.item + ": initiative_group has no effect without initiative");
    return trait;
}

void read_columns(Weapon& weapon, Fields& fields) {
    const std::vector<Value> ranges =
        fields.key("range", "Where this range band ends, in cm.").items(max_columns);
    const std::vector<Value> accuracies =
        fields.key("accuracy", "The chance to hit in this band, in percent.").items(max_columns);
    const std::vector<Value> impacts =
        fields.key("impact", "The Impact of a hit in this band.").items(max_columns);
    const Value& entry = fields.table();
    if (accuracies.size() != ranges.size() || impacts.size() != ranges.size()) {
        entry.refuse(fmt::format("{} needs a range, an accuracy and an impact for each column, but "
                                 "has {}, {} and {}",
                                 entry.name(), ranges.size(), accuracies.size(), impacts.size()));
        return;
    }
    for (std::size_t at = 0; at < ranges.size(); ++at) {
        weapon.columns.push_back({ranges[at].real(length_between(0.1, 1000)).value_or(1),
                                  accuracies[at].whole(percent_limits).value_or(0),
                                  impacts[at].whole({0, max_impact}).value_or(0)});
        if (at == 0) continue;
        Column& column = weapon.columns.back();
        const Column& nearer = weapon.columns[weapon.columns.size() - 2];
        if (column.range <= nearer.range) {
            ranges[at].warn(
                fmt::format("{}: the ranges are out of order, so column {} is never used",
                            entry.name(), at + 1));
            column.range = nearer.range;
        } else if (column.accuracy > nearer.accuracy) {
            accuracies[at].warn(entry.name() + ": accuracy rises with the range");
        }
    }
}

WeaponPart read_arm(Fields& fields) {
    auto arm = priced_part<WeaponPart>(fields);
    arm.melee = fields["melee"].whole(modifier_limits).value_or(0);
    arm.weapon.blast =
        fields.key("blast", "The radius of its burst, in cm. Without a crew, it is a grenade.")
            .real(length_between(0, 100))
            .value_or(0);
    arm.weapon.shots = fields.key("shots", "The shots that it fires at once, at one target.")
                           .whole({1, max_shots})
                           .value_or(1);
    arm.weapon.crew = fields.key("crew", "The figures that serve it, which makes it a gun.")
                          .whole({1, max_crew})
                          .value_or(0);
    const std::optional<int> steps =
        fields.key("reload_steps", "The steps that reloading takes.").whole({0, 20});
    arm.weapon.reload_steps = steps.value_or(0);
    arm.weapon.ammo = read_ammo(fields);
    read_columns(arm.weapon, fields);
    if (!steps && !arm.weapon.columns.empty() && !arm.weapon.is_grenade() && arm.weapon.ammo != 1) {
        fields.table().warn(arm.item + " has no reload_steps, so never reloads");
    }
    if (arm.weapon.columns.empty() && (fields["shots"] || fields["crew"])) {
        fields.table().refuse(arm.item + " has shots or a crew, but no range to fire at");
    } else if (arm.weapon.columns.empty() && arm.weapon.ammo > 0) {
        fields["ammo"].refuse(arm.item + " has ammo, but no range to fire at");
    } else if (arm.weapon.columns.empty() &&
               (arm.weapon.is_grenade() || arm.weapon.reload_steps > 0)) {
        fields.table().warn(arm.item + " has no range, so it never fires, and its blast or "
                                       "reload_steps has no effect");
    } else if (arm.weapon.is_grenade() && arm.weapon.reload_steps > 0) {
        fields["blast"].warn(
            arm.item + ": blast makes it a grenade, which is thrown once in a "
                       "battle. It never reloads, so reload_steps has no effect. A gun needs crew");
    }
    return arm;
}

Mount read_mount(Fields& fields) {
    auto mount = priced_part<Mount>(fields);
    mount.body.steady = fields["steady"].whole(modifier_limits).value_or(0);
    mount.body.wounds = fields["wounds"].required().whole({1, max_wounds}).value_or(1);
    const auto rates = read_march(march_of(fields).required());
    for (int march = 0; march < 4; ++march) mount.body.march[march] = rates[march].value_or(0);
    check_march(mount.body.march, fields.table());
    return mount;
}

ReputationPart read_repute(Fields& fields) {
    static const Names names{"professional", "heroic", "aggressive", "cowardly", "dastardly"};
    auto repute = priced_part<ReputationPart>(fields);
    const auto found = std::ranges::find(names, fold(repute.name));
    if (found == names.end()) {
        fields.table().refuse(unknown("reputation", repute.name, names),
                              Problem::Kind::unknown_name);
    } else {
        repute.reputation = static_cast<Reputation>(found - names.begin());
    }
    for (const char* key :
         {"specials", "base", "mounted", "tags", "flies", "infiltrates", "hidden"}) {
        if (const Value given = fields[key]; given && found == names.begin())
            given.refuse(given.name() +
                         " is not allowed: a list that marks no leader gets a Professional, who is "
                         "no different from the rest of his line");
    }
    return repute;
}

} // namespace

void Grants::read(Fields& fields, const SpecialRules& rules) {
    rules.read_given(fields, specials);
    base = fields.key("base", "The width of its base, in cm.")
               .real(length_between(1, 10))
               .value_or(fields["base"].is_cleared() ? 0 : base);
    mounted = fields.key("mounted", "Yes if it counts as mounted, with no mount to shoot.")
                  .flag()
                  .value_or(mounted);
    read_fieldcraft(fieldcraft, fields);
}

MarchRates Stats::march() const {
    return {values[first_march], values[first_march + 1], values[first_march + 2],
            values[first_march + 3]};
}

void Stats::operator+=(const Stats& other) {
    for (int stat = 0; stat < summed_count; ++stat) values[stat] += other.values[stat];
}

std::string stat_key(Summed stat) {
    static const Names keys{"points",   "steady",     "wounds",       "melee",
                            "accuracy", "discipline", "march_percent"};
    const int index = static_cast<int>(stat);
    return index < first_march ? keys[index] : "march." + march_keys()[index - first_march];
}

StatedStats read_stats(Fields& fields) {
    constexpr std::array<Limits, first_march> limits{
        point_limits,    modifier_limits, {-max_wounds, max_wounds},
        modifier_limits, percent_limits,  modifier_limits,
        {-100, 200}};
    constexpr std::array<const char*, first_march> meanings{
        "What one costs. For a troop that is made of parts, leave it blank for their sum.",
        "Added to Steady Checks.",
        "The wounds that it can take.",
        "Added to melee rolls.",
        "Added to the chance to hit, in percentage points.",
        "Added to rolls that test Discipline.",
        "Added to every march, in percent."};
    StatedStats stated;
    for (int stat = 0; stat < first_march; ++stat) {
        const auto value =
            fields.key(stat_key(static_cast<Summed>(stat)), meanings[stat]).whole(limits[stat]);
        if (value) stated[stat] = static_cast<float>(*value);
    }
    std::ranges::copy(read_march(march_of(fields)), stated.begin() + first_march);
    return stated;
}

std::vector<const Trait*> Parts::traits() const {
    std::vector<const Trait*> found;
    for (const Named<Trait>* table : {&races, &experience, &types}) {
        for (const Trait& trait : table->all()) found.push_back(&trait);
    }
    if (elite) found.push_back(&*elite);
    return found;
}

std::vector<const Part*> Parts::all() const {
    std::vector<const Part*> found;
    std::ranges::copy(traits(), std::back_inserter(found));
    const auto add = [&](const auto& table) {
        for (const Part& part : table.all()) found.push_back(&part);
    };
    add(weapons);
    add(mounts);
    add(reputations);
    return found;
}

void read_parts(Parts& parts, Fields& catalogue, SpecialRules& specials) {
    parts.specials = &specials;
    std::unordered_map<std::string, int> group_modifiers;
    const auto with_shared_keys = [&](auto reader) {
        return [&parts, reader](Fields& fields) {
            auto part = reader(fields);
            part.labels.read(fields);
            part.grants.read(fields, *parts.specials);
            return part;
        };
    };
    const auto trait = [&](Fields& fields) {
        Trait read = with_shared_keys(read_trait)(fields);
        check_march(read.stats.march(), fields.table());
        if (read.initiative != 0 &&
            group_modifiers.emplace(read.initiative_group, read.initiative).first->second !=
                read.initiative) {
            fields.table().refuse(read.item + " differs in initiative from the rest of its group");
        }
        return read;
    };
    parts.races.read(catalogue["races"].required(), trait);
    parts.experience.read(catalogue["experience"], trait);
    parts.types.read(catalogue["types"], trait);
    if (Fields elite{catalogue["elite"]}; elite.table()) {
        parts.elite = trait(elite);
        elite.finish();
    }
    parts.weapons.read(catalogue["weapons"], with_shared_keys(read_arm));
    for (int at = 0; at < std::ssize(parts.weapons.all()); ++at) parts.weapons[at].place = at;
    specials.resolve_weapons(transformed(parts.weapons.all(), [](const WeaponPart& arm) {
        return Mentionable{arm.name, arm.labels};
    }));
    parts.mounts.read(catalogue["mounts"], with_shared_keys(read_mount));
    parts.reputations.read(catalogue["reputations"], with_shared_keys(read_repute));
    if (parts.reputations.find("professional") == nullptr) {
        parts.reputations.add("professional", {{"professional", "reputations.professional", {}}});
    }
}

} // namespace muster::flintloque
