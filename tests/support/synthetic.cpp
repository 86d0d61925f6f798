#include "tests/support/synthetic.hpp"
#include "scenarios/reader/formats/typed_list.hpp"

namespace muster::synthetic {
namespace {

enum class Pairing : std::uint8_t { independent, alike, opposite };

struct Part {
    std::string item;
    int points = 0;
    float worth = 0;
    float factor = 1;
    int place = 0;
};

struct Unit : UnitDetails {
    std::vector<const Part*> parts;
    int adjustment = 0; ///< how far a named troop's own price lies above its parts' sum
    std::optional<int> base;
    std::vector<int> additions;
    Labels labels;

    std::vector<Stat> explain() const override { return {}; }
};

double worth_of(const Army& army) {
    double worth = 0;
    for (const Line& line : army.lines) {
        double sum = 0;
        double factor = 1;
        for (const Part* part : dynamic_cast<const Unit&>(*line.unit.details).parts) {
            sum += part->worth;
            factor *= part->factor;
        }
        worth += line.count * sum * factor;
    }
    return std::max(worth, 1e-9);
}

class Catalogue final : public muster::Catalogue {
public:
    explicit Catalogue(const Node& document) {
        Problems problems;
        Fields fields{document, problems};
        system = "synthetic";
        read_heading(*this, document, fields, system);
        read_own_rules(fields["rules"]);
        read_parts(bodies_, fields["bodies"]);
        read_parts(gear_, fields["gear"]);
        surcharges = read_surcharges(fields["surcharges"], *this);
        troops_.read(fields["troops"], [&](Fields& row) {
            Unit unit = unit_of(row["troop"]);
            const int sum = type_of(unit, "").points;
            unit.adjustment = row["points"].whole({1, 10'000}).value_or(sum) - sum;
            unit.base = static_cast<int>(troops.size());
            unit.labels.read(row);
            troops.push_back(type_of(unit, row.table().key()));
            return unit;
        });
        terrain_.read(fields["terrain"], [](Fields& /*row*/) { return TerrainKind{}; });
        finish_keys(fields);
        read_list_rules(fields);
    }

    std::shared_ptr<const Scenario> read_scenario(const Node& document,
                                                  const Node& own) const override {
        Problems problems;
        Fields fields{document, problems};
        auto scenario = std::make_shared<Scenario>();
        read_scenario_keys(*scenario, document, fields,
                           {.catalogue = *this,
                            .catalogue_document = own,
                            .terrain = terrain_,
                            .turns = 1,
                            .table = {100, 100},
                            .zone_depth = 10,
                            .unit = {1, 1}});
        fields.finish();
        problems.throw_if_any();
        return scenario;
    }

    std::optional<UnitType> draw_unit(Generator& generator) const override {
        Unit unit;
        unit.parts.push_back(&generator.pick(bodies_.all()));
        for (const Part& part : gear_.all()) {
            if (generator.one_in(2)) unit.parts.push_back(&part);
        }
        Names items;
        for (const Part* part : unit.parts) items.push_back(part->item);
        const UnitType type = type_of(unit, joined(items, "+"));
        return type.points < 1 ? std::nullopt : std::optional{type};
    }

    float steepness = 4;
    float seat_bonus = 0;
    float draws = 0;
    Pairing pairing = Pairing::independent;

private:
    UnitType read_unit_type(Fields& row) const override {
        const std::string text = row["troop"].text().value_or("");
        UnitType type = type_of(unit_of(row["troop"]), text);
        type.leads = row["leader"].flag().value_or(text.ends_with(plain_leader));
        if (type.points < 1) row.table().refuse("no unit may cost under 1 point");
        return type;
    }
    std::string appoint_leader(Line& line) const override { return line.unit.name + " leads."; }

    void read_own_rules(const Value& table) {
        using namespace rule_words;
        static constexpr std::array rows{
            whole("min_units", 1, {1, max_side_size}, "The smallest legal list"),
            whole("max_units", max_side_size, {1, max_side_size}, "The largest legal list"),
            real("steepness", 4, {0, 1000}, "How much worth tells"),
            real("seat_bonus", 0, {-100, 100}, "The first seat's edge"),
            real("draws", 0, {0, 1}, "The share of draws"),
            choice("pairing", {"independent", "alike", "opposite"}, "A pair's luck")};
        BasicRules<rows> own;
        rules = read_rules(table, rows, own.values);
        size = {own["min_units"], own["max_units"]};
        steepness = own.real("steepness");
        seat_bonus = own.real("seat_bonus");
        draws = own.real("draws");
        pairing = static_cast<decltype(pairing)>(own.values.back());
    }

    void read_parts(Named<Part>& table, const Value& entries) {
        table.read(entries, [&](Fields& row) {
            Part part{row.table().name(), row["points"].whole({-10'000, 10'000}).value_or(0),
                      row["worth"].real({0, 10'000}).value_or(0),
                      row["factor"].real({0, 100}).value_or(1), static_cast<int>(parts.size())};
            parts.push_back({part.item, part.points, -10'000});
            return part;
        });
    }

    Unit unit_of(const Value& troop) const {
        Unit unit;
        for (const std::string& word : split(troop.required().text().value_or(""), '+')) {
            const std::string key = word.substr(word.find('.') + 1);
            const Part* part = bodies_.find(key) != nullptr ? bodies_.find(key) : gear_.find(key);
            if (const Unit* base = troops_.find(word)) {
                unit = *base;
            } else if (part != nullptr) {
                unit.parts.push_back(part);
                if (unit.base) unit.additions.push_back(part->place);
            } else if (word != plain_leader) {
                troop.refuse(unknown("troop or part", word, troops_.names()));
            }
        }
        return unit;
    }

    UnitType type_of(const Unit& unit, const std::string& text) const {
        UnitType type{text, text};
        for (const Part* part : unit.parts) {
            type.points += part->points;
            type.parts.push_back(part->place);
        }
        type.points += surcharges_on(items_of(type));
        type.adjustment = unit.adjustment;
        type.points += type.adjustment;
        type.details = std::make_shared<const Unit>(unit);
        type.hash = hash_of(text);
        type.base = unit.base;
        type.additions = unit.additions;
        type.labels = unit.labels;
        return type;
    }

    Named<Part> bodies_{"body"};
    Named<Part> gear_{"gear"};
    Named<Unit> troops_{"troop"};
    Named<TerrainKind> terrain_{"terrain kind"};
};

const Catalogue& catalogue_of(const Matchup& matchup) {
    return dynamic_cast<const Catalogue&>(*matchup.catalogue);
}

/// The first list's chance in the even or the odd battle of a pair, if it is not drawn.
double chance_to_win(const Matchup& matchup, int battle) {
    const Catalogue& rules = catalogue_of(matchup);
    const double ratio = worth_of(*matchup.armies[0]) / worth_of(*matchup.armies[1]);
    const float bonus = matchup.first_seat(battle) == 0 ? rules.seat_bonus : -rules.seat_bonus;
    return 1 / (1 + std::exp(-rules.steepness * std::log(ratio) - bonus));
}

class Match final : public muster::Match {
public:
    explicit Match(const Matchup& matchup)
        : rules_(catalogue_of(matchup)), armies_(matchup.armies),
          chances_{chance_to_win(matchup, 0), chance_to_win(matchup, 1)} {}

    /// The loser loses the first unit of its list.
    bool play(BattleId battle, Outcome& outcome, const std::atomic<bool>& stop) override {
        const bool shared = rules_.pairing != Pairing::independent;
        Generator dice = battle.generator(shared ? Stream::table : Stream::dice);
        const bool flipped = rules_.pairing == Pairing::opposite && battle.number % 2 == 1;
        const double luck = flipped ? 1 - dice.fraction() : dice.fraction();
        outcome = {.turns = 1, .activations = 1, .first_initiative = 0};
        if (dice.fraction() < rules_.draws) return !stop;
        outcome.winner = luck < chances_[battle.number % 2] ? 0 : 1;
        outcome.ending = 1;
        outcome.first_to_lose_a_unit = other(outcome.winner);
        outcome.sides[outcome.winner].attacks = 1;
        SideOutcome& loser = outcome.sides[other(outcome.winner)];
        loser.casualties = loser.losses_by_cause[0] = loser.lines[0].lost = 1;
        loser.points_lost = armies_[other(outcome.winner)]->lines[0].unit.points;
        return !stop;
    }

    Replay replay(BattleId battle, const std::atomic<bool>& stop) override {
        Replay replay;
        if (Outcome outcome; play(battle, outcome, stop)) replay.outcome = outcome;
        return replay;
    }

private:
    const Catalogue& rules_;
    PerSide<std::shared_ptr<const Army>> armies_;
    std::array<double, 2> chances_;
};

class Synthetic final : public System {
public:
    using System::System;

    std::shared_ptr<const muster::Catalogue> read_catalogue(const Node& document) const override {
        return std::make_shared<const Catalogue>(document);
    }
    std::shared_ptr<const Commander> read_commander(const Node& document) const override {
        auto commander = std::make_shared<Commander>();
        commander->name = document.find("name")->text;
        return commander;
    }
    std::unique_ptr<muster::Match> prepare(const Matchup& matchup) const override {
        return std::make_unique<Match>(matchup);
    }
    bool same_setup(const Matchup& a, const Matchup& b) const override {
        const auto facts = [](const Matchup& matchup) {
            const Catalogue& rules = catalogue_of(matchup);
            return std::tuple{chance_to_win(matchup, 0), chance_to_win(matchup, 1), rules.draws,
                              rules.pairing};
        };
        return facts(a) == facts(b);
    }
    std::vector<int> paid_abilities(const Army& /*army*/) const override { return {}; }
};

} // namespace

const System& system() {
    static const Synthetic instance{{.name = "synthetic",
                                     .default_catalogue = "synthetic",
                                     .default_scenario = "plain",
                                     .vocabulary = {.title = "Synthetic",
                                                    .unit = "unit",
                                                    .leader = "leader",
                                                    .harm = "harm",
                                                    .endings = {{"drawn", "drawn"}, {"won", "won"}},
                                                    .causes = {{"luck", "luck"}}}}};
    return instance;
}

Inputs inputs(const Names& lists, const Names& settings, std::string_view catalogue) {
    Sources sources{.documents = std::make_shared<Documents>(), .system = &system()};
    sources.names.lists = lists;
    sources.catalogue = sources.documents->parse(catalogue, "synthetic.toml");
    for (const std::string& list : lists) sources.lists.push_back(typed_list(list));
    sources.scenarios = {sources.documents->parse("format = 1", "plain.toml")};
    sources.commanders.fill(sources.documents->parse("format = 1", "chance.toml"));
    for (const std::string& setting : settings) change(sources, Setting::parse(setting));
    return Inputs{std::move(sources)};
}

double true_score(const Matchup& matchup) {
    const double draws = catalogue_of(matchup).draws;
    return draws / 2 + (1 - draws) * (chance_to_win(matchup, 0) + chance_to_win(matchup, 1)) / 2;
}

} // namespace muster::synthetic
