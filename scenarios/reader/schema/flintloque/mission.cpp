#include "core/flintloque/battle.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"

namespace muster::flintloque {

std::shared_ptr<const muster::Scenario> Catalogue::read_scenario(const Node& document,
                                                                 const Node& own) const {
    Problems problems;
    Fields fields{document, problems};
    auto scenario = std::make_shared<Scenario>();
    const auto read_catalogue = [](const Node& changed) {
        return std::make_shared<const Catalogue>(changed);
    };
    read_scenario_keys(*scenario, document, fields,
                       {.catalogue = *this,
                        .catalogue_document = own,
                        .terrain = terrain_,
                        .turns = 10,
                        .table = {183, 91},
                        .zone_depth = 10,
                        .unit = {rules_.real("foot_base"), rules_.real("foot_base")},
                        .die = Battle::usual_die,
                        .unit_noun = "figure",
                        .list_rules = {"min_figures", "max_figures"},
                        .read_catalogue = read_catalogue});
    Fields victory{fields["victory"]};
    scenario->loss_count =
        victory["count"].choice({"figures", "points", "share"}, LossCount::figures);
    victory.finish();
    if (scenario->loss_count == LossCount::figures) {
        scenario->pricing_notes = {
            "With objectives level, the side that lost fewer figures wins, as in the book. That "
            "favours small, dear sections; setting scenario.victory.count=points does not."};
    }
    fields.finish();
    problems.throw_if_any();
    return scenario;
}

} // namespace muster::flintloque
