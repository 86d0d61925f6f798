#include "sim/systems/common/phrases.hpp"

#include <fmt/core.h>

namespace muster {

ReplayEvent Phrases::action(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), false, std::move(facts), {}};
}

ReplayEvent Phrases::result(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), true, std::move(facts), {}};
}

ReplayEvent Phrases::operator()(const TurnBegan& /*event*/) const {
    return action("turn", fmt::format("Turn {}", turn_), {});
}

ReplayEvent Phrases::operator()(const ReservesArrived& event) const {
    const Side owner = side_of(event.units.first());
    return action("reserves",
                  fmt::format("Reserves arrive for {}: {}.", side(owner), tags(event.units)),
                  {{"side", owner}, {"units", ids_of(event.units)}});
}

ReplayEvent Phrases::healing(const Healed& event, const std::string& what) const {
    const std::string special{specials_[event.special].name};
    return action(
        "heal",
        fmt::format("{} recovers {} ({}{}).", name(event.unit), what, special,
                    event.by == event.unit ? "" : ", from " + unit_tag(event.by)),
        {{"unit", event.unit}, {"by", event.by}, {"special", special}, {"amount", event.amount}});
}

std::string Phrases::die_text(int die, const Reroll& reroll) const {
    if (!reroll) return std::to_string(die);
    return fmt::format("{}, and again for {}: {}", reroll.first_die, specials_[reroll.special].name,
                       die);
}

Data Phrases::reroll_data(const Reroll& reroll) const {
    if (!reroll) return {};
    return Record{{"special", std::string(specials_[reroll.special].name)},
                  {"first_die", reroll.first_die}};
}

std::string Phrases::side(Side which) const {
    return fmt::format("{} ({})", matchup_.armies[which]->name, "AB"[which]);
}

std::string Phrases::tags(UnitSet units) { return listed(transformed(units, unit_tag)); }

std::vector<int> Phrases::ids_of(UnitSet units) { return transformed(units, std::identity{}); }

} // namespace muster
