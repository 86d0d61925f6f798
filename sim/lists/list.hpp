#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace muster {

/// A list as numbers: so many units of each of some forms of a `ListSpace`, in one of its factions.
/// Every study that makes up lists uses it, since a search may try millions.
struct List {
    struct Units {
        int form;
        int count;

        auto operator<=>(const Units&) const = default;
    };

    int faction = 0;
    std::vector<Units> lines; ///< rising by form. None is empty

    /// The same units are the same list in any faction.
    bool operator==(const List& other) const { return lines == other.lines; }
    bool operator<(const List& other) const {
        return std::ranges::lexicographical_compare(lines, other.lines);
    }

    int size() const {
        int total = 0;
        for (const Units& line : lines) total += line.count;
        return total;
    }
    /// The sum of its units' amounts, such as their costs, which are given by form.
    int total(std::span<const int> amounts) const {
        int sum = 0;
        for (const Units& line : lines) sum += line.count * amounts[line.form];
        return sum;
    }
    int count_of(int form) const {
        const auto line = std::ranges::find(lines, form, &Units::form);
        return line == lines.end() ? 0 : line->count;
    }

    /// Adds units, or drops as many as there are.
    void add(int form, int more) {
        auto line = std::ranges::lower_bound(lines, form, {}, &Units::form);
        if (line == lines.end() || line->form != form) {
            if (more > 0) lines.insert(line, {form, more});
            return;
        }
        line->count += more;
        if (line->count <= 0) lines.erase(line);
    }
    /// Gives so many units another form, or as many as there are.
    void replace(int from, int to, int count) {
        count = std::min(count, count_of(from));
        add(from, -count);
        add(to, count);
    }
};

} // namespace muster
