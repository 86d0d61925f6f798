#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// Of each form, at the catalogue's prices.
inline std::vector<int> costs_of(const ListSpace& space) {
    return transformed(space.forms().all(), [](const UnitForm& form) { return form.unit.points; });
}

/// Makes a closed space's lists into armies of the same catalogue with other prices or stats.
class PricedArmies {
public:
    /// The space must outlive it.
    PricedArmies(const ListSpace& space, Inputs inputs)
        : space_(&space), inputs_(std::move(inputs)), units_(space.forms().size()) {}

    const Inputs& inputs() const { return inputs_; }
    /// Its leader comes first. Null if the list makes no army.
    std::shared_ptr<const Army> army(const List& list) {
        std::vector<Line> lines;
        for (const auto& [form, count] : list.lines) {
            std::optional<UnitType>& unit = units_[form];
            if (!unit) unit = inputs_.unit_named((*space_)[form].line.find("troop")->text);
            lines.insert(unit->leads ? lines.begin() : lines.end(), {*unit, count});
        }
        return inputs_.catalogue->make_army(std::move(lines));
    }

private:
    const ListSpace* space_;
    Inputs inputs_;
    std::vector<std::optional<UnitType>> units_;
};

} // namespace muster
