#pragma once

#include "sim/lists/list_space.hpp"

#include <mutex>

namespace muster {

/// Makes a closed space's lists into armies of its catalogue, or of the same with other prices or
/// stats. Any number of threads may use it.
class PricedArmies {
public:
    /// The space must outlive it.
    PricedArmies(const ListSpace& space, Inputs inputs)
        : space_(&space), inputs_(std::move(inputs)), units_(space.forms().size()) {}

    const Inputs& inputs() const { return inputs_; }
    /// Its leader comes first. Null if the list makes no army, as when a unit would cost nothing.
    std::shared_ptr<const Army> army(const List& list) const {
        std::vector<Line> lines;
        for (const auto& [form, count] : list.lines) {
            const UnitType* unit = unit_of(form);
            if (unit == nullptr) return nullptr;
            lines.insert(unit->leads ? lines.begin() : lines.end(), {*unit, count});
        }
        return inputs_.catalogue->make_army(std::move(lines));
    }

private:
    struct ReadUnit {
        std::once_flag read;
        std::optional<UnitType> unit;
    };

    const UnitType* unit_of(int form) const {
        if (inputs_.catalogue.get() == &space_->catalogue()) return &(*space_)[form].unit;
        ReadUnit& own = units_[form];
        std::call_once(own.read, [&] {
            problems_in(
                [&] { own.unit = inputs_.unit_named((*space_)[form].line.find("troop")->text); });
        });
        return own.unit ? &*own.unit : nullptr;
    }

    const ListSpace* space_;
    Inputs inputs_;
    mutable std::vector<ReadUnit> units_;
};

} // namespace muster
