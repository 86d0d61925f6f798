#pragma once

#include "sim/studies/matrix.hpp"
#include "sim/training/variations.hpp"

namespace muster {

/// How far an all-against-all is from even.
struct Unevenness {
    double typical = 0; ///< the root mean square distance of its scores from 50%
    double worst = 0.5; ///< the highest score
    int lopsided = 0;   ///< the match-ups that are shown to lie outside the band

    static Unevenness of(const Standings& standings);
    /// Nearer to even as a rule, and with no more lopsided match-ups.
    bool is_below(const Unevenness& other) const {
        return typical < other.typical && lopsided <= other.lopsided;
    }
};

/// Plays a matrix again with changes. No match-up is played twice, so each has one score, however
/// many trials it is part of.
class FieldTrials {
public:
    /// The matrix has kept its duels, and was played with this sampling and practice.
    FieldTrials(const Inputs& inputs, const MatrixStudy& matrix, const Sampling& sampling,
                const Practice& practice);

    /// The inputs have as many lists and scenarios as the matrix had.
    Standings play(const Inputs& changed);

private:
    Sampling sampling_;
    Practice practice_;
    std::vector<Baselines> played_; ///< the matrix, and then each trial
};

/// The inputs with these lines in place of one list's. It keeps its name.
Inputs with_list(Inputs inputs, int list, Node document);

} // namespace muster
