#include "sim/systems/baroque/system.hpp"
#include "sim/systems/common/row_names.hpp"

#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"

#include <set>

namespace muster::baroque {
namespace {

/// The lists are in the order of `Ending` and `Cause`.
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
            .abilities = terms_of(counters),
            .measures = {{"vd_lost", "VD lost"}}};
}

void add_paid_abilities(const Profile& profile, std::set<int>& paid) {
    const auto add = [&](Ability ability) { paid.insert(ability.index); };
    if (!profile.weapon.bands.empty()) add("fire");
    if (profile.regimental_gun) add("regimental_gun");
    if (profile.impetus > 0) add("impetus");
    if (profile.has_pistols()) add("pistols");
    if (profile.is_pike_block()) add("pike_depth");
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
        std::set<int> paid;
        for (const Line& line : army.lines) {
            if (line.count > 0) add_paid_abilities(unit_of(line).profile, paid);
        }
        return {paid.begin(), paid.end()};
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
