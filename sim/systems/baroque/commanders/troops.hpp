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
            if (profile.has_pikes()) pike_bases[unit] = profile.is_pike_block() ? 2 : 1;
            mounted[unit] = profile.is_mounted() ? 1 : 0;
            unformed[unit] = profile.is_unformed() ? 1 : 0;
        }
    }

    PerUnit<float> full_strengths{};
    PerUnit<float> vds{};
    PerUnit<float> pike_bases{};
    PerUnit<float> mounted{};  ///< 1 or 0
    PerUnit<float> unformed{}; ///< 1 or 0
    UnitSet pikes;
};

} // namespace muster::baroque
