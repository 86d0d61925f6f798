#pragma once

#include "scenarios/reader/sheets/resolve.hpp"

#include <optional>

// A list's stated totals are the evidence for what could be read in two ways.
namespace muster {

/// Some of a list's lines, from `first` up to but without `end`.
struct LineSpan {
    std::size_t first = 0;
    std::size_t end = 0;

    bool has(std::size_t line) const { return line >= first && line < end; }
};

struct StatedTotal {
    enum class Of : std::uint8_t { points, units, either };

    Place place;
    double value = 0;
    Of of = Of::points;
    /// What it may be the sum of. A message names the first.
    std::vector<LineSpan> spans;
    /// If it is not empty, the row can only have been read rightly if the total agrees.
    std::string refusal;
    bool may_be_unit =
        false; ///< it is in a title, which is a unit's line if it is a small part of the whole
};

/// Something that was read in the likeliest way, but could be meant in another.
struct Doubt {
    enum class Weight : std::uint8_t {
        slight,   ///< it stands unless a total disagrees
        of_price, ///< the same, but it is serious if the line's count is near one unit's price
        serious,  ///< it stands only if a total agrees
    };

    Place place;
    std::string text; ///< the refusal, with what to write
    Weight weight = Weight::slight;
    std::optional<std::size_t> line; ///< none, for a row that was skipped
};

/// Settles whether Points is the cost of one unit or of the line, and holds the list to its totals.
/// One that disagrees is a warning only if nothing that it covers was in doubt.
void settle_totals(Node& list, std::vector<StatedTotal> totals, std::vector<Doubt> doubts,
                   const std::function<const Catalogue&()>& checked);

} // namespace muster
