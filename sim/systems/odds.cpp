#include "sim/systems/odds.hpp"

#include <fmt/core.h>

namespace muster {

int Attack::state(Side side, std::string_view name) const {
    int count = 0;
    for (const UnitState& given : states[side]) {
        if (fold(given.name) == name) count = given.count.value_or(1);
    }
    return count;
}

void Odds::Counted::add(int count, double chance) {
    if (count >= std::ssize(chances)) chances.resize(count + 1);
    chances[count] += chance;
}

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

void Modifiers::cancel(const std::string& special, const Names& rows) {
    cancelled_.emplace_back(special, rows);
}

Modifiers Modifiers::emptied() const {
    Modifiers notes = *this;
    notes.terms_.clear();
    return notes;
}

Names Modifiers::cancellers() const {
    return transformed(cancelled_, [](const auto& note) { return note.first; });
}

std::string Modifiers::text(const Printer& in_print) const {
    std::string result;
    for (const auto& [name, amount] : terms_)
        result +=
            fmt::format(", {:+} {}", amount, name == "special" ? "special rule" : in_print(name));
    for (const auto& [special, rows] : cancelled_)
        result += fmt::format(", no {} because of {}", listed(rows, "or"), in_print(special));
    std::ranges::replace(result, '_', ' ');
    return result;
}

std::string Modifiers::sum_text(const Printer& in_print) const {
    const std::string all = text(in_print);
    return all.substr(std::min<std::size_t>(all.starts_with(", +") ? 3 : 2, all.size()));
}

Record Modifiers::record() const { return {terms_.begin(), terms_.end()}; }

} // namespace muster
