#pragma once

#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"
#include "core/sides.hpp"

#include <cmath>

namespace muster {

/// The squares in which places on a table are counted, row by row from its south-west corner.
struct TableGrid {
    static constexpr int most_across = 24;
    static constexpr int most_squares = most_across * most_across;

    explicit TableGrid(Point table)
        : side(std::ceil(std::max(table.x, table.y) / most_across)),
          columns(static_cast<int>(std::ceil(table.x / side))),
          rows(static_cast<int>(std::ceil(table.y / side))) {}

    int size() const { return columns * rows; }
    /// A place off the table counts in the nearest square.
    int square_of(Point at) const {
        return std::clamp(static_cast<int>(at.y / side), 0, rows - 1) * columns +
               std::clamp(static_cast<int>(at.x / side), 0, columns - 1);
    }

    float side; ///< of a square, in cm
    int columns;
    int rows;
};

/// When and where things happened in one battle. A scenario's free units are left out.
struct BattleCourse {
    using BySquare = std::array<int, TableGrid::most_squares>;

    int most_turns = 0; ///< that the scenario allows
    PerSide<FixedVector<int, max_side_size>> turns_of_losses;
    PerSide<BySquare> falls{};
    PerSide<BySquare> shots{}; ///< by where the firer stood
};

/// What an event adds to a course.
struct CourseMark {
    enum class Kind : std::uint8_t { fall, shot };

    Kind kind;
    UnitId unit;
    Point at;
};

} // namespace muster
