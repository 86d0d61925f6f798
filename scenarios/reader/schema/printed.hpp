#pragma once

#include "scenarios/reader/schema/labels.hpp"

#include <map>

// What a rule system puts on a roster or a price list. All text in it is plain.
namespace muster {

/// Boxes to tick off.
struct Boxes {
    std::string label;
    int count = 0;
};

struct PrintedRule {
    std::string name;
    std::string wording;

    bool operator==(const PrintedRule&) const = default;
};

/// A unit's final profile.
struct PrintedProfile {
    Names make;  ///< what it is, such as its race and its type
    Names stats; ///< under `PrintTerms::stats`
    std::string mount;
    Names mount_stats;
    Names weapons;
    std::vector<Boxes> harm;
    std::vector<Boxes> reloads;
    std::vector<Boxes> ammunition;
    std::vector<PrintedRule> rules; ///< those of its parts, apart from its specials
};

/// What a catalogue's sheets have in common.
struct PrintTerms {
    std::string roster_title = "Roster";
    Names stats;
    std::string stats_legend;
    /// The first column has each weapon's name as a profile gives it. A heading that starts with
    /// `>` is of numbers.
    Names weapon_headings;
    std::vector<Names> weapons;
    std::string weapons_legend;
    /// What a part does to a profile, by its key, for when it is offered as an option.
    std::map<std::string, std::string> part_effects;
};

/// Its title, or else its name with capitals.
inline std::string name_in_print(const std::string& name, const Labels& labels) {
    return labels.title.empty() ? in_title_case(name) : labels.title;
}

} // namespace muster
