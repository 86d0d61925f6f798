#pragma once

#include "sim/statistics/linear.hpp"

#include <algorithm>
#include <span>

namespace muster {

/// A number that belongs to a parameter of a model, or to a dimension of a list's profile.
struct ModelTerm {
    int parameter;
    double amount;
};

/// Radial basis functions, centred on lists that have been played much. They let a model correct
/// itself near those lists, where its formula is wrong.
///
/// Lists are given by the shares of their points that they spend on each troop.
class LocalEffects {
public:
    explicit LocalEffects(std::size_t troops) : by_main_troop_(troops) {}

    /// Calls `use(parameter, closeness)` for each centre that is near. Closeness falls from 1 for
    /// the same shares to 0 for lists that have only 60% of their points in common.
    template <typename Use> void each_near(std::span<const ModelTerm> shares, Use use) const {
        constexpr double least_overlap = 0.6;
        for (const ModelTerm& own : shares) {
            for (const Centre& centre : by_main_troop_[own.parameter]) {
                double overlap = 0;
                for (const auto& [troop, share] : shares)
                    overlap += std::min(share, centre.shares[troop]);
                if (overlap > least_overlap)
                    use(centre.parameter, (overlap - least_overlap) / (1 - least_overlap));
            }
        }
    }

    /// To the nearest centre.
    double closeness(std::span<const ModelTerm> shares) const {
        double most = 0;
        each_near(shares, [&](int /*parameter*/, double each) { most = std::max(most, each); });
        return most;
    }

    void add(std::span<const ModelTerm> shares, int parameter) {
        Centre centre{parameter, Vector(by_main_troop_.size())};
        for (const auto& [troop, share] : shares) centre.shares[troop] = share;
        by_main_troop_[std::ranges::max(shares, {}, &ModelTerm::amount).parameter].push_back(
            std::move(centre));
    }

private:
    struct Centre {
        int parameter;
        Vector shares;
    };
    std::vector<std::vector<Centre>> by_main_troop_;
};

} // namespace muster
