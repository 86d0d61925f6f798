#pragma once

#include "sim/inputs/catalogue_changes.hpp"
#include "sim/studies/matrix.hpp"

namespace muster {

/// One list under the old catalogue and the new.
struct RevisedList {
    std::string name;
    PerSide<std::optional<int>> points; ///< nothing where the catalogue cannot make it
    PerSide<std::string> faults;        ///< why it is not legal; empty where it is

    bool changed() const {
        return points[0] != points[1] || faults[0].empty() != faults[1].empty();
    }
};

/// Two catalogues. Each has the lists that both can make, in the same order.
struct Revision {
    Inputs old;
    Inputs revised;
    std::vector<RevisedList> lists; ///< with those that only one can make
};

/// `names.catalogue` is the new one. If no lists are named, it takes the shipped ones that either
/// catalogue can make.
Revision read_revision(const std::string& old, InputNames names,
                       const std::shared_ptr<Documents>& documents);

/// What one change does by itself.
struct ChangeEffect {
    CatalogueChange change;
    /// In the match-up that it moves most, on fresh seeds. It is exactly 0 if no battle of these
    /// lists went differently, and nothing if there are no lists, or it cannot be made by itself.
    std::optional<Estimate> effect;
    std::optional<PerSide<int>> lists; ///< of that match-up
    bool can_differ = false;           ///< it alters some match-up, so battles were played for it
    bool whole_entry = false;          ///< it could be tried only with the rest of its entry
};

struct MovedMatchup {
    Shift shift;
    bool can_differ = true; ///< if not, it was not played: it has no scores, and a change of 0
    /// The changes that are shown to move it that way, the largest first, or the only one that can.
    std::vector<std::size_t> causes;
};

struct DiffStudy {
    Basis basis; ///< its inputs are the new catalogue's
    std::string old_name;
    std::vector<ChangeEffect> changes;
    std::vector<RevisedList> lists;
    std::vector<MovedMatchup> matchups; ///< the largest change first
};

DiffStudy study_diff(const Revision& revision, const Sampling& sampling, Runner& runner);

} // namespace muster
