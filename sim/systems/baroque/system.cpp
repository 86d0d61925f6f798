#include "sim/systems/baroque/system.hpp"

#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {
namespace {

/// The lists are in the order of `Ending`, `Cause` and `Ability`.
Vocabulary words() {
    return {.title = "Basic Baroque",
            .unit = "unit",
            .leader = "general",
            .harm = "VBU",
            .endings = {{"army_broke", "an army broke"},
                        {"both_broke", "both broke: a draw"},
                        {"fewer_losses", "time: less VD lost"},
                        {"level", "level: a draw"}},
            .causes = {{"fire", "fire"},
                       {"melee", "melee"},
                       {"flank", "flank attack"},
                       {"overrun", "overrun"},
                       {"trapped", "no room to retreat"},
                       {"swept_away", "a friend's rout"},
                       {"retreat", "retreat move"}},
            .abilities = {{"fire", "volleys"},
                          {"regimental_gun", "regimental guns"},
                          {"charge", "charges"},
                          {"flank_charge", "flank charges"},
                          {"melee", "melees fought"},
                          {"impetus", "Impetus"},
                          {"pistols", "point-blank pistols"},
                          {"pike_depth", "pike depth"},
                          {"support", "supports"},
                          {"pursuit", "pursuits"},
                          {"rally", "rallies"},
                          {"retreat_move", "retreat moves"}},
            .measures = {{"vd_lost", "VD lost"}}};
}

bool pays_for(const Profile& profile, Ability ability) {
    switch (ability) {
    case Ability::fire: return !profile.weapon.bands.empty();
    case Ability::regimental_gun: return profile.regimental_gun;
    case Ability::impetus: return profile.impetus > 0;
    case Ability::pistols: return profile.has_pistols();
    case Ability::pike_depth: return profile.is_pike_block();
    default: return false;
    }
}

class Baroque final : public System {
public:
    std::string name() const override { return std::string(system_name); }
    std::string default_catalogue() const override { return "pike-and-shot"; }
    std::string default_scenario() const override { return "pitched-battle"; }
    const Vocabulary& vocabulary() const override { return vocabulary_; }

    std::vector<BenchCase> bench_cases() const override {
        return {{"baroque", default_catalogue(),
                 "1 gallopers+general, 2 trotters, 4 foot, 1 musketeers, 1 guns", "balanced",
                 8'000}};
    }

    std::shared_ptr<const muster::Catalogue> read_catalogue(const Node& document) const override {
        return std::make_shared<const Catalogue>(document);
    }
    std::shared_ptr<const muster::Commander> read_commander(const Node& document) const override {
        return std::make_shared<const BasicCommander<Game>>(document, system_name);
    }
    std::unique_ptr<muster::Match> prepare(const Matchup& matchup) const override {
        return std::make_unique<Match>(matchup);
    }
    Odds odds(const Matchup& matchup, const Attack& attack) const override {
        return Game::odds(matchup, attack);
    }

    std::vector<int> paid_abilities(const Army& army) const override {
        std::vector<int> places;
        for (int place = 0; place < ability_count; ++place) {
            bool paid = false;
            for (std::size_t line = 0; line < army.lines.size(); ++line) {
                paid |= army.lines[line].count > 0 &&
                        pays_for(unit_of(army.lines[line]).profile, static_cast<Ability>(place));
            }
            if (paid) places.push_back(place);
        }
        return places;
    }

    Names pricing_notes(const Scenario& /*scenario*/) const override { return {}; }

private:
    Vocabulary vocabulary_ = words();
};

} // namespace

const System& system() {
    static const Baroque instance;
    return instance;
}

} // namespace muster::baroque
