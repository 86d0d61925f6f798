#include "tools/workbench/plain_words.hpp"

#include "reports/files/input_sheets.hpp"
#include "scenarios/reader/schema/printed_names.hpp"
#include "scenarios/reader/sheets/columns.hpp"

namespace muster::workbench {
namespace {

/// "the second seat", or "line 12". It is empty unless the key is that of a known list.
std::string item_in_words(const std::string& list, std::size_t position) {
    static const std::map<std::string, std::string> nouns{
        {"units", "line"},     {"seats", "seat"},           {"goals", "goal"},
        {"deploy", "zone"},    {"objectives", "objective"}, {"terrain", "piece of terrain"},
        {"polygon", "corner"}, {"line", "corner"}};
    static const Names ordinals{"first", "second",  "third",  "fourth", "fifth",
                                "sixth", "seventh", "eighth", "ninth"};
    if (position == 0 || !nouns.contains(list)) return "";
    return position > ordinals.size() ? nouns.at(list) + " " + std::to_string(position)
                                      : "the " + ordinals[position - 1] + " " + nouns.at(list);
}

std::string chained(Names owners) {
    for (std::size_t at = 0; at + 1 < owners.size(); ++at) {
        owners[at] += owners[at].ends_with('s') ? "'" : "'s";
        if (owners[at + 1].starts_with("the ")) owners[at + 1].erase(0, 4);
    }
    return joined(owners, " ");
}

std::string catalogue_key_in_words(const Names& steps) {
    const bool is_limit = steps.size() > 3 && steps[2] == "limits";
    const std::ptrdiff_t row_steps = is_limit ? 4 : 2 - int{is_settings_table(steps[0])};
    std::string row = in_title_case(steps[row_steps - 1]);
    if (is_limit) row = "the " + row + " limit";
    if (steps[0] == "rules") row = "the rule";
    if (std::ssize(steps) == row_steps) return row;
    const std::string column = joined({steps.begin() + row_steps, steps.end()}, ".");
    if (steps[0] == "rules") return row + " " + in_title_case(column);
    return chained({row, column_for(column, is_limit ? "limits" : steps[0]).heading});
}

bool is_name_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte > 127 || letter == '_' || letter == '-';
}

/// The place just past the dotted key that goes on at `at`.
std::size_t end_of_dotted(const std::string& text, std::size_t at) {
    while (at + 1 < text.size() && text[at] == '.' && is_name_letter(text[at + 1]))
        at = std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(at) + 1, text.end(),
                              is_name_letter) -
             text.begin();
    return at;
}

/// A key such as `max_share` becomes words. What is quoted, or is part of a path, stays.
std::string without_underscores(const std::string& text) {
    Names words = split_exactly(text, ' ');
    for (std::string& word : words) {
        const std::size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
        if (end == std::string::npos || end + 1 == word.size())
            std::ranges::replace(word, '_', ' ');
    }
    return joined(words, " ");
}

} // namespace

std::string key_in_words(const std::string& key) {
    const Names steps = split_exactly(key, '.');
    if (steps.size() > 1 && table_info(steps[0]) != nullptr &&
        item_in_words(steps[0], position_in(steps[1])).empty())
        return catalogue_key_in_words(steps);
    Names owners;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const std::string item =
            at + 1 < steps.size() ? item_in_words(steps[at], position_in(steps[at + 1])) : "";
        if (!item.empty()) {
            owners.push_back(item);
            ++at;
        } else if (at == 0 && is_among(steps[at], {"first", "second"})) {
            owners.push_back("the " + steps[at] + " list");
        } else if (position_in(steps[at]) == 0) {
            owners.push_back("the " + replaced(steps[at], "_", " "));
        }
    }
    return chained(owners);
}

std::string message_in_words(const Problem& problem) {
    std::string text = problem.message;
    const Names steps = split_exactly(problem.key, '.');
    if (steps.size() < 2) return without_underscores(text);
    // Any key of the same row or line is meant as a place, and not as something to type.
    const std::string row = steps[0] + "." + steps[1];
    for (std::size_t at = 0; (at = text.find(row, at)) != std::string::npos;) {
        const std::size_t end = end_of_dotted(text, at + row.size());
        const std::string words = key_in_words(text.substr(at, end - at));
        text.replace(at, end - at, words);
        at += words.size();
    }
    return without_underscores(text);
}

std::string with_printed_names(const std::string& text, const Catalogue& catalogue) {
    const auto in_print = [&](const std::string& name) {
        if (const std::optional<int> troop = catalogue.find_troop(name);
            troop && catalogue.troops[*troop].name == name)
            return printed_troop(catalogue, catalogue.troops[*troop]);
        const auto part = std::ranges::find(catalogue.parts, name, &PricedPart::name);
        return part == catalogue.parts.end() ? name : name_in_print(name, part->labels);
    };
    std::string printed;
    for (auto at = text.begin(); at != text.end();) {
        const auto end = std::find_if_not(at, text.end(), is_name_letter);
        const bool quoted = at != text.begin() && at[-1] == '\'';
        printed += quoted ? std::string(at, end) : in_print({at, end});
        at = std::find_if(end, text.end(), is_name_letter);
        printed.append(end, at);
    }
    return printed;
}

Names settings_in_words(const Names& settings) {
    Names words;
    const auto drawn = std::ranges::find_if(
        settings, [](const std::string& each) { return each.starts_with("scenario.name="); });
    if (drawn != settings.end())
        words.push_back("the scenario " + std::string(key_and_value(*drawn).second) + ", as drawn");
    for (const std::string& setting : settings) {
        if (drawn != settings.end() && setting.starts_with("scenario.")) continue;
        const auto [written, value] = key_and_value(setting);
        const std::string key{written};
        if (is_among(key, {"first.name", "first.faction", "first.points_limit", "first.units"}))
            continue;
        const Names steps = split_exactly(key, '.');
        const bool is_row = table_info(steps[0]) != nullptr && !is_settings_table(steps[0]) &&
                            steps.size() == (steps.size() > 2 && steps[2] == "limits" ? 4 : 2);
        std::string change = ": " + std::string(value);
        if (value.starts_with('{') || value.starts_with("[ {") || value.starts_with("[{"))
            change = is_row ? ": added" : ": changed";
        if (is_row && value == "none") change = ": removed";
        words.push_back(key_in_words(key) + change);
    }
    return words;
}

} // namespace muster::workbench
