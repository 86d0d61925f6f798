#pragma once

#include "reports/print/printed_units.hpp"
#include "sim/studies/check.hpp"

// A list as a player takes it to the table.
namespace muster::report {

struct Roster {
    struct Entry {
        const Line* line = nullptr;
        const Node* written = nullptr; ///< the line in the list's document
        PrintedProfile profile;
        Names equipment;
    };

    /// The list must outlive it.
    explicit Roster(const CheckedFile& list);

    /// "12 figures, 396 points"
    std::string size_text() const;

    const Inputs& inputs;
    const Army& army;
    PrintTerms terms;
    std::vector<Entry> entries;
    Names facts;
    Grid weapons;
    std::vector<PrintedRule> rules;
};

/// A page for each list, with a row for each unit.
std::string roster_html(const std::vector<CheckedFile>& lists);

/// Each list as text that reads back as that list, if it is saved at `path`.
std::string roster_text(const std::vector<CheckedFile>& lists, const std::filesystem::path& path);

} // namespace muster::report
