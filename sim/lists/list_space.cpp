#include "sim/lists/list_space.hpp"

#include "sim/lists/troop.hpp"

#include <fmt/core.h>

#include <numeric>

namespace muster {
namespace {

constexpr std::size_t small_space = 400;
constexpr int most_steps = 100'000;

int size_of(const ListSpace::Roster& roster) { return std::reduce(roster.begin(), roster.end()); }

/// `races.orc` answers to `orc` too.
bool is_called(const std::string& item, const std::string& name) {
    return fold(item) == fold(name) || fold(item.substr(item.find('.') + 1)) == fold(name);
}

int occupied_slot(const ListSpace::Roster& roster, Generator& generator) {
    std::vector<int> occupied;
    for (int slot = 0; slot < std::ssize(roster); ++slot) {
        if (roster[slot] > 0) occupied.push_back(slot);
    }
    return occupied.empty() ? 0 : generator.pick(occupied);
}

} // namespace

ListSpace::ListSpace(const Inputs& inputs, const TuneQuestion& question)
    : inputs_(&inputs), points_(question.points), sizes_(inputs.legal_sizes(0)) {
    for (std::size_t at = 0; !points_ && at < inputs.armies[0]->lines.size(); ++at) {
        const Line& line = inputs.armies[0]->lines[at];
        slots_.push_back({inputs.sources.lists[0].find("units")->children[at], line.unit,
                          line.leader ? 1 : 0, question.only.empty() ? max_side_size : line.count});
        origin_.push_back(line.count);
    }
    for (Troop& troop : troops_named(inputs, question.only)) {
        const UnitSummary& unit = troop.army(1)->lines.front().unit;
        const auto same = std::ranges::find_if(slots_, [&](const Slot& slot) {
            return slot.unit.troop == unit.troop && slot.unit.points == unit.points &&
                   slot.fewest == 0;
        });
        Slot& slot = same != slots_.end()
                         ? *same
                         : slots_.emplace_back(
                               Slot{list_of({{1, troop.text()}}).find("units")->children[0], unit});
        slot.most = troop.leads() ? 1 : max_side_size;
    }
    if (slots_.empty()) throw InputError("the catalogue names no troops. Give some with --only");
    origin_.resize(slots_.size());
    for (const Cap& cap : question.caps) add_quota(cap);
}

void ListSpace::add_quota(const Cap& cap) {
    const auto named = [&](const std::string& item) { return is_called(item, cap.part); };
    Quota quota{{}, cap.most};
    for (int at = 0; at < std::ssize(slots_); ++at) {
        const UnitSummary& unit = slots_[at].unit;
        if (named("troops." + unit.troop) || named("troops." + split(unit.troop, '+').front()) ||
            std::ranges::any_of(unit.parts, named)) {
            quota.slots.push_back(at);
        }
    }
    Names items;
    for (const UnitSummary& troop : inputs_->catalogue->troops) items.push_back(item_of(troop));
    for (const PricedPart& part : inputs_->catalogue->parts) items.push_back(part.item);
    if (quota.slots.empty() && std::ranges::none_of(items, named)) {
        for (std::string& item : items) item.erase(0, item.find('.') + 1);
        throw InputError("--max: " + unknown("troop or part", cap.part, items));
    }
    quotas_.push_back(std::move(quota));
}

bool ListSpace::fits(const Roster& roster) const {
    std::int64_t points = 0;
    for (std::size_t at = 0; at < roster.size(); ++at) {
        if (roster[at] < slots_[at].fewest || roster[at] > slots_[at].most) return false;
        points += std::int64_t{roster[at]} * slots_[at].unit.points;
    }
    const auto kept = [&](const Quota& quota) {
        int count = 0;
        for (const int slot : quota.slots) count += roster[slot];
        return count <= quota.most;
    };
    return size_of(roster) <= sizes_.most && points <= points_.value_or(points) &&
           std::ranges::all_of(quotas_, kept);
}

bool ListSpace::allows(const Roster& roster) const {
    return size_of(roster) >= sizes_.fewest && fits(roster);
}

Node ListSpace::document(const Roster& roster) const {
    Node list = list_of({});
    list.put("name", Node::of_text("the tuned list"));
    for (std::size_t at = 0; at < roster.size(); ++at) {
        if (roster[at] == 0) continue;
        list.find("units")
            ->children.emplace_back(slots_[at].line)
            .put("count", Node::of_number(roster[at]));
    }
    return list;
}

void ListSpace::top_up(Roster& roster, int slot) const {
    do {
        ++roster[slot];
    } while (fits(roster));
    --roster[slot];
}

/// False once the space has proved large.
bool ListSpace::enumerate(Roster& roster, std::size_t slot, std::vector<Roster>& all,
                          int& steps) const {
    if (++steps > most_steps) return false;
    if (slot == roster.size()) {
        if (allows(roster)) all.push_back(roster);
        return all.size() <= small_space;
    }
    for (; fits(roster); ++roster[slot]) {
        if (!enumerate(roster, slot + 1, all, steps)) return false;
    }
    roster[slot] = 0;
    return true;
}

std::vector<ListSpace::Roster> ListSpace::seeds() const {
    std::vector<Roster> all;
    if (!points_) {
        // The list as it is, and without whatever breaks a cap.
        Roster trimmed = origin_;
        for (const Quota& quota : quotas_) {
            for (int room = quota.most; const int slot : quota.slots) {
                room -= trimmed[slot] =
                    std::max(std::min(trimmed[slot], room), slots_[slot].fewest);
            }
        }
        return {origin_, trimmed};
    }
    Roster scratch = origin_;
    if (int steps = 0; enumerate(scratch, 0, all, steps)) {
        std::ranges::stable_sort(all, std::greater{}, size_of);
        return all;
    }
    all.clear();
    std::vector<int> by_price(slots_.size());
    std::iota(by_price.begin(), by_price.end(), 0);
    std::ranges::stable_sort(by_price, {}, [&](int slot) { return slots_[slot].unit.points; });
    for (const int main : by_price) {
        Roster& roster = all.emplace_back(origin_);
        top_up(roster, main);
        for (const int slot : by_price) top_up(roster, slot);
    }
    return all;
}

ListSpace::Roster ListSpace::near(Roster roster, Generator& generator) const {
    const int slots = static_cast<int>(slots_.size());
    const auto any_slot = [&] {
        return generator.one_in(2) ? occupied_slot(roster, generator) : generator.below(slots);
    };
    const int from = occupied_slot(roster, generator);
    const int to = any_slot();
    const int units = generator.one_in(2) ? 1 : generator.between(1, std::max(size_of(roster), 1));
    const int kind = generator.below(4); // 0 only drops, 1 only adds, and the rest swap
    if (kind != 1) roster[from] -= std::min(units, roster[from]);
    if (kind != 0) roster[to] += units;
    if (!points_) return roster;

    for (int tries = 0; tries < 4 * max_side_size && !fits(roster); ++tries) {
        int& count = roster[occupied_slot(roster, generator)];
        count = std::max(count - 1, 0);
    }
    // Spare points are nearly always worth spending, but a weak unit can be a liability.
    for (int tries = generator.one_in(5) ? 0 : 3; tries > 0; --tries) top_up(roster, any_slot());
    return roster;
}

int ListSpace::changes(const Roster& roster) const {
    int added = 0;
    int dropped = 0;
    for (std::size_t at = 0; at < roster.size(); ++at) {
        (roster[at] > origin_[at] ? added : dropped) += std::abs(roster[at] - origin_[at]);
    }
    return std::max(added, dropped);
}

int ListSpace::strangers(const Roster& roster) const {
    int count = 0;
    for (std::size_t at = 0; at < roster.size(); ++at) count += origin_[at] == 0 ? roster[at] : 0;
    return count;
}

Names ListSpace::steps_to(const Roster& roster) const {
    Names steps;
    for (std::size_t at = 0; at < roster.size(); ++at) {
        const int more = roster[at] - origin_[at];
        if (more == 0) continue;
        steps.push_back(fmt::format("{} {} {}", more > 0 ? "add" : "drop", std::abs(more),
                                    slots_[at].unit.name));
    }
    return steps;
}

} // namespace muster
