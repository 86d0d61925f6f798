// A row that is no unit is skipped only on evidence that it is a heading or a remark. Without any,
// it may be a unit that is misspelt or that the catalogue lacks, and it is refused.

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/list_keys.hpp"
#include "scenarios/reader/sheets/list_outline.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>

namespace muster {
namespace {

class LabelJudge {
public:
    LabelJudge(ListOutline& outline, std::size_t at)
        : outline_(outline), at_(at), row_(outline.rows[at]), phrase_(row_.phrase),
          section_(outline.section_of(at)), headed_(outline.units_in(section_)),
          before_(outline.units_in({0, at})), after_(outline.units_in({at, outline.rows.size()})),
          is_near_troop_(outline.names.has_misspelt_troop(row_.text)) {}

    void judge() {
        if (!phrase_.fault.empty() && !phrase_.troop.empty() && !is_title())
            return outline_.refuse(row_, phrase_.fault);
        if (settle_footnote() || take_faction()) return;
        if (is_remark()) return outline_.skip(row_, "a remark");
        if (is_postscript() || is_sentence()) {
            outline_.doubts.push_back({row_.place(), unknown_text()});
            return outline_.skip(row_, "a remark");
        }
        if (may_be_unit() || !is_heading()) return refuse_unknown();
        if (const std::string cause = cause_of_doubt(); !cause.empty())
            return outline_.refuse(row_, in_quotes(row_.text) + cause);
        add_totals();
        if (mentions_reserves(row_.text) && !hold_in_reserve()) return;
        if (is_leader_label(row_.text) && !mark_leader()) return;
        add_doubt();
        if (!is_named_title() && !applied_)
            outline_.skip(row_, row_.above_header ? "which stands above the header"
                                                  : "which is no troop, as a heading");
        row_.kind = ListRow::Kind::settled;
    }

private:
    bool is_title() const { return row_.above_header || at_ == 0; }

    /// Whether it has a number that may count units. A year or a budget cannot.
    bool has_count() const {
        constexpr double most = 32;
        return stated_count().value_or(most + 1) <= most;
    }

    /// That of "Cavalry (2)" has been taken for the number of a part.
    std::optional<double> stated_count() const {
        const auto numbered = std::ranges::find_if(
            phrase_.parts, [](const NamedPart& part) { return part.number.has_value(); });
        if (row_.is_counted()) return row_.count();
        return numbered != phrase_.parts.end() ? numbered->number : std::nullopt;
    }

    /// "2 Sections" or "Brigade x2" may take what is under it so many times.
    bool may_multiply() const {
        const Names words = words_of(row_.text);
        return has_count() && !is_named_title() &&
               (phrase_.counted == Phrase::Counted::in_front || is_digits(words[0]) ||
                std::ranges::any_of(
                    words,
                    [](const std::string& word) { return word == "x" || multiplier_in(word); }) ||
                row_.text.find("\u00D7") != std::string::npos);
    }

    bool names_entries() const { return !phrase_.troop.empty() || !phrase_.parts.empty(); }

    bool may_be_figure() const {
        return (has_rank(row_.text) && !ends_as_section_name(row_.text) &&
                !is_leader_label(row_.text));
    }

    /// "* The leader" makes a starred unit lead. Any other may say nothing that could be played.
    bool settle_footnote() {
        const auto has_mark = [&](const ListRow& row) { return row.phrase.marks == row_.footnote; };
        const bool is_used = std::ranges::any_of(outline_.rows, has_mark);
        const bool is_bullet = row_.depth > 0 && !is_used;
        if (row_.footnote.empty() || is_bullet) return false;
        const Names words = words_of(row_.text);
        const bool of_leader = !words.empty() && is_among(words.back(), {"leader", "general"});
        const bool of_reserve = mentions_reserves(row_.text);
        if (names_entries() || may_exclude(row_.text) || !phrase_.costs.empty() ||
            (!is_used && (has_count() || is_near_troop_))) {
            outline_.refuse(row_, "this footnote may change the list. Write it into the lines that "
                                  "it is for, or put '# ' before it");
            return true;
        }
        for (ListRow& row : outline_.rows) {
            if (!row.is_unit() || !has_mark(row)) continue;
            row.phrase.starred |= of_leader;
            if (of_reserve) row.phrase.flags.emplace_back("reserve");
            if (Node* name = row.node.find("name"))
                name->text = std::string(without_footnote_marks(name->text));
        }
        outline_.skip(row_, "a footnote");
        return true;
    }

    /// "Player: Bob", or "Exported with version 2" at the end.
    bool is_remark() const {
        const std::string label = row_.text.substr(0, row_.text.find_first_of(":,"));
        const Names words = words_of(label);
        const bool has_value = (label != row_.text && !row_.text.ends_with(':')) ||
                               row_.node.children.size() > 1 || !phrase_.costs.empty();
        if (!phrase_.troop.empty() || is_near_troop_)
            return is_notes_label(label) && has_value && !has_count();
        if (words.empty()) return false;
        if (after_.empty() &&
            is_among(words[0], {"exported", "created", "generated", "made", "built", "vdt"}))
            return true;
        const bool is_of_title =
            before_.empty() && phrase_.costs.empty() && !has_count() &&
            is_among(fold(label), {"army", "list", "title", "game", "scenario"});
        return has_value && (is_of_title || (is_bookkeeping(label) && !has_rank(label) &&
                                             words.size() <= 2 && !is_section_name(label)));
    }

    /// "Army: The Orcs" is the list's faction, if the catalogue has one of that name.
    bool take_faction() {
        const std::size_t sign = row_.text.find_first_of(":,");
        const std::string value = clean(row_.text.substr(row_.text.find_last_of(":,") + 1));
        if (sign == std::string::npos || fold(row_.text.substr(0, sign)) != "army" ||
            !outline_.names.is_faction(value) || outline_.list.find("faction") != nullptr)
            return false;
        add_list_key(outline_.list, {"faction", outline_.names.faction_key_for(value)},
                     row_.place());
        row_.kind = ListRow::Kind::settled;
        return true;
    }

    /// Words after the last total cannot be a unit of the list, if that total agrees.
    bool is_postscript() const {
        const auto earlier = std::span{outline_.rows}.first(at_);
        const auto last_unit =
            std::ranges::find_if(earlier.rbegin(), earlier.rend(), &ListRow::is_unit);
        const bool after_total = std::any_of(earlier.rbegin(), last_unit, [](const ListRow& row) {
            return row.kind == ListRow::Kind::total;
        });
        return after_.empty() && after_total && !names_entries() && !has_count() &&
               phrase_.costs.empty() && !has_rank(row_.text) && !mentions_reserves(row_.text) &&
               !is_near_troop_;
    }

    /// "Written for the club campaign": several words in small letters, none of which adds a unit.
    bool is_sentence() const {
        constexpr std::ptrdiff_t fewest_words = 4;
        const auto is_small = [](const std::string& word) {
            return word[0] >= 'a' && word[0] <= 'z';
        };
        return !is_title() && !row_.marked && phrase_.flags.empty() && !names_entries() &&
               std::ranges::count_if(split(row_.text, ' '), is_small) >= fewest_words &&
               row_.text.find_first_of(":0123456789") == std::string::npos &&
               !has_rank(row_.text) && !row_.is_counted() && !may_exclude(row_.text) &&
               !mentions_reserves(row_.text) &&
               !has_word_among(row_.text, {"plus", "add", "also", "with", "more", "extra", "each",
                                           "one", "two"}) &&
               !is_near_troop_;
    }

    bool has_troop_of_phrase(const std::vector<const ListRow*>& units) const {
        return std::ranges::any_of(units, [&](const ListRow* unit) {
            return unit->phrase.base_troop() == fold(phrase_.troop);
        });
    }

    bool has_children() const { return !outline_.units_in(outline_.children_of(at_)).empty(); }

    /// Whether something in its words outweighs any sign that it is a heading.
    bool may_be_unit() const {
        if (has_count() && !phrase_.troop.empty() && (phrase_.unknown.empty() || !is_title()))
            return true;
        if (has_count() && !row_.marked && !has_children()) return true;
        if (has_count() && row_.above_header && !is_named_title() &&
            phrase_.counted != Phrase::Counted::behind)
            return true;
        if (is_named_title() || is_section_name(row_.text)) return false;
        if (!phrase_.troop.empty() && !has_troop_of_phrase(is_title() ? after_ : headed_) &&
            (!row_.above_header || phrase_.unknown.empty()))
            return true;
        const bool has_signs = row_.marked && !row_.text.ends_with(':');
        if (has_signs && !headed_.empty() && !may_be_figure()) return false;
        return (may_be_figure() && !row_.above_header) || is_near_troop_;
    }

    bool is_named_title() const {
        const Node* name = outline_.list.find("name");
        return row_.above_header && name != nullptr && name->place.line == row_.place().line;
    }

    /// Where some units have no count, the lack of one tells nothing.
    bool are_all_counted(bool even_individuals) const {
        return std::ranges::all_of(outline_.rows, [&](const ListRow& row) {
            return !row.is_unit() || row.is_counted() || (row.is_individual() && !even_individuals);
        });
    }

    bool is_plain_title() const {
        // Over rows of cells, it may be a header whose words Muster does not know.
        const bool over_cells = row_.text.find_first_of(",;|") != std::string::npos &&
                                !has_digit(row_.text) &&
                                std::ranges::any_of(after_, [](const ListRow* unit) {
                                    return unit->phrase.counted == Phrase::Counted::apart;
                                });
        if (!before_.empty() || over_cells) return false;
        if (!names_entries() || ends_as_section_name(row_.text))
            return at_ == 0 || are_all_counted(false);
        return row_.text.find(',') == std::string::npos &&
               are_all_counted(phrase_.parts.size() > 1) &&
               (are_all_counted(true) || phrase_.name.empty());
    }

    bool is_heading() const {
        const bool is_vocabulary = is_section_name(row_.text) || is_leader_label(row_.text);
        if (row_.above_header || has_children()) return true;
        if (row_.marked) return !after_.empty() || is_vocabulary || !row_.text.ends_with(':');
        if (after_.empty() || !split_once(row_.text, ':').second.empty()) return false;
        if (is_vocabulary || is_plain_title()) return true;
        const bool stands_out = is_in_capitals(row_.text) && !is_in_capitals(after_.front()->text);
        return are_all_counted(false) && !headed_.empty() && phrase_.troop.empty() &&
               (ends_as_section_name(row_.text) || (stands_out && !names_entries()));
    }

    bool is_second_army() const {
        const Names words = words_of(row_.text);
        return !before_.empty() && !headed_.empty() && words.size() > 1 &&
               is_among(words.back(), {"army", "list"});
    }

    /// What the heading may say of the list, that Muster would not play. Empty if there is nothing.
    std::string cause_of_doubt() const {
        if (is_named_title()) return "";
        if (has_digit(row_.text) && has_word_among(row_.text, {"limit", "budget"}))
            return " may give the list's limit. Write 'Points limit:' and then its number";
        if (may_multiply())
            return " may take the units under it several times. Give each line its whole count, "
                   "and the heading no number";
        if (is_second_army()) return " may begin a second list. A file holds one list";
        if (may_exclude(row_.text) && !is_title())
            return " may mean that what follows is no part of the list. Delete those lines, or "
                   "this one";
        if ((is_title() && !has_word_among(row_.text, {"all", "every", "everyone"})) ||
            is_section_name(row_.text))
            return "";
        for (const NamedPart& part : phrase_.parts) {
            const auto has_it = [&](const ListRow* unit) {
                const auto is_it = [&](const NamedPart& own) {
                    return own.term.value == part.term.value;
                };
                return unit->phrase.troop_has(part, outline_.names) ||
                       std::ranges::any_of(unit->phrase.parts, is_it);
            };
            if (!is_section_name(part.term.text) && !part.term.is_race() &&
                !std::ranges::all_of(headed_, has_it))
                return " may give " + part.term.value +
                       " to the units under it. Write that on "
                       "their lines, or reword the heading";
        }
        return "";
    }

    /// A heading's numbers are totals. Without signs to mark it, it is one only if they agree.
    void add_totals() {
        std::vector<LineSpan> spans{section_};
        if (is_named_title() && !is_section_name(row_.text)) spans.clear();
        if (before_.empty()) spans.insert(is_title() ? spans.begin() : spans.end(), outline_.all());
        const bool is_sure =
            row_.marked && (!row_.above_header || is_named_title() || !names_entries());
        const std::string refusal =
            is_sure || (is_section_name(row_.text) && has_children()) ? "" : unknown_text();
        for (const Phrase::Cost& cost : phrase_.costs) {
            if (cost.worded)
                outline_.totals.push_back({row_.place(), cost.points, StatedTotal::Of::points,
                                           spans, refusal, is_title()});
        }
        const bool may_be_cost = row_.is_counted() && phrase_.counted == Phrase::Counted::apart;
        if ((has_count() && !is_named_title()) ||
            (may_be_cost && !has_count() && row_.text.ends_with(']')))
            outline_.totals.push_back(
                {row_.place(), *stated_count(), StatedTotal::Of::either, spans,
                 has_count()
                     ? in_quotes(row_.text) +
                           " does not count the units under it. Give each line its own count"
                     : refusal,
                 is_title() && !has_count()});
        if (!phrase_.limit.empty())
            add_list_key(outline_.list, {"points_limit", phrase_.limit}, row_.place());
    }

    void add_doubt() {
        if (is_section_name(row_.text) || is_leader_label(row_.text) || is_title()) return;
        if (!row_.marked)
            outline_.doubts.push_back({row_.place(), unknown_text()});
        else if (!phrase_.costs.empty())
            outline_.doubts.push_back(
                {row_.place(),
                 in_quotes(row_.text) + " may begin a second list. A file holds one list"});
    }

    /// Returns false if it refuses the row.
    bool hold_in_reserve() {
        // "1st Reserve Company" is the name of a list.
        if (is_title() && words_of(row_.text).size() > 1 &&
            row_.text.find(',') == std::string::npos &&
            (headed_.empty() || headed_.size() == after_.size()))
            return true;
        const bool has_gap = headed_.size() > 1 && !has_children() && !headed_.front()->after_gap &&
                             std::any_of(headed_.begin() + 1, headed_.end(),
                                         [](const ListRow* unit) { return unit->after_gap; });
        if (has_gap || (headed_.empty() && !after_.empty()) ||
            (before_.empty() && headed_.size() == after_.size())) {
            outline_.refuse(row_,
                            "it is not clear which units are in reserve. Write reserve on each "
                            "of their lines, or under a column headed Reserve");
            return false;
        }
        for (std::size_t at = section_.first; at < section_.end; ++at)
            outline_.rows[at].phrase.flags.emplace_back("reserve");
        return applied_ = true;
    }

    /// Returns false if it refuses the row.
    bool mark_leader() {
        const auto leads = [](const ListRow* unit) {
            return unit->is_marked_leader() || unit->phrase.starred;
        };
        if (std::ranges::any_of(headed_, leads)) return true;
        if (headed_.size() != 1 || headed_[0]->count() != 1) {
            outline_.refuse(
                row_,
                "it is not clear who leads. Give him a line of his own, and write leader on it");
            return false;
        }
        outline_.rows[headed_[0] - outline_.rows.data()].phrase.flags.emplace_back("leader");
        return applied_ = true;
    }

    /// Whether its unknown words are meant as parts, of its own troop or of the unit above.
    bool is_of_parts() const {
        if (phrase_.unknown.empty()) return false;
        if (!phrase_.troop.empty()) return !is_near_troop_;
        return !before_.empty() && row_.depth > before_.back()->depth && !row_.is_counted() &&
               !phrase_.has_race() && !is_near_troop_;
    }

    std::string unknown_text() const {
        if (is_of_parts())
            return unknown("part", phrase_.unknown[0], outline_.names.parts()) +
                   " Put a name of your own in double quotes.";
        std::string label = split_once(row_.text, ':').first;
        take_bracketed_cost(label);
        if (label.find(' ') != std::string::npos) take_leading_count(label);
        if (phrase_.unknown.empty() && !phrase_.troop.empty())
            return in_quotes(row_.text) + " may be a heading or a unit. Write a unit as " +
                   in_quotes("1x " + phrase_.troop) +
                   " on a row of its own, or put '# ' before a heading";
        const bool may_be_marked = !row_.marked && !may_be_figure() && !after_.empty();
        const std::string as_heading =
            may_be_marked ? " If it is a heading, end it with a colon." : "";
        return unknown("troop", label, outline_.names.troops()) +
               (has_count() ? "" : as_heading + " If it is no unit, put '# ' before it");
    }

    void refuse_unknown() {
        // A sheet's counted row keeps its place among the lines, and the schema names its troop.
        if (row_.node.find("count") != nullptr && row_.node.find("troop") != nullptr &&
            phrase_.troop.empty() && !phrase_.unknown.empty()) {
            row_.kind = ListRow::Kind::unit;
            row_.phrase = {};
            return;
        }
        const bool is_struck = row_.text.find("~~") != std::string::npos;
        outline_.refuse(row_, is_struck ? phrase_.fault : unknown_text(),
                        is_of_parts() ? Problem::Kind::unknown_name : Problem::Kind::unknown_troop);
    }

    ListOutline& outline_;
    std::size_t at_;
    ListRow& row_;
    const Phrase& phrase_;
    LineSpan section_;
    std::vector<const ListRow*> headed_; ///< the units of its section
    std::vector<const ListRow*> before_;
    std::vector<const ListRow*> after_;
    bool is_near_troop_;   ///< some of its words are a slip away from a troop
    bool applied_ = false; ///< it has changed the units under it
};

} // namespace

void settle_labels(ListOutline& outline) {
    for (std::size_t at = 0; at < outline.rows.size(); ++at) {
        if (outline.rows[at].kind == ListRow::Kind::label) LabelJudge{outline, at}.judge();
    }
}

} // namespace muster
