#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {
namespace {

/// Training leaves the rest alone. They are the scale of all worths, the weights for specials, and
/// those that keep play recognisable.
std::vector<TrainedWeight> trained_weights() {
    constexpr auto varies = TrainedWeight::Scope::unit;
    constexpr auto in_matchup = TrainedWeight::Scope::matchup;
    return {{"strength", 0.8F},
            {"general", 0.8F},
            {"rout", 0.7F},
            {"disorder", 0.5F},
            {"early_disorder", 0.7F, varies},
            {"fire", 0.4F, varies},
            {"prospect", 0.6F, varies},
            {"caution", 0.4F, varies},
            {"crossfire", 1},
            {"melee", 0.3F, varies},
            {"melee_risk", 0.3F, varies},
            {"contact", 1, varies},
            {"outlast", 1},
            {"backing", 0.9F},
            {"exposure", 0.9F},
            {"second_go_menace", 1},
            {"first_go_danger", 0.9F},
            {"threat", 0.9F, varies},
            {"flank_threat", 0.8F},
            {"menace", 0.7F, varies},
            {"advance", 0.8F, varies},
            {"horse_advance", 0.7F, varies},
            {"alignment", 0.5F, varies},
            {"slack", 0.8F},
            {"sideways", 0.8F, varies},
            {"shun_pikes", 0.8F},
            {"shun_horse", 1},
            {"hunt_guns", 0.8F, varies},
            {"hunt_weak", 0.8F},
            {"hunt_stake", 1, varies},
            {"hunt_engaged", 1},
            {"berth", 0.5F},
            {"overshoot", 0.7F},
            {"line", 1},
            {"horse_line", 1, varies},
            {"lead", 0.8F, varies},
            {"shelter", 1},
            {"skirmish", 0.9F},
            {"preserve", 1},
            {"withdraw", 0.9F, varies},
            {"spacing", 0.6F},
            {"wing_gap", 0.8F, in_matchup},
            {"hang_back", 1, in_matchup},
            {"one_wing", 1.2F, in_matchup},
            {"pursuit", 1.2F}};
}

std::vector<RandomStat> random_stats() {
    constexpr bool relative = true;
    return {{"troops", "move", 0.2, relative, 1},    {"troops", "vbu", 1, false, 1},
            {"troops", "impetus", 1, false, 0},      {"troops", "vd", 1, false, 1},
            {"weapons", "range", 0.25, relative, 1}, {"weapons", "dice", 1, false, -5}};
}

} // namespace

const TrainingTerms& Game::training_terms() {
    static const TrainingTerms terms = [] {
        TrainingTerms made{.weights = trained_weights(),
                           .random_stats = random_stats(),
                           .usual_practice = 56'000,
                           .unpractised_error = 0.07};
        SideFeatures<Game>::name_in(made);
        return made;
    }();
    return terms;
}

} // namespace muster::baroque
