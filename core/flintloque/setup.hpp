#pragma once

#include "core/flintloque/profile.hpp"
#include "core/flintloque/rules.hpp"
#include "core/layout.hpp"
#include "core/special_table.hpp"

namespace muster::flintloque {

enum class LossCount : std::uint8_t { figures, points, share };

/// All that is the same in every battle of a match-up.
struct Setup {
    Rules rules;
    Layout layout;
    Mission mission;
    LossCount loss_count = LossCount::figures;
    PerSide<Section> sections;
    PerUnit<Profile> profiles;
    SpecialTable specials;

    bool operator==(const Setup&) const = default;
};

} // namespace muster::flintloque
