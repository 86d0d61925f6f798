#include "sim/systems/replay.hpp"

#include "sim/systems/system.hpp"

#include <fmt/core.h>

namespace muster {

ReplayWriter::ReplayWriter(const Matchup& matchup, const Table& table,
                           const std::vector<UnitView>& views) {
    replay_.table = table;
    for (const UnitView& view : views) shown_[view.id] = view;
    for (const Side side : both_sides) {
        const Army& army = *matchup.armies[side];
        side_names_[side] = fmt::format("{} ({})", army.name, "AB"[side]);
        UnitId unit = first_unit(side);
        for (int at = 0; at < std::ssize(army.lines); ++at) {
            const Line& line = army.lines[at];
            for (int copy = 0; copy < line.count; ++copy, ++unit) {
                names_[unit] = tag(unit) + " " + line.unit.name;
                replay_.units.push_back({names_[unit], at, line.leader && copy == 0, shown_[unit]});
            }
        }
    }
}

std::string ReplayWriter::tag(UnitId unit) {
    return fmt::format("{}{}", "AB"[side_of(unit)], unit - first_unit(side_of(unit)) + 1);
}

void ReplayWriter::add(ReplayEvent event, const std::vector<UnitView>& views) {
    replay_.events.push_back(std::move(event));
    amend(views);
}

void ReplayWriter::amend(const std::vector<UnitView>& views) {
    for (const UnitView& view : views) {
        if (view != shown_[view.id]) replay_.events.back().changes.push_back(view);
        shown_[view.id] = view;
    }
}

Replay ReplayWriter::finish(const std::optional<Outcome>& outcome) {
    replay_.outcome = outcome;
    return std::move(replay_);
}

ReplayEvent Phrases::action(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), false, std::move(facts), {}};
}

ReplayEvent Phrases::result(const char* type, std::string text, Record facts) const {
    return {turn_, type, std::move(text), true, std::move(facts), {}};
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
                    event.by == event.unit ? "" : ", from " + ReplayWriter::tag(event.by)),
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

std::string Phrases::tags(UnitSet units) { return listed(transformed(units, ReplayWriter::tag)); }

std::vector<int> Phrases::ids_of(UnitSet units) { return transformed(units, std::identity{}); }

Modifiers::Modifiers(std::initializer_list<std::pair<const char*, int>> terms) {
    for (const auto& [name, amount] : terms) add(name, amount);
}

void Modifiers::add(const std::string& name, int amount) {
    if (amount == 0) return;
    // A special may have the name of another modifier, and a name is a key in the data.
    const auto same = std::ranges::find(terms_, name, [](const auto& term) { return term.first; });
    if (same == terms_.end()) {
        terms_.emplace_back(name, amount);
    } else {
        same->second += amount;
    }
}

void Modifiers::add(const SpecialTable& table, SpecialSet specials, Effects effects) {
    for (const int place : specials) {
        for (const int effect : effects)
            add(std::string(table[place].name), table[place].amount(effect));
    }
}

std::string Modifiers::text() const {
    std::string result;
    for (const auto& [name, amount] : terms_) result += fmt::format(", {:+} {}", amount, name);
    std::ranges::replace(result, '_', ' ');
    return result;
}

std::string Modifiers::sum_text() const {
    const std::string all = text();
    return all.substr(std::min<std::size_t>(all.starts_with(", +") ? 3 : 2, all.size()));
}

Record Modifiers::record() const { return {terms_.begin(), terms_.end()}; }

std::string counted(std::int64_t count, const std::string& noun) {
    const char* plural = noun.ends_with('s') ? "es" : "s";
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural);
}

} // namespace muster
