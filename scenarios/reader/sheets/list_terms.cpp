#include "scenarios/reader/sheets/list_terms.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>

namespace muster {
namespace {

constexpr std::string_view separator_signs = ",;:|()[]{}=&@";

bool is_sign(char sign) {
    return separator_signs.find(sign) != std::string_view::npos || sign == '+' || sign == '/';
}

/// The comma of `1,338`.
bool groups_thousands(std::string_view text, std::size_t at) {
    return text[at] == ',' && at > 0 && at < 3 && is_digits(text.substr(0, at)) &&
           text.size() >= at + 4 && is_digits(text.substr(at + 1, 3)) &&
           !is_digits(text.substr(at + 4, 1));
}

/// The length of the word, the sign or the quotation that the text starts with.
std::size_t token_size(std::string_view text) {
    if (const std::size_t mark = footnote_mark_size(text)) return mark;
    if (is_sign(text[0])) return 1;
    if (text[0] == '"') {
        std::size_t close = text.find('"', 1);
        while (close != std::string_view::npos && text.substr(close, 2) == "\"\"")
            close = text.find('"', close + 2);
        if (close != std::string_view::npos) return close + 1;
    }
    // The count of "8xOrc Line" or "Orc Line×8" is a word of its own.
    const std::size_t digits = text.find_first_not_of("0123456789");
    if (digits > 0 && digits != std::string_view::npos && digits + 1 < text.size() &&
        text[digits] == 'x' && text[digits + 1] >= 'A' && text[digits + 1] <= 'Z')
        return digits + 1;
    std::size_t size = 1;
    while (size < text.size() && text[size] != ' ' && !text.substr(size).starts_with("\u00D7") &&
           footnote_mark_size(text.substr(size)) == 0 &&
           (!is_sign(text[size]) || groups_thousands(text, size)))
        ++size;
    return size;
}

std::optional<std::string> number_word(const std::string& id) {
    static const Names words{"one",   "two",   "three", "four", "five",   "six",
                             "seven", "eight", "nine",  "ten",  "eleven", "twelve"};
    if (id == "brace" || id == "pair") return "2";
    const auto found = std::ranges::find(words, id);
    if (found == words.end()) return std::nullopt;
    return std::to_string(found - words.begin() + 1);
}

bool is_times(const std::string& id) { return id == "x" || id == "\u00D7"; }

bool is_cost_word(const std::string& id) { return is_among(id, {"pts", "pt", "points", "point"}); }

bool is_figures_word(const std::string& id) {
    return is_among(id, {"models", "model", "figures", "figure", "figs", "units", "unit", "men"});
}

class TermScanner {
public:
    TermScanner(const std::string& text, const CatalogueNames& names) : names_(names) {
        for (std::string_view rest = text; !rest.empty();) {
            if (rest[0] != ' ') tokens_.push_back(rest.substr(0, token_size(rest)));
            rest.remove_prefix(rest[0] == ' ' ? 1 : tokens_.back().size());
        }
    }

    std::vector<ListTerm> scan() {
        while (at_ < tokens_.size()) {
            if (!take_name() && !take_number() && !take_keyword()) take_other();
        }
        return std::move(terms_);
    }

private:
    /// The folded token so far ahead, without a full stop. Empty beyond the end.
    std::string ahead(std::size_t step) const {
        std::string id = at_ + step < tokens_.size() ? fold(tokens_[at_ + step]) : "";
        if (id.size() > 1 && id.ends_with('.')) id.pop_back();
        return id;
    }

    std::string_view next_tokens(std::size_t count) const {
        const std::string_view last = tokens_[at_ + count - 1];
        return {tokens_[at_].data(), last.data() + last.size()};
    }

    bool add(ListTerm::Kind kind, std::size_t tokens, std::string value = "",
             CatalogueNames::Match match = {}) {
        const bool bracketed = at_ > 0 && is_among(tokens_[at_ - 1], {"(", "["});
        terms_.push_back(
            {kind, std::string(next_tokens(tokens)), std::move(value), match, bracketed});
        at_ += tokens;
        return true;
    }

    bool take_name() {
        constexpr std::size_t most_tokens = 24;
        for (std::size_t count = std::min(most_tokens, tokens_.size() - at_); count > 0; --count) {
            std::string_view text = next_tokens(count);
            if (text.size() > names_.longest() + 2) continue;
            CatalogueNames::Match match = names_.find(without_quotes(std::string(text)));
            if (match.entry == nullptr && text.ends_with('.'))
                match = names_.find(text.substr(0, text.size() - 1));
            if (match.entry != nullptr)
                return add(match.entry->is_troop() ? ListTerm::Kind::troop : ListTerm::Kind::part,
                           count, match.entry->key, match);
        }
        return false;
    }

    /// The digits of the token so far ahead, if it is a number.
    std::optional<std::string> digits(std::size_t step) const {
        if (at_ + step >= tokens_.size()) return std::nullopt;
        std::string text = without_quotes(std::string(tokens_[at_ + step]));
        if (total_in(text) && text == without_points_word(text)) {
            std::erase(text, ',');
            return text;
        }
        return std::nullopt;
    }

    /// `344/400`, where a smaller number would be part of a date.
    bool take_cost_and_limit() {
        constexpr double least = 32;
        if (ahead(1) != "/" || at_ + 2 >= tokens_.size()) return false;
        const std::string limit = without_points_word(std::string(tokens_[at_ + 2]));
        if (total_in(*digits(0)) < least || total_in(limit) < least) return false;
        add(ListTerm::Kind::cost, 2, *digits(0));
        return add(ListTerm::Kind::limit, is_cost_word(ahead(1)) ? 2 : 1, limit);
    }

    bool take_number() {
        const std::string token{tokens_[at_]};
        if (const auto count = multiplier_in(token)) return add(ListTerm::Kind::count, 1, *count);
        if (is_times(ahead(0)) && digits(1)) return add(ListTerm::Kind::count, 2, *digits(1));
        if (const std::string cost = without_points_word(token); cost != token && total_in(cost))
            return add(ListTerm::Kind::cost, 1, cost);
        if (const auto count = number_word(ahead(0)))
            return add(ListTerm::Kind::number, ahead(1) == "of" ? 2 : 1, *count);
        const std::optional<std::string> number = digits(0);
        if (!number) return false;
        if (take_cost_and_limit()) return true;
        if (is_cost_word(ahead(1))) return add(ListTerm::Kind::cost, 2, *number);
        if (at_ > 0 && tokens_[at_ - 1] == "@") return add(ListTerm::Kind::cost, 1, *number);
        if (is_times(ahead(1))) return add(ListTerm::Kind::count, 2, *number);
        if (is_figures_word(ahead(1)))
            return add(ListTerm::Kind::count, ahead(2) == "of" ? 3 : 2, *number);
        return add(ListTerm::Kind::number, 1, *number);
    }

    bool take_keyword() {
        const std::string id = ahead(0);
        if (id == "in" && ahead(1) == "reserve") return add(ListTerm::Kind::flag, 2, "reserve");
        if (id == "general" || id == "reserve") return add(ListTerm::Kind::flag, 1, id);
        if (is_leader_label(id)) return add(ListTerm::Kind::flag, 1, "leader");
        if (id == "w" && ahead(1) == "/") {
            at_ += 2;
            return true;
        }
        if (id == "each" || id == "ea") return add(ListTerm::Kind::each, 1);
        if ((id == "per" || id == "/") && is_figures_word(ahead(1)))
            return add(ListTerm::Kind::each, 2);
        const bool is_filler =
            is_among(id, {"with", "a", "an", "the"}) || (id == "armed" && ahead(1) == "with");
        // Among unknown words they are part of a name: "Grubb the Bold".
        if (!is_filler || (!terms_.empty() && terms_.back().kind == ListTerm::Kind::word))
            return false;
        ++at_;
        return true;
    }

    void take_other() {
        const std::string_view token = tokens_[at_];
        if (token == "(*)") {
            add(ListTerm::Kind::star, 1);
        } else if (footnote_mark_size(token) > 0) {
            add(ListTerm::Kind::mark, 1);
        } else if (token == "+") {
            add(ListTerm::Kind::plus, 1);
        } else if (separator_signs.find(token[0]) != std::string_view::npos || is_dash(token) ||
                   token.find_first_not_of('.') == std::string_view::npos || ahead(0) == "and") {
            add(ListTerm::Kind::separator, 1);
        } else if (token.size() > 1 && token.starts_with('"') && token.ends_with('"')) {
            add(ListTerm::Kind::quoted, 1, without_quotes(std::string(token)));
        } else {
            add(ListTerm::Kind::word, 1);
        }
    }

    const CatalogueNames& names_;
    std::vector<std::string_view> tokens_;
    std::size_t at_ = 0;
    std::vector<ListTerm> terms_;
};

} // namespace

std::vector<ListTerm> read_terms(const std::string& text, const CatalogueNames& names) {
    return TermScanner{text, names}.scan();
}

} // namespace muster
