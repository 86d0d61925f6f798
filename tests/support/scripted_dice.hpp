#pragma once

#include "core/dice.hpp"

#include <doctest/doctest.h>

#include <initializer_list>
#include <vector>

namespace muster {

/// Die faces fixed in advance. The test fails if they run out, if one is not on the die that is
/// rolled, or if any are left over.
class ScriptedDice : public FaceSource {
public:
    ScriptedDice(std::initializer_list<int> faces = {}) : faces_(faces) {}
    ScriptedDice(const ScriptedDice&) = delete;
    ScriptedDice& operator=(const ScriptedDice&) = delete;
    ~ScriptedDice() override { check_used_up(); }

    /// Starts a new script, once the last one is used up.
    void load(std::initializer_list<int> faces) {
        check_used_up();
        faces_ = faces;
        next_ = 0;
    }

    int face(int faces) override {
        REQUIRE_MESSAGE(next_ < faces_.size(), "the script has no face left for a D", faces);
        const int face = faces_[next_++];
        REQUIRE_MESSAGE((face >= 1 && face <= faces), "a D", faces, " cannot show ", face);
        return face;
    }

private:
    void check_used_up() const {
        if (next_ < faces_.size()) FAIL_CHECK("scripted dice are left over, from ", faces_[next_]);
    }

    std::vector<int> faces_;
    std::size_t next_ = 0;
};

} // namespace muster
