#include "sim/systems/system.hpp"

#include <doctest/doctest.h>

namespace muster {
namespace {

TEST_CASE("the states of all systems are listed once, in the systems' order") {
    CHECK(transformed(all_states(), &StateTerm::name) ==
          Names{"wounded", "shaken", "outnumbered", "disordered", "flanked"});
}

TEST_CASE("every state that takes a number can be put into words") {
    for (const System* system : systems()) {
        for (const StateTerm& state : system->vocabulary().states) {
            REQUIRE(state.counted == (state.wording != nullptr));
            if (state.counted) CHECK(state.wording(7).find('7') != std::string::npos);
        }
    }
}

TEST_CASE("a state counts 1 unless a number is given, and its last mention holds") {
    Attack attack;
    attack.states[1] = {{"Wounded", 3}, {"shaken"}, {"wounded", 2}};
    CHECK(attack.state(1, "wounded") == 2);
    CHECK(attack.state(1, "shaken") == 1);
    CHECK(attack.state(1, "flanked") == 0);
    CHECK(attack.state(0, "wounded") == 0);
}

} // namespace
} // namespace muster
