#pragma once

#include "core/sides.hpp"

#include <cstdint>

namespace muster::flintloque {

/// The worst thing between a firer and his target.
enum class Concealment : std::uint8_t { none, obscured, light, heavy, hidden };

/// The last line of sight that was traced from each figure, kept until either end moves. A shot is
/// planned, aimed and then checked, and its line is traced once for all three.
class SightMemo {
public:
    void note_move(UnitId figure) { moved_at_[figure] = ++moves_; }

    Concealment get(UnitId firer, UnitId target, auto trace) {
        Line& line = lines_[firer];
        if (line.target != target || line.traced_at < std::max(moved_at_[firer], moved_at_[target]))
            line = {moves_, static_cast<std::int8_t>(target), trace()};
        return line.concealment;
    }

private:
    struct Line {
        std::uint32_t traced_at = 0;
        std::int8_t target = nobody;
        Concealment concealment = Concealment::none;
    };

    std::uint32_t moves_ = 0; ///< the clock that the times are on
    PerUnit<std::uint32_t> moved_at_{};
    PerUnit<Line> lines_{};
};

} // namespace muster::flintloque
