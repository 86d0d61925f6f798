#include "sim/systems/trained_sets.hpp"

#include "core/dice.hpp"
#include "sim/systems/outcome.hpp"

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

/// The tables of `Tactics`, as a file names them.
constexpr std::array tactic_tables{std::pair{"unit", &Tactics::of_units},
                                   std::pair{"side", &Tactics::of_sides}};

std::string situation_key(const Feature& feature) { return std::string("when_") + feature.key; }

TacticTable read_tactic_table(Fields& rows, const TrainingTerms& terms) {
    TacticTable table;
    // The first row says how many tactics there are.
    const auto numbers_in = [&](const Value& row) {
        std::vector<float> numbers = transformed(row.items(max_tactics), [](const Value& item) {
            return item.real(coefficient_limits).value_or(0);
        });
        if (table.changes.empty()) table.changes.resize(numbers.size());
        if (numbers.size() != table.changes.size()) {
            row.refuse(fmt::format("{} has {}, but other rows have {}", row.name(),
                                   counted(std::ssize(numbers), "number"), table.changes.size()));
            numbers.resize(table.changes.size());
        }
        return numbers;
    };
    for (int feature = terms.first_of_unit; feature < std::ssize(terms.features); ++feature) {
        if (const Value row = rows[situation_key(terms.features[feature])])
            table.situations.push_back({feature, numbers_in(row)});
    }
    for (std::size_t weight = 0; weight < terms.weights.size(); ++weight) {
        const Value row = rows[terms.weights[weight].key];
        if (!row) continue;
        for (std::size_t at = 0; const float change : numbers_in(row))
            table.changes[at++][weight] = change;
    }
    return table;
}

Node stored_row(const std::vector<float>& numbers) {
    Node row = Node::list();
    for (const float number : numbers)
        row.children.push_back(Node::of_number(stored_coefficient(number)));
    return row;
}

/// A row for each weight, with a column for each of these.
void add_weight_rows(Node& table, const WeightSet& columns, const TrainingTerms& terms) {
    for (std::size_t weight = 0; weight < terms.weights.size(); ++weight) {
        table.add(terms.weights[weight].key,
                  stored_row(transformed(
                      columns, [&](const Coefficients& column) { return column[weight]; })));
    }
}

} // namespace

std::shared_ptr<const Tactics> read_tactics(Fields& commander, const TrainingTerms& terms) {
    const Value tables = commander["tactics"];
    if (!tables) return nullptr;
    Tactics tactics;
    for (const Value& given : tables.items(tactic_tables.size())) {
        Fields rows{given};
        const Value of = rows["of"];
        const std::optional<int> place =
            of.required().choice({tactic_tables[0].first, tactic_tables[1].first});
        TacticTable& table = tactics.*tactic_tables[place.value_or(0)].second;
        if (place && !table.changes.empty())
            of.refuse(fmt::format("tactics has two tables of a {}", tactic_tables[*place].first));
        table = read_tactic_table(rows, terms);
        rows.finish();
    }
    return std::make_shared<const Tactics>(std::move(tactics));
}

void add_tactics(Node& commander, const Tactics& tactics, const TrainingTerms& terms) {
    Node tables = Node::list();
    for (const auto& [of, member] : tactic_tables) {
        const TacticTable& own = tactics.*member;
        if (own.changes.empty()) continue;
        Node& table = tables.children.emplace_back(Node::table());
        table.add("of", Node::of_text(of));
        for (const auto& [feature, values] : own.situations)
            table.add(situation_key(terms.features[feature]), stored_row(values));
        add_weight_rows(table, own.changes, terms);
    }
    commander.put("tactics", std::move(tables));
}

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
    for (const WeightSet& set : sets)
        add_weight_rows(tables.children.emplace_back(Node::table()), set, terms);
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

float as_stored(float coefficient) { return static_cast<float>(stored_coefficient(coefficient)); }

WeightSet as_stored(WeightSet set) {
    for (Coefficients& feature : set) {
        for (float& coefficient : feature) coefficient = as_stored(coefficient);
    }
    return set;
}

} // namespace muster
