#include "sim/inputs/stat_steps.hpp"

#include "scenarios/reader/formats/cell.hpp"

namespace muster {
namespace {

/// A number, a list or a table of numbers after so many steps. Nothing for anything else.
std::optional<Node> stepped(Node node, const RandomStat& stat, int steps) {
    for (Node& child : node.children) {
        const std::optional<Node> next = stepped(child, stat, steps);
        if (!next) return std::nullopt;
        child = *next;
    }
    if (node.is_table() || node.is_list()) return node;
    const std::optional<double> value = node.kind == Node::Kind::number
                                            ? node.number
                                            : number_in(node.text, node.continental).value;
    if (!value) return std::nullopt;
    const double next = stat.relative ? std::round(*value * (1 + steps * stat.spread / 2) * 2) / 2
                                      : *value + steps * std::ceil(stat.spread / 2);
    if (steps != 0 && next < stat.least) return std::nullopt;
    node.kind = Node::Kind::number;
    node.number = steps == 0 ? *value : next;
    node.text.clear();
    return node;
}

/// The keys of the troop's own entry and its parts', and of any entry that its own names.
std::vector<Names> entries_of(const Inputs& inputs, const UnitType& troop) {
    std::vector<Names> found;
    for (const int part : troop.parts) {
        const PricedPart& priced = inputs.catalogue->parts[part];
        found.push_back({priced.table(), priced.name()});
    }
    if (!inputs.catalogue->is_own_part(troop)) return found;
    for (const Node& key : inputs.sources.catalogue.find("troops")->find(found[0][1])->children) {
        if (key.is_wording()) found.push_back({key.id + "s", key.text});
    }
    return found;
}

} // namespace

std::vector<StatStep> stat_steps(const Inputs& inputs, const UnitType& troop, int steps,
                                 const HeldPrices& held) {
    std::vector<Names> kept;
    for (const UnitType& each : inputs.catalogue->troops) {
        if (held.contains(item_of(each)))
            std::ranges::copy(entries_of(inputs, each), std::back_inserter(kept));
    }
    std::vector<StatStep> found;
    for (const Names& entry : entries_of(inputs, troop)) {
        if (held.contains(joined(entry, ".")) || std::ranges::count(kept, entry) > 0) continue;
        for (const RandomStat& stat : inputs.sources.system->training_terms().random_stats) {
            if (entry[0] != stat.table) continue;
            const Names keys{entry[0], entry[1], stat.key};
            const Node* node = inputs.sources.catalogue.find_path(keys);
            const auto next = node != nullptr ? stepped(*node, stat, steps) : std::nullopt;
            if (!next) continue;
            const StatStep step{Setting::of(keys, *next),
                                Setting::of(keys, *stepped(*node, stat, 0)).written};
            if (step.before == step.setting.written) continue;
            if (problems_in([&] { inputs.with({step.setting}); }).empty()) found.push_back(step);
        }
    }
    return found;
}

} // namespace muster
