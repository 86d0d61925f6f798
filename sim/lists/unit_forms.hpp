#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

#include <deque>
#include <map>

namespace muster {

/// A troop with some options, as a leader or not.
struct UnitForm {
    Node line; ///< as a file would have it
    UnitType unit;
    int troop = 0;            ///< the form that it adds its options to; its own place if none
    std::vector<int> options; ///< the catalogue's, in rising order
    bool marked = false;      ///< it has been made a plain leader
    /// Each option that has been toggled, and the form that it gave.
    std::vector<std::pair<int, int>> toggles;

    bool has_option(int option) const;
    /// Its options, and a plain leader's mark.
    std::vector<int> choices() const;
};

/// Troops, and the same with options added, by number. Those with options are made when they are
/// first asked for.
class UnitForms {
public:
    /// The option of leading, with nothing more to it.
    static constexpr int plain_leader = -1;

    /// The catalogue must outlive it.
    explicit UnitForms(const Catalogue& catalogue) : catalogue_(&catalogue) {}

    int add_troop(Node line, UnitType unit);
    int add_troop(const UnitType& troop);
    /// Gives a troop that has no line the one form in which it leads.
    void add_leader(int troop, UnitType leader);
    /// From now on it makes no more forms, so any number of threads may use it.
    void close() { closed_ = true; }

    const UnitForm& operator[](int form) const { return forms_[form]; }
    const std::deque<UnitForm>& all() const { return forms_; }
    int size() const { return static_cast<int>(forms_.size()); }
    bool is_for_leaders(int option) const {
        return option == plain_leader || catalogue_->is_for_leaders(option);
    }
    /// Whether a list wants only one of the form, because it is unique, or auras do not add up and
    /// guns need crews.
    bool is_support(int form) const;

    /// Nothing, if the catalogue refuses the unit, or warns that an option is of no use to it.
    std::optional<int> with_options(int troop, std::vector<int> options);
    /// The form with the option if it lacks it, in place of any that it cannot be joined with, and
    /// otherwise without it. It is the same form if neither can be.
    int toggled(int form, int option);
    /// Works out those toggles of the form once, for a search that will ask for them often.
    void remember_toggles(int form, const std::vector<int>& options);

private:
    /// The unit, and the number of warnings about it.
    std::optional<std::pair<UnitType, std::size_t>> read(Node line) const;
    std::optional<UnitForm> make(int troop, const std::vector<int>& choices) const;
    bool is_reputation(int option) const {
        return option != plain_leader && catalogue_->is_reputation(option);
    }

    const Catalogue* catalogue_;
    std::deque<UnitForm> forms_;
    std::map<std::pair<int, std::vector<int>>, std::optional<int>> made_;
    bool closed_ = false;
};

/// A list's line for text such as `orc-line+veteran`.
Node line_naming(const std::string& troop);

/// Text such as `orc-line+veteran+heroic`, without the words that make a leader.
std::string without_leader_marks(const Catalogue& catalogue, const std::string& troop);

} // namespace muster
