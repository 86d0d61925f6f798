#pragma once

#include "core/dice.hpp"

#include <exception>

namespace muster {

/// A commander gave an order that the rules forbid. That is a fault in the commander.
struct IllegalChoice : std::exception {
    const char* what() const noexcept override { return "a commander broke the rules"; }
};

/// Is shown each event of a battle, with the state just after it.
template <typename Battle, typename Event> class BasicObserver {
public:
    virtual ~BasicObserver() = default;
    virtual void see(const Battle& battle, const Event& event) = 0;
    /// A roll is told before it takes effect. This shows the state once it has.
    virtual void see_effect(const Battle& /*battle*/) {}
};

/// What a system's rules need besides the battle. Commanders never have access to it.
template <typename Observer, typename Stats> struct BasicReferee {
    Dice& dice;
    Stats& stats;
    Observer* observer = nullptr;

    void tell(const auto& battle, const auto& event) const {
        if (observer != nullptr) [[unlikely]]
            observer->see(battle, event);
    }
    void tell_effect(const auto& battle) const {
        if (observer != nullptr) [[unlikely]]
            observer->see_effect(battle);
    }
};

} // namespace muster
