#include "sim/lists/list_space.hpp"

#include "scenarios/reader/formats/typed_list.hpp"
#include "sim/lists/troop.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

namespace muster {
namespace {

constexpr std::size_t small_space = 400;
constexpr int most_steps = 100'000;

int size_of(const ListSpace::SlotCounts& counts) {
    return std::reduce(counts.begin(), counts.end());
}

/// `races.orc` answers to `orc` too.
bool is_called(const std::string& item, const std::string& name) {
    return fold(item) == fold(name) || fold(item.substr(item.find('.') + 1)) == fold(name);
}

bool are_alike(const UnitType& a, const UnitType& b) {
    return a.troop == b.troop && a.points == b.points && a.leads == b.leads &&
           std::ranges::equal(a.details->explain(), b.details->explain(), {}, &Stat::value,
                              &Stat::value);
}

int occupied_slot(const ListSpace::SlotCounts& counts, Generator& generator) {
    std::vector<int> occupied;
    for (int slot = 0; slot < std::ssize(counts); ++slot) {
        if (counts[slot] > 0) occupied.push_back(slot);
    }
    return occupied.empty() ? 0 : generator.pick(occupied);
}

} // namespace

ListSpace::ListSpace(const Inputs& inputs, const TuneOptions& options)
    : inputs_(&inputs), points_(options.points), sizes_(inputs.legal_sizes(0)) {
    for (std::size_t at = 0; !points_ && at < inputs.armies[0]->lines.size(); ++at) {
        const Line& line = inputs.armies[0]->lines[at];
        slots_.push_back({inputs.sources.lists[0].find("units")->children[at], line.unit,
                          line.leader ? 1 : 0, options.only.empty() ? max_side_size : line.count});
        origin_.push_back(line.count);
    }
    for (const Troop& troop : troops_named(inputs, options.only)) {
        const UnitType& unit = troop.named();
        const auto same = std::ranges::find_if(
            slots_, [&](const Slot& slot) { return are_alike(slot.unit, unit); });
        Slot& slot = same != slots_.end()
                         ? *same
                         : slots_.emplace_back(
                               Slot{list_of_one(troop.text()).find("units")->children[0], unit});
        slot.most = troop.leads() ? 1 : max_side_size;
    }
    if (slots_.empty()) throw InputError("the catalogue names no troops. Give some", {"only"});
    for (std::size_t at = 0; at < slots_.size(); ++at) {
        const auto alike = [&](const Slot& slot) { return are_alike(slot.unit, slots_[at].unit); };
        // Only the lines of the origin can repeat each other.
        slots_[at].kind =
            at < origin_.size() ? std::ranges::find_if(slots_, alike) - slots_.begin() : at;
    }
    origin_.resize(slots_.size());
    for (const Cap& cap : options.caps) add_quota(cap);
}

void ListSpace::add_quota(const Cap& cap) {
    const auto named = [&](const std::string& item) { return is_called(item, cap.part); };
    Quota quota{{}, cap.most};
    for (int at = 0; at < std::ssize(slots_); ++at) {
        const UnitType& unit = slots_[at].unit;
        if (named("troops." + unit.troop) || named("troops." + split(unit.troop, '+').front()) ||
            std::ranges::any_of(inputs_->catalogue->items_of(unit), named)) {
            quota.slots.push_back(at);
        }
    }
    Names items;
    for (const UnitType& troop : inputs_->catalogue->troops) items.push_back(item_of(troop));
    for (const PricedPart& part : inputs_->catalogue->parts) items.push_back(part.item);
    if (quota.slots.empty() && std::ranges::none_of(items, named)) {
        for (std::string& item : items) item.erase(0, item.find('.') + 1);
        throw InputError(cap.place, unknown("troop or part", cap.part, items),
                         Problem::Kind::unknown_name);
    }
    quotas_.push_back(std::move(quota));
}

std::int64_t ListSpace::points_of(const SlotCounts& counts) const {
    std::int64_t points = 0;
    for (std::size_t at = 0; at < counts.size(); ++at)
        points += std::int64_t{counts[at]} * slots_[at].unit.points;
    return points;
}

bool ListSpace::fits(const SlotCounts& counts) const {
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] < slots_[at].fewest || counts[at] > slots_[at].most) return false;
    }
    const auto kept = [&](const Quota& quota) { return quota.count_in(counts) <= quota.most; };
    return size_of(counts) <= sizes_.most && (!points_ || points_of(counts) <= *points_) &&
           std::ranges::all_of(quotas_, kept);
}

bool ListSpace::allows(const SlotCounts& counts) const {
    return size_of(counts) >= sizes_.fewest && fits(counts);
}

std::shared_ptr<const Army> ListSpace::army(const SlotCounts& counts) const {
    std::vector<Line> lines;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] > 0) lines.push_back({slots_[at].unit, counts[at]});
    }
    return inputs_->catalogue->make_army(std::move(lines), "the tuned list");
}

Node ListSpace::document(const SlotCounts& counts) const {
    Node list = Node::table();
    Node& units = list.add("units", Node::list());
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] == 0) continue;
        units.children.emplace_back(slots_[at].line).put("count", Node::of_number(counts[at]));
    }
    return list;
}

void ListSpace::top_up(SlotCounts& counts, std::span<const int> slots) const {
    if (!fits(counts)) return;
    int units_left = sizes_.most - size_of(counts);
    std::int64_t points_left = *points_ - points_of(counts);
    for (const int slot : slots) {
        const int price = slots_[slot].unit.points;
        auto room = static_cast<int>(std::min<std::int64_t>(
            points_left / price, std::min(units_left, slots_[slot].most - counts[slot])));
        for (const Quota& quota : quotas_) {
            if (room > 0 && std::ranges::binary_search(quota.slots, slot))
                room = std::min(room, quota.most - quota.count_in(counts));
        }
        counts[slot] += room;
        units_left -= room;
        points_left -= std::int64_t{room} * price;
    }
}

int ListSpace::Quota::count_in(const SlotCounts& counts) const {
    int count = 0;
    for (const int slot : slots) count += counts[slot];
    return count;
}

/// False once the space has proved large.
bool ListSpace::enumerate(SlotCounts& counts, std::size_t slot, std::vector<SlotCounts>& all,
                          int& steps) const {
    steps += 1 + static_cast<int>(counts.size()) / 32; // each step reads every slot
    if (steps > most_steps) return false;
    if (slot == counts.size()) {
        if (allows(counts)) all.push_back(counts);
        return all.size() <= small_space;
    }
    for (; fits(counts); ++counts[slot]) {
        if (!enumerate(counts, slot + 1, all, steps)) return false;
    }
    counts[slot] = 0;
    return true;
}

std::vector<ListSpace::SlotCounts> ListSpace::seeds() const {
    std::vector<SlotCounts> all;
    if (!points_) {
        // The list as it is, and without whatever breaks a cap.
        SlotCounts trimmed = origin_;
        for (const Quota& quota : quotas_) {
            for (int room = quota.most; const int slot : quota.slots) {
                room -= trimmed[slot] =
                    std::max(std::min(trimmed[slot], room), slots_[slot].fewest);
            }
        }
        return {origin_, trimmed};
    }
    SlotCounts scratch = origin_;
    if (int steps = 0; enumerate(scratch, 0, all, steps)) {
        std::ranges::stable_sort(all, std::greater{}, size_of);
        return all;
    }
    all.clear();
    std::vector<int> by_price(slots_.size());
    std::iota(by_price.begin(), by_price.end(), 0);
    std::ranges::stable_sort(by_price, {}, [&](int slot) { return slots_[slot].unit.points; });
    for (const int main : by_price) {
        SlotCounts& counts = all.emplace_back(origin_);
        top_up(counts, std::array{main});
        top_up(counts, by_price);
    }
    return all;
}

ListSpace::SlotCounts ListSpace::near(SlotCounts counts, Generator& generator) const {
    const int slots = static_cast<int>(slots_.size());
    const auto any_slot = [&] {
        return generator.one_in(2) ? occupied_slot(counts, generator) : generator.below(slots);
    };
    const int from = occupied_slot(counts, generator);
    const int to = any_slot();
    const int units = generator.one_in(2) ? 1 : generator.between(1, std::max(size_of(counts), 1));
    const int kind = generator.below(4); // 0 only drops, 1 only adds, and the rest swap
    if (kind != 1) counts[from] -= std::min(units, counts[from]);
    if (kind != 0) counts[to] += units;
    if (!points_) return counts;

    for (int tries = 0; tries < 4 * max_side_size && !fits(counts); ++tries) {
        int& count = counts[occupied_slot(counts, generator)];
        count = std::max(count - 1, 0);
    }
    // Spare points are nearly always worth spending, but a weak unit can be a liability.
    for (int tries = generator.one_in(5) ? 0 : 3; tries > 0; --tries)
        top_up(counts, std::array{any_slot()});
    return counts;
}

ListSpace::SlotCounts ListSpace::without_idle_swaps(SlotCounts counts) const {
    std::vector<int> change(counts.size());
    for (std::size_t at = 0; at < counts.size(); ++at)
        change[slots_[at].kind] += counts[at] - origin_[at];
    // Each kind's first slot takes what is added, and its last slots give what is dropped.
    for (std::size_t at = counts.size(); at-- > 0;) {
        int& left = change[slots_[at].kind];
        const int taken =
            slots_[at].kind == at ? left : std::clamp(left, slots_[at].fewest - origin_[at], 0);
        counts[at] = origin_[at] + taken;
        left -= taken;
    }
    return counts;
}

int ListSpace::changes(const SlotCounts& counts) const {
    int added = 0;
    int dropped = 0;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        (counts[at] > origin_[at] ? added : dropped) += std::abs(counts[at] - origin_[at]);
    }
    return std::max(added, dropped);
}

int ListSpace::units_of_new_troops(const SlotCounts& counts) const {
    int count = 0;
    for (std::size_t at = 0; at < counts.size(); ++at) count += origin_[at] == 0 ? counts[at] : 0;
    return count;
}

Names ListSpace::steps_to(const SlotCounts& counts) const {
    std::map<std::pair<std::size_t, std::string>, int> changes; // by kind and name
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] != origin_[at])
            changes[{slots_[at].kind, slots_[at].unit.name}] += counts[at] - origin_[at];
    }
    Names steps;
    for (const auto& [units, more] : changes) {
        const std::string& name = units.second;
        // A line that states its own stats has the name of a troop that it differs from.
        const bool namesake =
            std::ranges::any_of(changes, [&, kind = units.first](const auto& other) {
                return other.first.second == name && other.first.first != kind;
            });
        const bool listed = namesake && origin_[units.first] > 0;
        steps.push_back(fmt::format("{} {} {}{}", more > 0 ? "add" : "drop", std::abs(more), name,
                                    listed ? fmt::format(" as in line {}", units.first + 1) : ""));
    }
    return steps;
}

} // namespace muster
