#pragma once

#include "sim/lists/list_rules.hpp"

#include <deque>
#include <map>

namespace muster {

/// A line that a list could have.
struct UnitChoice {
    Node line; ///< as a file would have it
    UnitType unit;
    int root = 0; ///< the choice that it adds its options to; its own place if it has none
    std::vector<int> options; ///< places in `Catalogue::parts`, in rising order
};

/// Lines, and the same with options added. Those are made when they are first asked for.
class UnitChoices {
public:
    /// The option of leading, with nothing more to it.
    static constexpr int plain_leader = -1;

    /// The catalogue must outlive it.
    explicit UnitChoices(const Catalogue& catalogue) : catalogue_(&catalogue) {}

    int add_root(Node line, UnitType unit);
    int add_root(const UnitType& troop);
    const UnitChoice& operator[](int place) const { return choices_[place]; }
    int size() const { return static_cast<int>(choices_.size()); }

    bool is_for_leaders(int option) const {
        return option == plain_leader || catalogue_->is_for_leaders(option);
    }

    /// Nothing, if the catalogue refuses the unit, or warns that an option is of no use to it.
    std::optional<int> with_options(int root, std::vector<int> options);

    /// Enough of the roots' forms to meet the rules' limits: each root alone, with each option, and
    /// with all that count toward a minimum. Of those that count toward the same limits, it gives
    /// the first, or the cheapest.
    std::vector<int> fillers(const ListRules& rules, const std::vector<int>& roots,
                             const std::function<std::vector<int>(int)>& options_of, bool cheapest);

private:
    /// The unit, and the number of warnings about it.
    std::optional<std::pair<UnitType, std::size_t>> read(Node line) const;
    std::optional<UnitChoice> make(int root, const std::vector<int>& options) const;
    std::vector<int> forms_of(const ListRules& rules, int root, const std::vector<int>& options);

    const Catalogue* catalogue_;
    std::deque<UnitChoice> choices_;
    std::map<std::pair<int, std::vector<int>>, std::optional<int>> made_;
};

/// Text such as `orc-line+veteran+heroic`, without the words that make a leader.
std::string without_leader_marks(const Catalogue& catalogue, const std::string& troop);

} // namespace muster
