#pragma once

#include "sim/systems/common/match.hpp"

namespace muster {

/// The abilities of a system's vocabulary, from its tables.
template <typename Game> std::vector<Term> abilities_of() {
    static_assert(Game::Stats::rows.size() <= max_abilities);
    return transformed(Game::Stats::rows, [](const Row& row) {
        return Term{std::string(row.key), std::string(row.label)};
    });
}

template <typename Game, typename GameCatalogue> class BasicSystem final : public System {
public:
    /// `training` is given its weights and features here.
    BasicSystem(SystemInfo info, TrainingTerms training)
        : System(std::move(info)), training_(std::move(training)) {
        for (const int place : Game::Weights::trained_rows) {
            const WeightRow& row = Game::Weights::rows[place];
            training_.weights.push_back({row.key, row.training.step, row.training.scope});
        }
        SideFeatures<Game>::name_in(training_);
    }

    std::shared_ptr<const Catalogue> read_catalogue(const Node& document) const override {
        return std::make_shared<const GameCatalogue>(document);
    }
    std::shared_ptr<const Commander> read_commander(const Node& document) const override {
        return std::make_shared<const BasicCommander<Game>>(document, *this);
    }
    std::unique_ptr<Match> prepare(const Matchup& matchup) const override {
        return std::make_unique<BasicMatch<Game>>(matchup);
    }
    bool same_setup(const Matchup& a, const Matchup& b) const override {
        const auto same_reserves = [&](Side side) {
            return units_where(*a.armies[side], side, &Line::reserve) ==
                   units_where(*b.armies[side], side, &Line::reserve);
        };
        const auto same_in = [&](int seat) {
            return *deciding_setup(a.seated(seat)) == *deciding_setup(b.seated(seat));
        };
        return same_in(0) && ((!a.has_two_seatings() && !b.has_two_seatings()) || same_in(1)) &&
               std::ranges::all_of(both_sides, same_reserves);
    }
    const TrainingTerms& training_terms() const override { return training_; }
    PerSide<FeatureSummary> features(const Matchup& matchup) const override {
        const auto setup = Game::setup_of(matchup);
        return {SideFeatures<Game>{*setup, 0}.summary(0), SideFeatures<Game>{*setup, 1}.summary(1)};
    }
    Odds odds(const Matchup& matchup, const Attack& attack) const override {
        return Game::odds(matchup, attack);
    }
    std::vector<int> paid_abilities(const Army& army) const override {
        std::set<int> paid;
        for (const Line& line : army.lines) {
            if (line.count > 0) Game::add_paid_abilities(line, paid);
        }
        return {paid.begin(), paid.end()};
    }

private:
    /// Without the units' prices, unless those can decide a battle.
    static auto deciding_setup(const Matchup& matchup) {
        auto setup = Game::setup_of(matchup);
        if (Game::counts_points(*setup)) return setup;
        for (auto& profile : setup->profiles) profile.points = 0;
        return setup;
    }

    TrainingTerms training_;
};

} // namespace muster
