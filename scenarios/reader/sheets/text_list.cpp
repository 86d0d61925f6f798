#include "scenarios/reader/sheets/text_list.hpp"

#include "scenarios/reader/sheets/list_keys.hpp"
#include "scenarios/reader/sheets/list_terms.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace muster {
namespace {

constexpr std::size_t longest_line = 8000;

/// In columns. One space is more often a slip than an indent.
int indent_of(std::string_view text) {
    constexpr int tab = 4;
    int columns = 0;
    for (; text.starts_with(' ') || text.starts_with('\t') || text.starts_with("\u00A0");
         text.remove_prefix(text.starts_with("\u00A0") ? 2 : 1))
        columns += text[0] == '\t' ? tab : 1;
    return columns == 1 ? 0 : columns;
}

class TextListReader {
public:
    TextListReader(const Place& file, InputBudget& budget)
        : list_(Node::table(file)), units_(Node::list(file)), budget_(budget) {}

    void read(const TextLine& line) {
        std::string text = clean(line.text);
        if (is_reserves_comment(text)) text.insert(0, "#");
        if (text.empty() || is_comment(text)) return;
        if (text.size() > longest_line)
            throw over_limit(line.place, "a line of a list may be 8,000 bytes at most");
        Node row = Node::table(line.place);
        if (text.starts_with("**") && text.ends_with("**") && !has_digit(text))
            row.remarks.push_back({Remark::Kind::doubt, line.place,
                                   "this line in bold may be a heading or one unit. End a heading "
                                   "with a colon, or write 1x before it"});
        if (text.find_first_of("\"=") == std::string::npos)
            text.erase(std::min(text.find(" # "), text.size()));
        if (text.find('"') == std::string::npos) text = without_emphasis(text);
        if (text.empty()) return;
        if (take_heading_signs(text)) row.role = Node::Role::heading;
        const std::string written = text;
        const int levels = take_bullets(text);
        if (text.empty()) return;
        const bool is_first = std::exchange(first_line_, false);
        if (const std::optional<ListKey> key = list_key_in(text, true); key && !key->value.empty())
            return add_list_key(list_, *key, line.place);
        if (is_first && row.role == Node::Role::heading && !is_total_label(text))
            name_list(row, text);
        if (const std::optional<std::size_t> number = take_ordinal(text))
            check_ordinal(row, *number);
        constexpr int deepest = 200;
        row.depth = static_cast<std::uint8_t>(std::min(indent_of(line.text) + levels, deepest));
        budget_.spend_values(2, line.place);
        // A star may be a bullet or a footnote's mark, which only the other rows can tell.
        row.add("troop", Node::of_cell(written.starts_with("* ") ? "* " + text : text, line.place));
        units_.children.push_back(std::move(row));
    }

    Node finish() {
        list_.add("units", std::move(units_));
        return std::move(list_);
    }

private:
    /// In Markdown, `# Reserves` is a heading.
    static bool is_reserves_comment(const std::string& text) {
        return text.starts_with("# ") && words_of(text).size() == 1 && mentions_reserves(text);
    }

    void name_list(Node& row, std::string title) {
        row.role = Node::Role::title;
        take_bracketed_cost(title);
        if (!title.empty()) add_list_key(list_, {"name", without_quotes(title)}, row.place);
    }

    void check_ordinal(Node& row, std::size_t number) {
        if (number != 1 && !ordinals_.contains(number - 1)) {
            const std::string shown = std::to_string(number);
            row.remarks.push_back({Remark::Kind::doubt, row.place,
                                   shown + " may be a count or the line's number. Write " + shown +
                                       "x for a count, or 1x after the number"});
        }
        ordinals_.insert(number);
    }

    Node list_;
    Node units_;
    InputBudget& budget_;
    std::set<std::size_t> ordinals_;
    bool first_line_ = true;
};

bool has_count_or_cost(const std::string& text) {
    const std::vector<ListTerm> terms = read_terms(text, CatalogueNames{Node::table()});
    const auto is_stated = [](const ListTerm& term) {
        return term.kind == ListTerm::Kind::count || term.kind == ListTerm::Kind::cost ||
               (term.kind == ListTerm::Kind::number && term.bracketed);
    };
    const bool ends_in_cell = terms.size() > 2 && terms.back().kind == ListTerm::Kind::number &&
                              terms.end()[-2].kind == ListTerm::Kind::separator;
    return terms.size() > 1 && (ends_in_cell || terms[0].kind == ListTerm::Kind::number ||
                                std::ranges::any_of(terms, is_stated));
}

} // namespace

bool has_counted_line(const std::vector<TextLine>& lines) {
    return std::ranges::any_of(lines, [](const TextLine& line) {
        if (line.text.size() > longest_line || !has_digit(line.text)) return false;
        std::string text = without_emphasis(clean(line.text));
        take_bullets(text);
        return has_count_or_cost(text);
    });
}

Node read_text_list(const std::vector<TextLine>& lines, const Place& file, InputBudget& budget) {
    TextListReader reader{file, budget};
    for (const TextLine& line : lines) reader.read(line);
    return reader.finish();
}

std::string quoted_if_needed(const std::string& text) {
    const bool plain = !text.empty() && text.find_first_of("\",:;|=[]()*~`") == std::string::npos &&
                       !has_count_or_cost(text) && !is_total_label(text) &&
                       !list_key_in(text, true) && fold(text.substr(0, 1)) != "_" &&
                       text[0] != '+' && text.back() != '+';
    return plain ? text : in_double_quotes(text);
}

} // namespace muster
