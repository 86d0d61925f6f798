#pragma once

#include "sim/lists/list_draw.hpp"

namespace muster {

/// The closed space of lists of the catalogue's troops or, given `invented` above 0, of so many
/// units that it makes of random parts. Their only option is to lead. Throws `InputError` if no
/// list can meet the limits of a faction.
ListSpace plain_lists(const Inputs& inputs, int invented, Generator generator);

/// Match-ups of random ones of those lists, by which commanders are trained.
class RandomMatchups {
public:
    explicit RandomMatchups(Inputs inputs, int invented = 0, Generator generator = Generator{1});

    /// Two lists in one of the scenarios, as `ListDraw::pair` gives them. Any number of threads may
    /// draw.
    std::optional<Matchup> draw(Generator& generator, double most_tilt) const;

private:
    Inputs inputs_;
    std::shared_ptr<const ListSpace> space_;
    ListDraw lists_;
    double usual_points_ = 0;
};

} // namespace muster
