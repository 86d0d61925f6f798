#include "scenarios/reader/formats/number_format.hpp"

#include "scenarios/reader/document/text.hpp"
#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace muster {
namespace {

std::optional<double> stored_number(std::string_view stored) {
    const std::string text = clean(stored);
    return decimal_in(text.substr(text.starts_with('+') ? 1 : 0));
}

/// Those that Muster cannot convert count too, so that a length in feet is refused.
bool is_any_unit_of_length(const std::string& word) {
    static const Names others = split(
        "',\u2019,\u2032,ft,foot,feet,yd,yds,yard,yards,m,dm,km,metre,metres,meter,meters,pace,"
        "paces,hex,hexes,square,squares,bw,mu,zoll,po,pouce,pouces,pulg,pulgada,pulgadas,pollice,"
        "pollici,duim,tum,\u201C",
        ',');
    return length_in("1" + word).value || is_among(fold(word), others);
}

/// The words of a format's literal text, in which each inch mark is a word. So is a foot mark that
/// follows the number.
Names words_of_literal(const std::string& literal) {
    std::string text = clean(literal);
    for (const std::string mark : {"\"", "''", "\u201D", "\u201C", "\u2033", "\u2019\u2019"})
        text = replaced(text, mark, fmt::format(" {} ", mark));
    return pieces_between(text, " ()[]<>=~+-*/.,:;0123456789");
}

/// The units of length in a format's literal text.
struct ShownUnits {
    Names sure;
    bool doubtful = false; ///< it has an "in" that may be either word, as in `6 in woods`

    explicit ShownUnits(const NumberFormat::Subformat& subformat) {
        Names words = words_of_literal(subformat.before);
        std::erase(words, "'"); // it groups thousands
        const Names after = words_of_literal(subformat.after);
        words.insert(words.end(), after.begin(), after.end());
        for (const std::string& word : words) {
            if (fold(word) == "in" && &word != &words.back()) {
                doubtful = true;
            } else if (is_any_unit_of_length(word)) {
                sure.push_back(word);
            }
        }
    }

    bool any() const { return doubtful || !sure.empty(); }
};

std::string with_shown_unit(const std::string& number, const NumberFormat::Subformat& subformat) {
    const ShownUnits units{subformat};
    if (units.sure.size() != 1)
        return units.any() ? subformat.before + number + subformat.after : number;
    const std::string& unit = units.sure[0];
    return number + (subformat.after.starts_with(unit) ? "" : " ") + unit;
}

/// Reads one subformat off the front of a format's code.
class SubformatReader {
public:
    explicit SubformatReader(std::string_view& code) {
        while (!code.empty() && code[0] != ';') code.remove_prefix(read_token(code));
        code.remove_prefix(code.empty() ? 0 : 1);
        for (; commas_ > 0; --commas_) subformat.divisor *= 1000;
    }

    NumberFormat::Subformat subformat;
    bool has_condition = false;
    bool is_for_text = false;

private:
    /// Returns the token's length.
    std::size_t read_token(std::string_view code) {
        constexpr std::string_view general = "general";
        const char sign = code[0];
        if (sign == '"' || sign == '[') {
            const std::size_t end = std::min(code.find(sign == '"' ? '"' : ']', 1), code.size());
            const std::string_view inside = code.substr(1, end - 1);
            sign == '"' ? add_literal(inside) : read_bracket(inside);
            return std::min(end + 1, code.size());
        }
        if (sign == '\\' || sign == '_' || sign == '*') return read_escape(code);
        if (fold(code.substr(0, general.size())) == general) {
            add_placeholder();
            return general.size();
        }
        if (is_among(code.substr(0, 2), {"E+", "E-", "e+", "e-"})) return 2;
        read_sign(sign);
        return 1;
    }

    /// The character after a backslash is shown. After `_` or `*` it only pads the cell.
    std::size_t read_escape(std::string_view code) {
        std::size_t size = std::min<std::size_t>(2, code.size());
        while (size < code.size() && (code[size] & 0xC0) == 0x80) ++size;
        add_literal(code[0] == '\\' ? code.substr(1, size - 1) : " ");
        return size;
    }

    void read_sign(char sign) {
        const auto is_any_of = [&](std::string_view signs) {
            return signs.find(sign) != std::string_view::npos;
        };
        if (is_any_of("0123456789#?@")) {
            add_placeholder();
            is_for_text |= sign == '@';
        } else if (sign == ',' && has_value_ && subformat.after.empty()) {
            ++commas_;
        } else if (sign == '.') {
            for (; commas_ > 0; --commas_) subformat.divisor *= 1000;
        } else if (sign == '%') {
            subformat.percent = true;
        } else {
            subformat.date |= is_any_of("dmyhsDMYHS");
            add_literal({&sign, 1});
        }
    }

    /// A condition, elapsed time, or a currency with its locale. A colour means nothing.
    void read_bracket(std::string_view inside) {
        if (const auto condition = NumberFormat::Condition::in(inside)) {
            subformat.condition = *condition;
            has_condition = true;
        } else if (inside.starts_with('$')) {
            add_literal(inside.substr(1, inside.find('-') - 1));
        } else {
            subformat.date |=
                !inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos;
        }
    }

    /// Commas before another digit only group thousands.
    void add_placeholder() {
        if (!subformat.after.empty())
            subformat.before += " " + std::exchange(subformat.after, "") + " ";
        has_value_ = true;
        commas_ = 0;
    }

    void add_literal(std::string_view text) {
        (has_value_ ? subformat.after : subformat.before) += text;
    }

    bool has_value_ = false;
    int commas_ = 0;
};

} // namespace

std::optional<NumberFormat::Condition> NumberFormat::Condition::in(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("<>=! "), text.size());
    const auto has = [&](char sign) { return text.find(sign) < end; };
    const std::optional<double> bound = stored_number(text.substr(end));
    if (end == 0 || !bound) return std::nullopt;
    if (has('!')) return Condition{true, false, true, *bound};
    return Condition{has('<'), has('='), has('>'), *bound};
}

bool NumberFormat::Condition::holds_for(double value) const {
    if (value == bound) return at;
    return value < bound ? below : above;
}

bool NumberFormat::Subformat::shows_length() const { return ShownUnits{*this}.any(); }

std::string NumberFormat::Subformat::number(std::string_view stored) const {
    std::string digits = clean(stored);
    if (const std::optional<double> value = stored_number(digits)) {
        // Words such as the k of 1.5k give back what the divisor took.
        const bool divides =
            divisor != 1 && (shows_length() || words_of_literal(before + " " + after).empty());
        digits = fmt::format("{:.15g}", *value * (percent ? 100 : 1) / (divides ? divisor : 1));
    }
    if (percent || clean(after).starts_with('%')) digits += '%';
    return before.empty() && after.empty() ? digits : with_shown_unit(digits, *this);
}

NumberFormat NumberFormat::of_code(std::string_view code) {
    constexpr std::size_t longest = 1024; // Excel allows 255 characters
    constexpr std::size_t for_numbers = 3;
    code = code.substr(0, longest);
    NumberFormat format;
    std::vector<bool> stated;
    while (!code.empty()) {
        const SubformatReader reader{code};
        if (reader.is_for_text || stated.size() == for_numbers) {
            format.for_text = reader.subformat;
            break;
        }
        format.subformats.push_back(reader.subformat);
        stated.push_back(reader.has_condition);
    }
    // Unless they say otherwise, they are for positive numbers, negative ones and zero.
    if (stated.size() > 1 && !stated[0])
        format.subformats[0].condition = {.below = false, .at = stated.size() == 2};
    if (stated.size() > 2 && !stated[1])
        format.subformats[1].condition = {.at = false, .above = false};
    return format;
}

NumberFormat NumberFormat::built_in(int id) {
    const auto within = [&](int low, int high) { return id >= low && id <= high; };
    return {{{.percent = within(9, 10) || within(67, 68),
              .date = within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58) ||
                      within(71, 81)}}};
}

std::size_t NumberFormat::literal_size() const {
    std::size_t most = for_text.before.size() + for_text.after.size();
    for (const Subformat& subformat : subformats)
        most = std::max(most, subformat.before.size() + subformat.after.size());
    return most;
}

NumberFormat::Subformat NumberFormat::subformat_for(std::string_view stored) const {
    const double value = stored_number(stored).value_or(0);
    const auto found = std::ranges::find_if(subformats, [&](const Subformat& subformat) {
        return subformat.condition.holds_for(value);
    });
    return found == subformats.end() ? Subformat{} : *found;
}

std::string NumberFormat::text(const std::string& stored) const {
    if (for_text.before.empty() && for_text.after.empty()) return stored;
    const bool has_digits = stored.find_first_of("0123456789") != std::string::npos;
    return has_digits ? with_shown_unit(stored, for_text) : stored;
}

} // namespace muster
