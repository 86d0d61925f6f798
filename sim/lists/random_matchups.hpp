#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// Match-ups of random legal lists, by which troops are valued and commanders are trained.
class RandomMatchups {
public:
    /// The worth of a unit, in points.
    using Worth = std::function<double(const UnitType&)>;

    /// Lists are of the catalogue's troops or, given `invented` above 0, of so many units that it
    /// makes of random parts. They are matched by `worth`, or else by their points. Throws
    /// `InputError` if no list can meet the limits of a faction.
    explicit RandomMatchups(Inputs inputs, int invented = 0, Generator generator = Generator{1},
                            const Worth& worth = &UnitType::points);

    /// Two lists in one of the scenarios, as `ListDraw::pair` gives them. Any number of threads may
    /// draw.
    std::optional<Matchup> draw(Generator& generator, double most_tilt) const;

private:
    Inputs inputs_;
    ListSpace space_;
    std::vector<int> pool_;
    std::vector<double> costs_;
    double usual_points_ = 0;
};

} // namespace muster
