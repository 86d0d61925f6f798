#include "sim/interface/trained_sets.hpp"

#include "core/dice.hpp"
#include "sim/interface/outcome.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster {
namespace {

constexpr Limits coefficient_limits{-20, 20};
constexpr int most_named_features = 200;

double stored_coefficient(float coefficient) {
    const double bounded =
        std::clamp<double>(coefficient, coefficient_limits.low, coefficient_limits.high);
    return std::round(bounded * 100) / 100 + 0.0; // adding 0 turns -0 into 0
}

/// For each feature that the file names, its place in the terms.
std::vector<int> read_feature_places(const Value& named, const TrainingTerms& terms) {
    const Names known =
        transformed(terms.features, [](const Feature& each) { return std::string(each.key); });
    std::vector<int> places;
    for (const Value& item : named.items(most_named_features)) {
        const std::optional<int> place = item.choice(known);
        if (place && std::ranges::count(places, *place) > 0)
            item.refuse("features has " + in_quotes(known[*place]) + " twice");
        places.push_back(place.value_or(-1));
    }
    return places;
}

WeightSet read_weight_set(const Value& table, const std::vector<int>& places,
                          const TrainingTerms& terms) {
    WeightSet set(terms.features.size());
    Fields rows{table};
    for (std::size_t weight = 0; weight < terms.weights.size(); ++weight) {
        const Value row = rows[terms.weights[weight].key];
        if (!row) continue;
        const std::vector<Value> numbers = row.items(most_named_features);
        if (numbers.size() != places.size()) {
            row.refuse(fmt::format("{} has {}, but features names {}", row.name(),
                                   counted(std::ssize(numbers), "number"), places.size()));
            continue;
        }
        for (std::size_t at = 0; at < places.size(); ++at) {
            const float coefficient = numbers[at].real(coefficient_limits).value_or(0);
            if (places[at] >= 0) set[places[at]][weight] = coefficient;
        }
    }
    rows.finish();
    return set;
}

} // namespace

WeightSets read_trained_sets(Fields& commander, const TrainingTerms& terms) {
    const Value named = commander["features"];
    const Value tables = commander["trained"];
    if (!tables) {
        if (named) named.refuse("features names the columns of trained, which this file lacks");
        return {};
    }
    if (!named.required()) return {};
    const std::vector<int> places = read_feature_places(named, terms);
    WeightSets sets = transformed(tables.items(set_count), [&](const Value& table) {
        return read_weight_set(table, places, terms);
    });
    if (sets.size() != 1 && sets.size() != set_count)
        tables.refuse(fmt::format("trained must have one set of weights, or {}", set_count));
    return sets;
}

void add_trained_sets(Node& commander, std::span<const WeightSet> sets,
                      const TrainingTerms& terms) {
    Node names = Node::list();
    for (const Feature& feature : terms.features)
        names.children.push_back(Node::of_text(feature.key));
    commander.put("features", std::move(names));
    Node tables = Node::list();
    for (const WeightSet& set : sets) {
        Node& table = tables.children.emplace_back(Node::table());
        for (std::size_t weight = 0; weight < terms.weights.size(); ++weight) {
            Node& row = table.add(terms.weights[weight].key, Node::list());
            for (const Coefficients& feature : set)
                row.children.push_back(Node::of_number(stored_coefficient(feature[weight])));
        }
    }
    commander.put("trained", std::move(tables));
}

std::uint64_t hash_of(const WeightSets& sets, std::uint64_t hash) {
    for (const WeightSet& set : sets) {
        for (const Coefficients& feature : set) {
            for (const float coefficient : feature)
                hash = subkey(hash, std::bit_cast<std::uint32_t>(coefficient));
        }
    }
    return hash;
}

WeightSet as_stored(WeightSet set) {
    for (Coefficients& feature : set) {
        for (float& coefficient : feature)
            coefficient = static_cast<float>(stored_coefficient(coefficient));
    }
    return set;
}

} // namespace muster
