#include "sim/studies/fixes/search.hpp"

namespace muster {
namespace {

bool is_shown_to_move(const Fix& fix) {
    return !fix.steps.empty() && !fix.score.holds(fix.before.value);
}

/// The change that comes nearest to mending the fault. It counts in `fix` those that it plays.
std::optional<Proposal> race(const FixSearch& search, Fix& fix, const Runner& runner) {
    std::optional<Proposal> best;
    std::pair least{HUGE_VAL, 0.0};
    for (int size = 1; size <= search.sizes && least.first > 0; ++size) {
        const std::vector<Proposal> proposals = search.propose(size);
        // A measurement may have two scores, and each needs a pair of battles.
        if (search.race.pairs < 2 * std::ssize(proposals)) break;
        for (const Proposal& proposal : proposals) {
            if (!runner.complete()) return std::nullopt;
            const std::optional<Measurement> measured =
                proposal.play({search.race.seed, search.race.pairs / std::ssize(proposals)});
            if (!measured) continue;
            ++fix.tried;
            if (proposal.change.army) ++fix.lists_tried;
            const std::pair rank{measured->miss, std::abs(measured->score.value - search.goal)};
            if (rank >= least) continue;
            least = rank;
            best = proposal;
        }
    }
    return best;
}

} // namespace

bool Fix::helps() const {
    return is_shown_to_move(*this) && harm == Harm::none &&
           std::abs(score.value - goal) < 2.0 / 3 * std::abs(before.value - goal);
}

bool Fix::mends() const { return is_shown_to_move(*this) && miss == 0; }

Fix find_fix(const FixSearch& search, const Runner& runner) {
    Fix fix;
    fix.goal = search.goal;
    const std::optional<Proposal> best = race(search, fix, runner);
    if (const std::optional<Measurement> measured =
            best ? best->play(search.confirmation) : std::nullopt) {
        static_cast<Change&>(fix) = best->change;
        static_cast<Measurement&>(fix) = *measured;
    }
    return fix;
}

} // namespace muster
