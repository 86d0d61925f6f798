#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

/// The part of a cell's number format that bears on what its value means. Rounding does not.
struct NumberFormat {
    /// A test of a number, such as `>=10`. The default holds for all.
    struct Condition {
        bool below = true;
        bool at = true;
        bool above = true;
        double bound = 0;

        static std::optional<Condition> in(std::string_view text);
        bool holds_for(double value) const;
    };

    /// How the values that meet a condition are shown. ECMA-376 calls it a section.
    struct Subformat {
        Condition condition;
        std::string before; ///< the literal text on each side of the value
        std::string after;
        double divisor = 1;
        bool percent = false;
        bool date = false;

        bool shows_length() const;
        /// A stored number to 15 digits, so that 0.1 + 0.2 is 0.3. Of the literal text it keeps a
        /// percent sign or a unit of length, and all of it if the unit is in doubt.
        std::string number(std::string_view stored) const;
    };

    std::vector<Subformat> subformats; ///< for numbers, of which each takes the first that it meets
    Subformat for_text;

    /// From a code such as `0.0" cm";[Red]-0.0`, as in ECMA-376 part 1, 18.8.31.
    static NumberFormat of_code(std::string_view code);
    /// One that an .xlsx file names only by its number.
    static NumberFormat built_in(int id);

    /// The most literal text that any subformat has, on which the work for a cell depends.
    std::size_t literal_size() const;
    Subformat subformat_for(std::string_view stored) const;
    /// A text as it is, but with its unit if it has a number.
    std::string text(const std::string& stored) const;
};

} // namespace muster
