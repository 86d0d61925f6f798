#include "scenarios/reader/layout/text_list.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/columns.hpp"
#include "scenarios/reader/layout/line_parts.hpp"

#include <algorithm>

namespace muster {
namespace {

constexpr std::size_t longest_line = 8000;

/// A line that starts with one of these and a colon gives the options of the line above.
const Names& equipment_labels() {
    static const Names labels{"selections", "options",  "equipment",
                              "weapons",    "upgrades", "wargear"};
    return labels;
}

class TextListReader {
public:
    TextListReader(const Place& file, InputBudget& budget)
        : list_(Node::table(file)), units_(Node::list(file)), budget_(budget) {}

    void read(const TextLine& line) {
        std::string text = line.text;
        place_ = line.place;
        if (text.empty() || is_comment(text)) return;
        if (text.size() > longest_line)
            throw InputError(place_, "a line of a list may be 8,000 bytes at most",
                             Problem::Kind::over_limit);
        indented_ = line.indented;
        if (text.find('"') == std::string::npos) text = without_emphasis(text);
        const bool is_heading = !text.empty() && take_heading_signs(text);
        if (text.empty()) return;
        if (is_heading) {
            read_heading_line(text);
        } else if (!read_list_key(text)) {
            read_units(text);
        }
        first_line_ = false;
    }

    Node finish() {
        problems_.throw_if_any();
        list_.add("units", std::move(units_));
        return std::move(list_);
    }

private:
    void add_cell(Node& table, const std::string& key, const std::string& text) {
        const Names path = split(key, '.');
        if (path.size() > 2) return problems_.add(place_, in_quotes(key) + " is nested too deeply");
        budget_.spend_values(path.size(), place_);
        Node* owner = &table;
        if (path.size() == 2)
            owner = table.find(path[0]) != nullptr ? table.find(path[0])
                                                   : &table.add(path[0], Node::table(place_));
        if (!owner->is_table() || owner->find(path.back()) != nullptr)
            return problems_.add(place_, in_quotes(key) + " is given twice" +
                                             (&table == &list_ ? ". A file holds one list" : ""));
        owner->add(path.back(), Node::of_cell(text, place_));
    }

    void read_heading_line(std::string text) {
        const std::string whole = text;
        const std::string cost = take_cost(text);
        if (is_total_label(text)) return read_units(whole);
        if (!first_line_)
            return list_.remarks.push_back(Remark::skipped(place_, text, "a heading"));
        add_cell(list_, "name", without_quotes(text));
        if (const auto total = total_in(cost))
            list_.remarks.push_back({Remark::Kind::total_points, place_, "", *total});
    }

    bool read_list_key(const std::string& text) {
        const auto [label, value] = split_once(text, ':');
        const std::string key = fold(label);
        if (value.empty() ||
            !is_among(key, {"name", "system", "catalogue", "faction", "points_limit"}))
            return false;
        if (key == "name") list_.erase(key);
        add_cell(list_, key,
                 key == "points_limit" ? without_points_word(value) : without_quotes(value));
        return true;
    }

    /// "Total: 338 pts", "Total [338 pts]", "Points: 338", or a cost alone.
    bool read_total(std::string label, std::string rest) {
        std::string cost = take_cost(rest);
        if (cost.empty()) cost = rest.empty() ? take_cost(label) : rest;
        const bool unlabelled = !cost.empty() && (label.empty() || fold(label) == "points");
        if (!unlabelled && !is_total_label(label)) return false;
        Node& row = add_row(unlabelled ? "Total" : label);
        if (!cost.empty()) add_cell(row, "total", cost);
        return true;
    }

    void read_units(std::string text) {
        const std::string whole = text;
        const bool bulleted = take_bullet(text) || indented_;
        take_ordinal(text);
        auto [unit, options] = split_once(text, ':');
        if (read_total(unit, options)) return;
        if (is_among(fold(unit), equipment_labels()) && !options.empty() &&
            !units_.children.empty())
            return read_options(units_.children.back(), options);
        const Names typed = split_outside_quotes(text, ',');
        const auto is_counted = [](std::string piece) {
            take_cost(piece);
            return piece.empty() || !take_count(piece).empty();
        };
        if (typed.size() > 1 && unit == text && std::ranges::all_of(typed, is_counted)) {
            for (const std::string& piece : typed) {
                if (!piece.empty()) read_unit(piece, "");
            }
            return;
        }
        read_unit(unit, options);
        Node& row = units_.children.back();
        row.bulleted = bulleted;
        if (row.children.size() == 1 && whole.starts_with('*')) row.children[0].text = whole;
        if (text.ends_with(':') && row.children.size() == 1) row.children[0].text += ':';
    }

    Node& add_row(const std::string& troop) {
        budget_.spend_values(1, place_);
        Node& row = units_.children.emplace_back(Node::table(place_));
        add_cell(row, "troop", troop);
        return row;
    }

    void read_unit(std::string text, std::string options) {
        std::string cost = take_cost(text);
        if (cost.empty()) cost = take_cost(options);
        const std::string count = take_count(text);
        Node& row = add_row(without_quotes(text));
        if (!count.empty()) add_cell(row, "count", count);
        if (!cost.empty()) add_cell(row, "total", cost);
        read_options(row, options);
    }

    void read_options(Node& row, const std::string& options) {
        Node parts = Node::list(place_);
        for (std::string option : split_outside_quotes(options, ',')) {
            const auto [key, value] = split_once(option, '=');
            if (!value.empty()) {
                if (fold(key) == "troop")
                    row.rename("troop", "name"); // which leaves the line's label
                add_cell(row, read_column_heading(key, list_table).key, without_quotes(value));
            } else if (is_among(fold(option), {"leader", "general", "reserve"})) {
                add_cell(row, fold(option), "yes");
            } else if (!option.empty()) {
                take_cost(option);
                if (!option.starts_with('"') && multiplier_in(option.substr(0, option.find(' '))))
                    take_count(option);
                budget_.spend_values(1, place_);
                parts.add("", Node::of_cell(without_quotes(option), place_));
            }
        }
        if (parts.children.empty()) return;
        Node* earlier = row.find("options");
        if (earlier == nullptr) earlier = &row.add("options", Node::list(place_));
        if (!earlier->is_list()) problems_.add(place_, "'options' is given twice");
        std::ranges::move(parts.children, std::back_inserter(earlier->children));
    }

    Node list_;
    Node units_;
    InputBudget& budget_;
    Problems problems_;
    Place place_; ///< of the line being read
    bool indented_ = false;
    bool first_line_ = true;
};

} // namespace

bool has_counted_line(const std::vector<TextLine>& lines) {
    return std::ranges::any_of(lines, [](const TextLine& line) {
        if (line.text.size() > longest_line) return false;
        std::string text = split_once(without_emphasis(line.text), ':').first;
        take_bullet(text);
        return !take_cost(text).empty() || !take_count(text).empty();
    });
}

Node read_text_list(const std::vector<TextLine>& lines, const Place& file, InputBudget& budget) {
    TextListReader reader{file, budget};
    for (const TextLine& line : lines) reader.read(line);
    return reader.finish();
}

std::string quoted_if_needed(const std::string& text) {
    std::string rest = text;
    const bool plain =
        !text.empty() && text.find_first_of("\",:=[]()") == std::string::npos &&
        take_cost(rest).empty() && take_count(rest).empty() && !is_total_label(text) &&
        fold(text.substr(0, 1)) != "_" && text[0] != '+' && text.find('*') == std::string::npos &&
        !is_among(fold(text), equipment_labels()) && fold(text) != "points" && text.back() != '+';
    if (plain) return text;
    std::string quoted = "\"";
    for (const char sign : text) quoted.append(sign == '"' ? 2 : 1, sign);
    return quoted + '"';
}

} // namespace muster
