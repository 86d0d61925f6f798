#include "scenarios/reader/sheets/lengths.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// In cm. Nothing, if it is no unit that Muster reads.
std::optional<double> size_of_unit(const std::string& unit) { return length_in("1" + unit).value; }

bool is_inch(const std::string& unit) { return size_of_unit(unit) > 1; }

/// The unit that a word names, as a cell would spell it. A unit that Muster cannot read stays.
std::optional<std::string> unit_named(const std::string& word, bool after_in) {
    if (is_among(word, {"inch", "inches", "ins", "zoll", "pouces", "pollici", "pulgadas"}))
        return "in";
    if (word == "mm" || word.starts_with("millimet")) return "mm";
    if (word == "cm" || word == "cms" || word.starts_with("centimet")) return "cm";
    const bool is_foreign =
        is_among(word, {"feet", "ft", "yards", "paces", "metres", "meters", "hexes", "squares"});
    return (after_in && is_foreign) || word == "widths" ? std::optional{word} : std::nullopt;
}

std::set<std::string> units_named(const std::string& text, const Names& words) {
    std::set<std::string> units;
    const std::string id = fold(text);
    for (const char* sign : {"(in)", "[in]", "(\")", "in_\"", "(in.)"}) {
        if (id.find(sign) != std::string::npos) units.insert("in");
    }
    if (id == "in" || id == "\"" || id.ends_with(":_in") || id.starts_with("imperial_meas") ||
        id.starts_with("imperial_units"))
        units.insert("in");
    const bool is_scale = text.find('=') != std::string::npos;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string before = at > 0 ? words[at - 1] : "";
        if (is_digits(before) && !is_scale) continue; // one length, such as a "6 inch howitzer"
        if (const auto unit = unit_named(words[at], before == "in")) units.insert(*unit);
    }
    return units;
}

Names subjects_in(const Names& words) {
    Names subjects;
    for (const std::string& word : words) {
        for (const char* key : {"range", "march", "move", "base", "depth", "blast", "aura"}) {
            if (word.starts_with(key)) subjects.emplace_back(key);
        }
        if (word.starts_with("move")) subjects.emplace_back("march");
        if (word.starts_with("base")) subjects.emplace_back("depth");
    }
    return subjects;
}

std::string stem_of(const std::string& key) { return fold(key.substr(0, key.find('.'))); }

/// Bases are measured in mm or cm, even where all else is in inches.
bool is_of_a_base(const std::string& stem) { return stem.ends_with("base") || stem == "depth"; }

Remark refusal_of_length(const Node& cell, const std::string& cause) {
    return {Remark::Kind::refusal, cell.place,
            fmt::format("{} has no unit, and {}. Write cm or in after the number, or in its "
                        "heading, as in Range 1 (in)",
                        in_quotes(cell.text), cause)};
}

bool lacks_unit(const Node& cell) {
    return cell.kind == Node::Kind::cell && number_in(cell.text).value.value_or(0) != 0;
}

std::optional<Remark> settle_cell(Node& cell, const std::string& stem,
                                  const std::vector<UnitStatement>& statements) {
    std::set<std::string> units;
    const UnitStatement* other = nullptr; // the first that speaks of something but cm
    for (const UnitStatement& each : statements) {
        if (!cell.place.file || *cell.place.file != *each.place.file) continue;
        const bool named = std::ranges::any_of(
            each.subjects, [&](const std::string& subject) { return stem.ends_with(subject); });
        const bool only_of_bases =
            !each.subjects.empty() && std::ranges::all_of(each.subjects, is_of_a_base);
        if (!named && (only_of_bases || is_of_a_base(stem))) continue;
        if (named || each.subjects.empty()) units.insert(each.unit);
        if (other == nullptr && each.unit != "cm") other = &each;
    }
    if (other == nullptr || units == std::set<std::string>{"cm"}) return std::nullopt;
    if (units.size() != 1 || units.contains(""))
        return refusal_of_length(cell, fmt::format("may not be in cm, since {} says {}",
                                                   other->place.text(), in_quotes(other->text)));
    cell.text += " " + *units.begin();
    return std::nullopt;
}

/// One cell may be in inches among others in cm. But its unit may be meant for the whole row, if
/// the numbers are in order as they are written, and either it is last or the lengths are out of
/// order.
std::optional<Remark> check_series(const Node& series, bool falls) {
    std::vector<double> written;
    std::vector<double> lengths;
    const Node* marked = nullptr; // the first that is not in cm
    for (const Node& cell : series.children) {
        const auto number =
            number_in(cell.text.substr(0, cell.text.find_last_of("0123456789") + 1)).value;
        const std::optional<double> length = amount_in(cell.text);
        if (!number || !length) continue;
        written.push_back(falls ? -*number : *number);
        lengths.push_back(falls ? -*length : *length);
        if (marked == nullptr && number != length) marked = &cell;
    }
    const auto bare = std::ranges::find_if(series.children, lacks_unit);
    if (marked == nullptr || bare == series.children.end() || !std::ranges::is_sorted(written) ||
        (marked != &series.children.back() && std::ranges::is_sorted(lengths)))
        return std::nullopt;
    return refusal_of_length(*bare, "stands beside " + in_quotes(marked->text));
}

} // namespace

std::optional<UnitStatement> unit_statement(const std::string& text, const Place& place) {
    const Names words = words_of(text);
    const std::set<std::string> units = units_named(text, words);
    if (units.empty()) return std::nullopt;
    const bool hedged = has_word_among(text, {"not", "no", "from", "was", "were", "originally",
                                              "converted", "except", "unless", "but", "book"}) ||
                        text.find('=') != std::string::npos;
    const bool is_sure =
        units.size() == 1 && size_of_unit(*units.begin()) && (!hedged || units.contains("cm"));
    return UnitStatement{place, text, is_sure ? *units.begin() : "", subjects_in(words)};
}

std::string take_unit(std::string& id) {
    for (const std::string_view sign : {"\"", "\u2032\u2032"}) {
        if (id.ends_with(sign) && id.size() > sign.size())
            id.replace(id.size() - sign.size(), sign.size(), "(in)");
    }
    const bool closed = id.ends_with(')') || id.ends_with(']');
    std::size_t start = id.find_last_of(closed ? "([" : "_/");
    if (start == std::string::npos || start == 0) return "";
    std::string unit = id.substr(start + 1, id.size() - start - (closed ? 2 : 1));
    if (unit.starts_with("in_")) unit.erase(0, 3);
    if (!size_of_unit(unit)) return "";
    if (std::string_view{id}.substr(0, start).ends_with("_in")) start -= 3;
    id.erase(start);
    id.erase(id.find_last_not_of("_,") + 1);
    return unit;
}

std::optional<UnitStatement> share_units(std::vector<ColumnHeading>& headings, const Place& place) {
    std::map<std::string, std::set<std::string>> units; // by stem
    std::optional<UnitStatement> doubt;
    for (const ColumnHeading& heading : headings) {
        if (heading.unit.empty()) continue;
        const std::string stem = stem_of(heading.key);
        units[stem].insert(heading.unit);
        if (is_inch(heading.unit) && !is_of_a_base(stem))
            doubt = {place, fmt::format("{} ({})", heading.key, heading.unit)};
    }
    for (ColumnHeading& heading : headings) {
        const std::set<std::string>& shared = units[stem_of(heading.key)];
        if (heading.unit.empty() && shared.size() == 1) heading.unit = *shared.begin();
    }
    return doubt;
}

std::optional<Remark> settle_length(Node& value, const std::string& key, std::string_view table,
                                    const std::vector<UnitStatement>& statements) {
    const bool of_rules = table == "specials" && fold(key) == "rules";
    const ColumnInfo* column = column_info(key, table);
    if (column != nullptr && column->length && lacks_unit(value))
        return settle_cell(value, stem_of(key), statements);
    for (Node& inner : value.children) {
        const std::string inner_key = inner.key.empty() ? key : key + "." + inner.key;
        if (auto refusal = of_rules ? settle_length(inner, inner.key, "rules", statements)
                                    : settle_length(inner, inner_key, table, statements))
            return refusal;
    }
    return of_rules ? std::nullopt : check_series(value, stem_of(key) == "march");
}

} // namespace muster
