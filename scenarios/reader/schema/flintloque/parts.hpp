#pragma once

#include "core/flintloque/profile.hpp"
#include "scenarios/reader/schema/named.hpp"
#include "scenarios/reader/schema/printed.hpp"
#include "scenarios/reader/schema/special_rules.hpp"

namespace muster {
class Catalogue;
}

namespace muster::flintloque {

constexpr Limits point_limits{-10'000, 10'000};

/// The stats that are sums of parts, and that a troop or a line may state instead.
enum class Summed : std::uint8_t {
    points,
    steady,
    wounds,
    melee,
    accuracy,
    discipline,
    march_percent,
    double_march,
    quick_march,
    slow_march,
    half_step,
};
constexpr int summed_count = 11;

/// A number for each of those stats.
struct Stats {
    std::array<float, summed_count> values{};

    float& operator[](Summed stat) { return values[static_cast<int>(stat)]; }
    float operator[](Summed stat) const { return values[static_cast<int>(stat)]; }
    int whole(Summed stat) const { return static_cast<int>((*this)[stat]); }
    MarchRates march() const;
    void operator+=(const Stats& other);
};

/// The stats that a table writes, in the order of `Summed`.
using StatedStats = std::array<std::optional<float>, summed_count>;
StatedStats read_stats(Fields& fields);
/// Its key in a file, such as `march.quick`.
std::string stat_key(Summed stat);

/// What any part, troop or line may give a figure, besides its stats.
struct Grants {
    std::vector<int> specials; ///< places in the catalogue's table
    float base = 0;            ///< cm across; 0 for no change
    bool mounted = false;
    Fieldcraft fieldcraft;

    /// Reads the keys over what it has.
    void read(Fields& fields, const SpecialRules& rules);
};

/// Anything with a name and a price.
struct Part {
    std::string name;
    std::string item; ///< its key in the catalogue, such as `races.orc`
    Stats stats;      ///< what it adds to a figure
    Labels labels;
    Grants grants;

    std::string printed_name() const { return name_in_print(name, labels); }
};

/// A race, an experience level, a troop type or Elite.
struct Trait : Part {
    int initiative = 0;
    std::string initiative_group; ///< folded; parts that share one are counted together
    float leader_range = 0;
    float shaken_by_losses_within = 0;
    int fades_after_turn = max_turns;
    bool rides = false;
    bool charges = false;
    Place charges_place;
    bool aimed_fire = true;
    bool interrupt_fire = false;
    bool can_be_elite = true;
};

struct WeaponPart : Part {
    int place = 0; ///< in the catalogue's table of weapons
    int melee = 0;
    Weapon weapon; ///< without columns if it does not fire
};

struct Mount : Part {
    Body body;
};

struct ReputationPart : Part {
    Reputation reputation = Reputation::professional;
};

struct Parts {
    const muster::Catalogue* catalogue = nullptr;
    const SpecialRules* specials = nullptr;
    Named<Trait> races{"race"};
    Named<Trait> experience{"experience level"};
    Named<Trait> types{"type"};
    std::optional<Trait> elite;
    Named<ReputationPart> reputations{"reputation"};
    Named<WeaponPart> weapons{"weapon"};
    Named<Mount> mounts{"mount"};

    /// The races, the experience levels, the types and Elite.
    std::vector<const Trait*> traits() const;
    /// Every part but the specials, table by table.
    std::vector<const Part*> all() const;
};

const SpecialTerms& special_terms();

/// Reads a catalogue's tables of parts. Professional is there even if the catalogue omits it.
void read_parts(Parts& parts, Fields& catalogue, SpecialRules& specials);

} // namespace muster::flintloque
