#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {
namespace {

/// Training leaves the rest alone. They are the worths of figures, the weights for specials, and
/// those that keep play recognisable.
std::vector<TrainedWeight> trained_weights() {
    constexpr auto varies = TrainedWeight::Scope::unit;
    return {{"disrupt", 0.8F},
            {"disrupt_reload", 0.9F},
            {"disrupt_charge", 0.9F},
            {"loaded", 0.6F, varies},
            {"grenade", 1},
            {"reload", 0.6F, varies},
            {"reload_beyond", 0.6F},
            {"rest_beyond", 1},
            {"persistence", 0.8F},
            {"patience", 0.25F, varies},
            {"shot_after_move", 1.2F},
            {"interruption", 0.9F},
            {"prospect", 0.8F, varies},
            {"prospect_unloaded", 0.9F},
            {"melee", 0.3F, varies},
            {"melee_risk", 0.4F},
            {"pin", 0.9F},
            {"loaded_melee", 0.8F},
            {"mounted_melee", 1},
            {"contact_shelter", 1},
            {"contact", 0.7F, varies},
            {"momentum", 0.9F},
            {"caution", 0.6F, varies},
            {"mounted_caution", 0.8F},
            {"threat_spent", 0.7F},
            {"threat_reloading", 1},
            {"threat_empty", 1},
            {"threat_troubled", 1},
            {"threat_hidden", 1},
            {"threat_advance", 1},
            {"threat_melee", 0.8F},
            {"screening", 0.9F},
            {"cover", 0.8F},
            {"shelter", 0.9F, varies},
            {"cover_ahead", 0.7F},
            {"leader_caution", 0.8F},
            {"presence", 0.7F},
            {"attention", 0.5F},
            {"advance", 0.8F, varies},
            {"advance_late", 0.6F, varies},
            {"lateness", 0.8F},
            {"pace", 0.6F},
            {"objective", 0.9F},
            {"occupy", 1.1F},
            {"sudden_death", 1},
            {"exit_advance", 1},
            {"hunt", 0.8F},
            {"march_beyond", 0.2F, varies},
            {"closing", 1, varies},
            {"closing_empty", 0.8F, varies},
            {"keep_line", 0.9F, varies},
            {"poised", 0.8F, varies},
            {"poised_mounted", 0.9F},
            {"charge_range", 0.8F},
            {"out_of_reach", 0.9F, varies},
            {"bogged", 1},
            {"cohesion", 0.8F, varies},
            {"inertia", 1.2F, varies},
            {"sidestep", 0.6F},
            {"spacing", 0.9F},
            {"command_point", 0.5F},
            {"initiative", 0.6F},
            {"retain", 0.6F},
            {"coordinate", 0.6F},
            {"rally", 0.6F},
            {"steadying", 0.7F},
            {"delay_empty", 0.9F},
            {"delay_unready", 1},
            {"stalling", 1, varies},
            {"delay_shaken", 1},
            {"leader_first_beyond", 0.5F},
            {"alertness", 0.6F},
            {"quarry", 0.7F},
            {"contest", 1}};
}

std::vector<RandomStat> random_stats() {
    constexpr bool relative = true;
    return {{"races", "steady", 1, false, 1},       {"races", "wounds", 1, false, 1},
            {"races", "melee", 1, false, -5},       {"races", "accuracy", 10, false, -40},
            {"races", "discipline", 1, false, -3},  {"races", "march", 0.25, relative, 1},
            {"weapons", "range", 0.3, relative, 1}, {"weapons", "accuracy", 10, false, 5},
            {"weapons", "impact", 1, false, 1},     {"weapons", "melee", 1, false, 1},
            {"mounts", "march", 0.2, relative, 1}};
}

} // namespace

const TrainingTerms& Game::training_terms() {
    static const TrainingTerms terms = [] {
        TrainingTerms made{.weights = trained_weights(),
                           .random_stats = random_stats(),
                           .cost_of_effort = 0.1,
                           .usual_practice = 64'000,
                           .unpractised_error = 0.07};
        SideFeatures<Game>::name_in(made);
        return made;
    }();
    return terms;
}

} // namespace muster::flintloque
