#pragma once

#include "core/fixed_vector.hpp"
#include "sim/inputs/inputs.hpp"
#include "sim/lists/list_rules.hpp"

// All that a legal list can be made of, numbered, so that a search can try millions of lists.
namespace muster {

/// A troop with some of its faction's options, as a leader or not.
struct UnitForm {
    std::string text; ///< as a list would name it
    UnitType unit;
    int troop = 0;
    std::vector<int> options; ///< places in `Catalogue::parts`

    bool has_option(int option) const { return std::ranges::count(options, option) > 0; }
};

/// What one faction may field. The rules have no faction where lists mix freely.
struct FactionForms {
    ListRules rules;
    std::vector<int> troops;
    std::vector<int> options;
    std::vector<int> followers;
    std::vector<int> leaders;
    std::vector<std::vector<int>> followers_by_troop;
    std::vector<std::vector<int>> leaders_by_troop;
    std::vector<IndexSet> limits; ///< for each form, those that it counts toward
};

constexpr int most_draft_lines = 10;

/// A list as numbers. Its first line is its leader alone, who is always marked, so that who leads
/// does not depend on prices. The other lines rise by form.
struct Draft {
    struct Units {
        int form;
        int count;
        auto operator<=>(const Units&) const = default;
    };
    int faction = 0;
    FixedVector<Units, most_draft_lines> lines;

    bool operator==(const Draft&) const = default;
    int size() const {
        int total = 0;
        for (const Units& line : lines) total += line.count;
        return total;
    }
    /// `costs` has each form's.
    int cost(std::span<const int> costs) const {
        int total = 0;
        for (const Units& line : lines) total += line.count * costs[line.form];
        return total;
    }
};

class UnitForms {
public:
    /// The inputs must outlive it. The first forms are the catalogue's troops, as they are named.
    explicit UnitForms(const Inputs& inputs);

    const Catalogue& catalogue() const { return *catalogue_; }
    const UnitForm& operator[](int form) const { return forms_[form]; }
    const std::vector<UnitForm>& all() const { return forms_; }
    /// Of each form, at the catalogue's prices.
    std::vector<int> costs() const {
        return transformed(forms_, [](const UnitForm& form) { return form.unit.points; });
    }
    const std::vector<FactionForms>& factions() const { return factions_; }
    SizeLimits sizes() const { return sizes_; }
    /// Whether a list wants only one of the form, because auras do not add up and guns need crews.
    bool is_support(int form) const;
    /// Whether an aura would give some unit of the list two values for one rule.
    bool has_clash(const Draft& draft) const;

private:
    const Catalogue* catalogue_;
    SizeLimits sizes_;
    std::vector<UnitForm> forms_;
    std::vector<FactionForms> factions_;
};

/// Makes drafts into armies of the same catalogue with other prices or stats.
class DraftArmies {
public:
    /// The forms must outlive it.
    DraftArmies(const UnitForms& forms, Inputs inputs)
        : forms_(&forms), inputs_(std::move(inputs)), units_(forms.all().size()) {}

    const Inputs& inputs() const { return inputs_; }
    /// Null if the list has too many specials.
    std::shared_ptr<const Army> army(const Draft& draft);

private:
    const UnitForms* forms_;
    Inputs inputs_;
    std::vector<std::optional<UnitType>> units_;
};

} // namespace muster
