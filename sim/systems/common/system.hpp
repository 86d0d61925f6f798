#pragma once

#include "sim/systems/common/match.hpp"

#include <set>

namespace muster {

/// A system's answers to the questions of `System`.
struct SystemInfo {
    std::string_view name;
    std::string default_catalogue;
    std::string default_scenario;
    Vocabulary vocabulary; ///< without the abilities, which come from the system's tables
    std::vector<BenchCase> bench_cases;
    void (*add_paid_abilities)(const Line& line, std::set<int>& paid);
    Names (*pricing_notes)(const Scenario& scenario);
};

template <typename Game, typename GameCatalogue> class BasicSystem final : public System {
public:
    explicit BasicSystem(SystemInfo info) : info_(std::move(info)) {
        static_assert(Game::Stats::rows.size() <= max_abilities);
        for (const Row& row : Game::Stats::rows)
            info_.vocabulary.abilities.push_back({std::string(row.key), std::string(row.label)});
    }

    std::string name() const override { return std::string(info_.name); }
    std::string default_catalogue() const override { return info_.default_catalogue; }
    std::string default_scenario() const override { return info_.default_scenario; }
    const Vocabulary& vocabulary() const override { return info_.vocabulary; }
    std::vector<BenchCase> bench_cases() const override { return info_.bench_cases; }
    Names pricing_notes(const Scenario& of) const override { return info_.pricing_notes(of); }

    std::shared_ptr<const Catalogue> read_catalogue(const Node& document) const override {
        return std::make_shared<const GameCatalogue>(document);
    }
    std::shared_ptr<const Commander> read_commander(const Node& document) const override {
        return std::make_shared<const BasicCommander<Game>>(document, info_.name);
    }
    std::unique_ptr<Match> prepare(const Matchup& matchup) const override {
        return std::make_unique<BasicMatch<Game>>(matchup);
    }
    Odds odds(const Matchup& matchup, const Attack& attack) const override {
        return Game::odds(matchup, attack);
    }
    std::vector<int> paid_abilities(const Army& army) const override {
        std::set<int> paid;
        for (const Line& line : army.lines) {
            if (line.count > 0) info_.add_paid_abilities(line, paid);
        }
        return {paid.begin(), paid.end()};
    }

private:
    SystemInfo info_;
};

} // namespace muster
