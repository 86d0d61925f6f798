#pragma once

#include "core/baroque/battle.hpp"

namespace muster::baroque {

/// The profiles of a match-up by column, so that a commander can weigh eight units at once.
struct Troops {
    explicit Troops(const Setup& setup) {
        for (const UnitId unit : setup.units) {
            const Profile& profile = setup.profiles[unit];
            full_strengths[unit] = static_cast<float>(profile.full_strength());
            vds[unit] = static_cast<float>(profile.vd);
            pikes.set(unit, profile.has_pikes());
            pike_blocks.set(unit, profile.is_pike_block());
            mounted.set(unit, profile.is_mounted());
            unformed.set(unit, profile.is_unformed());
        }
    }

    PerUnit<float> full_strengths{};
    PerUnit<float> vds{};
    UnitSet pikes;
    UnitSet pike_blocks;
    UnitSet mounted;
    UnitSet unformed;
};

} // namespace muster::baroque
