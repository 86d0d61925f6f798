#include "sim/systems/flintloque/system.hpp"
#include "sim/systems/common/row_names.hpp"

#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"

#include <set>

namespace muster::flintloque {
namespace {

/// The lists are in the order of `Ending` and `Cause`.
Vocabulary words() {
    return {.title = "Flintloque",
            .unit = "figure",
            .leader = "leader",
            .harm = "wounds",
            .endings = {{"objectives_held", "objective taken"},
                        {"leader_killed", "leader killed"},
                        {"broke_out", "broke out"},
                        {"wiped_out", "a side wiped out"},
                        {"held_out", "held out to the end"},
                        {"more_objectives", "time: more objectives held"},
                        {"fewer_losses", "time: fewer losses"},
                        {"level", "level: a draw"}},
            .causes = {{"fire", "shot"},
                       {"grenade", "grenade"},
                       {"melee", "melee"},
                       {"routed", "routed"},
                       {"fled", "fled the table"}},
            .abilities = terms_of(counters),
            .measures = {}};
}

void add_paid_abilities(const Unit& unit, std::set<int>& paid) {
    const auto add = [&](Ability ability) { paid.insert(ability.index); };
    const Profile profile = unit.profile();
    for (const Weapon& weapon : profile.weapons) {
        add(weapon.is_grenade() ? Ability{"grenade"} : Ability{"fire"});
    }
    if (profile.charges) add("charge");
    if (profile.interrupt_fire) add("interrupt_fire");
    if (unit.reputation == nullptr || unit.reputation->stats[Summed::points] <= 0) return;
    switch (unit.reputation->reputation) {
    case Reputation::heroic: add("heroic_aura"); break;
    case Reputation::aggressive: add("aggressive_melee"); break;
    case Reputation::cowardly: add("cowardly_reload"); break;
    case Reputation::dastardly: add("dastardly_escape"); break;
    default: break;
    }
}

class Flintloque final : public System {
public:
    std::string name() const override { return std::string(system_name); }
    std::string default_catalogue() const override { return "valon"; }
    std::string default_scenario() const override { return "encounter"; }
    const Vocabulary& vocabulary() const override { return vocabulary_; }

    std::vector<BenchCase> bench_cases() const override {
        const std::string standard =
            "1 orc-line+veteran+leader, 6 orc-line, 2 orc-rifles, 3 elf-hussars";
        return {{"flintloque", "valon", standard, "balanced", 16'000},
                {"flintloque-rush", "valon", standard, "rush", 24'000},
                {"flintloque-5", "valon",
                 "1 orc-line+veteran+leader, 2 orc-line, 1 orc-rifles, 1 elf-hussars", "balanced",
                 12'000},
                {"flintloque-20", "valon",
                 "1 orc-line+veteran+leader, 11 orc-line, 3 orc-rifles, 5 elf-hussars", "balanced",
                 4'000}};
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

    std::vector<int> paid_abilities(const Army& army) const override {
        std::set<int> paid;
        for (const Line& line : army.lines) {
            if (line.count > 0) add_paid_abilities(unit_of(line), paid);
        }
        return {paid.begin(), paid.end()};
    }

    Odds odds(const Matchup& matchup, const Attack& attack) const override {
        return Game::odds(matchup, attack);
    }

    Names pricing_notes(const muster::Scenario& scenario) const override {
        if (dynamic_cast<const Scenario&>(scenario).mission.count != LossCount::figures) return {};
        return {
            "With objectives level, the side that lost fewer figures wins, as in the book. That "
            "favours small, dear sections; setting scenario.victory.count=points does not."};
    }

private:
    Vocabulary vocabulary_ = words();
};

} // namespace

const System& system() {
    static const Flintloque instance;
    return instance;
}

} // namespace muster::flintloque
