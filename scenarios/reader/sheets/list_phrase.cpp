#include "scenarios/reader/sheets/list_phrase.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <utility>

namespace muster {
namespace {

using Terms = std::span<const ListTerm>;
using TermKind = ListTerm::Kind;

bool is_of(const ListTerm& term, std::initializer_list<TermKind> kinds) {
    return std::ranges::find(kinds, term.kind) != kinds.end();
}

bool says_what_unit(const ListTerm& term) { return term.kind == TermKind::troop || term.is_race(); }

/// The runs of terms between separators.
std::vector<Terms> pieces_of(Terms terms) {
    std::vector<Terms> pieces;
    for (auto first = terms.begin(); first != terms.end();) {
        const auto end =
            std::ranges::find(first, terms.end(), TermKind::separator, &ListTerm::kind);
        if (end != first) pieces.emplace_back(first, end);
        first = end == terms.end() ? end : end + 1;
    }
    return pieces;
}

class PhraseReader {
public:
    PhraseReader(Terms terms, const CatalogueNames& names) : terms_(terms), names_(names) {}

    Phrase read() {
        for (const Terms piece : pieces_of(terms_)) {
            for (const ListTerm& term : piece) read_term(term, piece);
        }
        settle_numbers();
        settle_name();
        return std::move(phrase_);
    }

private:
    /// Null beyond either end.
    const ListTerm* beside(const ListTerm& term, std::ptrdiff_t step) const {
        const std::ptrdiff_t at = &term - terms_.data() + step;
        return at >= 0 && at < std::ssize(terms_) ? &terms_[at] : nullptr;
    }

    bool stands(const ListTerm& term, std::ptrdiff_t step, TermKind kind) const {
        const ListTerm* other = beside(term, step);
        return other != nullptr && other->kind == kind;
    }

    void refuse(const std::string& cause) {
        if (phrase_.fault.empty()) phrase_.fault = cause;
    }

    void read_term(const ListTerm& term, Terms piece) {
        switch (term.kind) {
        case TermKind::troop: return read_troop(term);
        case TermKind::part: return read_part(term);
        case TermKind::flag: return read_flag(term);
        case TermKind::number:
        case TermKind::count: return read_number(term, piece);
        case TermKind::cost: return read_cost(term);
        case TermKind::limit: phrase_.limit = term.value; return;
        case TermKind::star: phrase_.starred = true; return;
        case TermKind::mark: phrase_.marks += term.text; return;
        case TermKind::quoted: return read_quoted(term);
        case TermKind::word: return read_word(term, piece);
        case TermKind::each:
            if (stands(term, -1, TermKind::part) && !phrase_.parts.empty())
                phrase_.parts.back().each = true;
            return;
        default: return;
        }
    }

    void read_troop(const ListTerm& term) {
        if (phrase_.troop.empty()) {
            phrase_.troop = term.value;
            chain_end_ = &term;
        } else if (term.match.entry->is_also_part) {
            read_part(term);
        } else {
            refuse("this line names two troops. Give each a line of its own, with its count");
        }
    }

    /// Whether + joins the term to the troop, as in `Orc Line + Veteran`.
    bool join_to_troop(const ListTerm& term) {
        if (chain_end_ == nullptr || beside(term, -2) != chain_end_ ||
            !stands(term, -1, TermKind::plus) || term.match.plural)
            return false;
        // A profile's weapon is no part, but it may be an option.
        if (!names_.has_races() && term.match.entry != nullptr &&
            term.match.entry->table == "weapons")
            return false;
        phrase_.troop += "+" + term.value;
        chain_end_ = &term;
        return true;
    }

    void read_part(const ListTerm& term) {
        if (!join_to_troop(term)) phrase_.parts.push_back({term, std::exchange(pending_, {})});
    }

    void read_flag(const ListTerm& term) {
        const bool is_rank = stands(term, 1, TermKind::word) || stands(term, -1, TermKind::word);
        if (is_rank)
            add_unknown(term); // "General Monck"
        else if (term.value == "reserve" || !join_to_troop(term))
            phrase_.flags.push_back(term.value);
    }

    void read_number(const ListTerm& term, Terms piece) {
        const Terms after = piece.subspan(&term - piece.data() + 1);
        const std::optional<double> number = number_in(term.value).value;
        if (!after.empty() && after[0].kind == TermKind::part &&
            std::ranges::none_of(after, says_what_unit)) {
            pending_ = number;
            return;
        }
        const ListTerm* before = beside(term, term.bracketed ? -2 : -1);
        const bool follows_part = before != nullptr && !phrase_.parts.empty() &&
                                  before->kind == TermKind::part && !before->is_race() &&
                                  !phrase_.parts.back().number && !in_piece_of_unit(*before);
        if (follows_part && (term.kind == TermKind::count || term.bracketed)) {
            phrase_.parts.back().number = number;
        } else if (term.kind == TermKind::number && stands(term, -1, TermKind::word)) {
            add_unknown(term); // "Section 2"
        } else {
            numbers_.push_back(&term);
        }
    }

    bool in_piece_of_unit(const ListTerm& term) const {
        for (const ListTerm* each = &term; each != nullptr && each->kind != TermKind::separator;
             each = beside(*each, -1)) {
            if (says_what_unit(*each)) return true;
        }
        return false;
    }

    /// The catalogue gives a part's price, so one that stands beside it is passed over. At the end
    /// of a unit's line, it is the whole line's if no other is.
    void read_cost(const ListTerm& term) {
        const ListTerm* before = beside(term, -1);
        while (before != nullptr && is_of(*before, {TermKind::separator, TermKind::plus}))
            before = beside(*before, -1);
        const bool is_last = std::ranges::all_of(
            terms_.subspan(&term - terms_.data() + 1), [](const ListTerm& each) {
                return is_of(each, {TermKind::separator, TermKind::each});
            });
        const bool is_of_part = before != nullptr && before->kind == TermKind::part &&
                                !in_piece_of_unit(*before) &&
                                (!is_last || !phrase_.costs.empty() ||
                                 stands(term, -1, TermKind::plus) || priced_parts_);
        priced_parts_ |= is_of_part;
        if (!is_of_part)
            phrase_.costs.push_back(
                {total_in(term.value).value_or(0), true, stands(term, 1, TermKind::each)});
    }

    void read_quoted(const ListTerm& term) {
        if (phrase_.troop.empty() && names_.names_unit(term.value)) {
            phrase_.troop = term.value;
        } else {
            if (!phrase_.name.empty()) refuse("this line has two names in quotes");
            phrase_.name = term.value;
        }
    }

    void read_word(const ListTerm& term, Terms piece) {
        add_unknown(term);
        if (phrase_.unknown.size() == 1) first_unknown_ = piece;
    }

    void add_unknown(const ListTerm& term) {
        if (last_unknown_ == nullptr || beside(term, -1) != last_unknown_)
            phrase_.unknown.push_back(term.text);
        else
            phrase_.unknown.back() += " " + term.text;
        last_unknown_ = &term;
    }

    void take_count(const ListTerm& term, Phrase::Counted counted) {
        phrase_.count = term.value;
        phrase_.counted = counted;
        std::erase(numbers_, &term);
    }

    bool is_in_front(const ListTerm& term) const {
        return !term.bracketed &&
               std::ranges::all_of(terms_.first(&term - terms_.data()), [](const ListTerm& each) {
                   return is_of(each, {TermKind::separator, TermKind::mark});
               });
    }

    /// One number is the count. Any other must repeat it, or be a cost.
    void settle_numbers() {
        using enum Phrase::Counted;
        if (numbers_.empty()) return;
        const ListTerm& first = *numbers_.front();
        const auto sure = std::ranges::find(numbers_, TermKind::count, &ListTerm::kind);
        const bool leads = is_in_front(first) || stands(first, 1, TermKind::troop);
        if (first.kind == TermKind::number && (leads || sure == numbers_.end())) {
            const ListTerm* before = beside(first, -1);
            const bool is_apart =
                first.bracketed || (before != nullptr && is_among(before->text, {":", ",", "|"}));
            const Phrase::Counted elsewhere = is_apart ? apart : behind;
            take_count(first, leads ? in_front : elsewhere);
        } else {
            take_count(**sure, surely);
        }
        for (const ListTerm* term : numbers_) {
            if (term->value == phrase_.count && term->bracketed) continue;
            if (term->kind == TermKind::count)
                refuse("this line has two counts, " + phrase_.count + " and " + term->value +
                       ". Give it one");
            phrase_.costs.push_back({number_in(term->value).value.value_or(0), false});
        }
    }

    /// Unknown words that stand apart, before the troop, are the line's name: `Ash, Orc Line`.
    void settle_name() {
        const Terms piece = first_unknown_;
        if (phrase_.unknown.size() != 1 || !phrase_.name.empty() || piece.empty()) return;
        const auto unit = std::ranges::find_if(terms_, says_what_unit);
        const auto is_known = [](const ListTerm& term) {
            return is_of(term, {TermKind::troop, TermKind::part, TermKind::plus, TermKind::cost});
        };
        if (unit == terms_.end() || &*unit < piece.data() || std::ranges::any_of(piece, is_known))
            return;
        const std::string& name = phrase_.unknown[0];
        // "Grubb, 8x Orc Line" and "Sergeant Grubb: 8x Orc Line" may be an officer and his men.
        const ListTerm* after = beside(piece.back(), 1);
        const bool is_one = phrase_.count.empty() || phrase_.count == "1";
        const bool may_be_figure = !is_among(after->text, {":", "(", "[", "-", "|"}) ||
                                   (has_rank(name) && !ends_as_section_name(name));
        if (after->text == "and" || after->text == "&" || (may_be_figure && !is_one) ||
            names_.has_misspelt_troop(joined(transformed(piece, &ListTerm::text), " ")) ||
            may_exclude(name))
            return;
        phrase_.name = name;
        phrase_.unknown.clear();
    }

    Terms terms_;
    const CatalogueNames& names_;
    Phrase phrase_;
    std::vector<const ListTerm*> numbers_; ///< those of the line, and not of a part
    std::optional<double> pending_;        ///< the number before the next part
    const ListTerm* chain_end_ = nullptr;  ///< the troop, or the last part that + joins to it
    const ListTerm* last_unknown_ = nullptr;
    Terms first_unknown_; ///< the piece that has the first unknown words
    bool priced_parts_ = false;
};

} // namespace

bool Phrase::has_race() const {
    return std::ranges::any_of(parts, [](const NamedPart& part) { return part.term.is_race(); });
}

bool Phrase::is_only_parts() const {
    return troop.empty() && unknown.empty() && name.empty() && !has_race() &&
           parts.size() + flags.size() > 0;
}

void Phrase::add_parts(const Phrase& other, const Place& place) {
    for (const NamedPart& part : other.parts) parts.emplace_back(part).place = place;
    flags.insert(flags.end(), other.flags.begin(), other.flags.end());
}

Phrase read_phrase(Terms terms, const CatalogueNames& names) {
    return PhraseReader{terms, names}.read();
}

std::vector<Terms> split_units(Terms terms) {
    std::vector<Terms> units;
    std::size_t start = 0;
    bool has_unit = false;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const bool is_further = has_unit && at + 1 < terms.size() && terms[at].is_numeric() &&
                                says_what_unit(terms[at + 1]) &&
                                is_among(terms[at - 1].text, {",", ";", "and", "&", "+"}) &&
                                terms[start].is_numeric();
        if (is_further) {
            units.push_back(terms.subspan(start, at - 1 - start));
            start = at;
        }
        has_unit |= says_what_unit(terms[at]);
    }
    units.push_back(terms.subspan(start));
    return units;
}

} // namespace muster
