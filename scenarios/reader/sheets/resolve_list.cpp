#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/list_keys.hpp"
#include "scenarios/reader/sheets/list_outline.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace muster {
namespace {

/// A longer list is left as it is, and refused for its length.
constexpr std::size_t most_rows = 300;

std::vector<Node> take_titles(Node& list) {
    std::vector<Node> rows;
    std::erase_if(list.remarks, [&](const Remark& remark) {
        if (remark.kind != Remark::Kind::title) return false;
        Node& row = rows.emplace_back(Node::table(remark.place));
        row.role = Node::Role::title;
        row.add("troop", Node::of_cell(remark.text, remark.place));
        return true;
    });
    return rows;
}

/// What a row of totals may be the sum of: the whole list, or the rows since a heading or a total.
std::vector<LineSpan> spans_of_total(const ListOutline& outline, std::size_t at) {
    std::vector<LineSpan> spans;
    for (std::size_t first = at; first-- > 0;) {
        const ListRow::Kind kind = outline.rows[first].kind;
        if (kind == ListRow::Kind::label || kind == ListRow::Kind::total || first == 0)
            spans.push_back({first, at});
    }
    std::erase_if(spans, [&](const LineSpan& span) { return outline.units_in(span).empty(); });
    const bool is_partial = has_word_among(outline.rows[at].text, {"subtotal", "sub"}) ||
                            !outline.units_in({at, outline.rows.size()}).empty();
    spans.insert(is_partial ? spans.end() : spans.begin(), outline.all());
    return spans;
}

void add_totals_of_row(ListOutline& outline, std::size_t at) {
    ListRow& row = outline.rows[at];
    const Phrase& phrase = row.phrase;
    // A formula that was filled down leaves zeros below the last line.
    const bool is_empty =
        row.text.empty() && phrase.costs[0].points == 0 && (!row.is_counted() || row.count() == 0);
    const bool is_last = outline.units_in({at, outline.rows.size()}).empty();
    const std::string refusal =
        row.text.empty() && !is_last
            ? "this row has numbers but no troop. Name its troop, or label it Subtotal"
            : "";
    const std::vector<LineSpan> spans = spans_of_total(outline, at);
    const auto add = [&](double value, StatedTotal::Of of) {
        if (!is_empty) outline.totals.push_back({row.place(), value, of, spans, refusal});
    };
    for (const Phrase::Cost& cost : phrase.costs)
        add(cost.points, cost.worded ? StatedTotal::Of::points : StatedTotal::Of::either);
    if (const auto count = total_in(phrase.count))
        add(*count, *count > 32 && phrase.costs.empty() ? StatedTotal::Of::points
                                                        : StatedTotal::Of::either);
    if (!phrase.limit.empty())
        add_list_key(outline.list, {"points_limit", phrase.limit}, row.place());
    outline.skip(row, is_empty ? "a row with no troop" : "a row of totals");
    row.kind = ListRow::Kind::total;
}

/// How many of the part each unit of the line has. Nothing, if the line is refused.
std::optional<int> copies_of(const NamedPart& part, ListRow& row, ListOutline& outline) {
    const double units = row.count();
    const std::string& name = part.term.value;
    const bool is_weapon = part.term.match.entry->table == "weapons" && outline.names.has_races();
    const auto refuse = [&](const std::string& cause) {
        outline.list.refuse(part.place.file ? part.place : row.place(), cause);
        return std::nullopt;
    };
    if (!part.number) {
        if (part.term.match.plural && units == 1 && is_weapon)
            return refuse(fmt::format("{} may be one or several. Write 1x {} or 2x {}",
                                      in_quotes(part.term.text), name, name));
        return 1;
    }
    const double number = *part.number;
    if (number == units && !part.each) return 1;
    constexpr double most = 8;
    if ((units == 1 || part.each) && number >= 1 && number == std::floor(number) &&
        number <= (is_weapon ? most : 1))
        return static_cast<int>(number);
    return refuse(
        fmt::format("{} of the line's {} units have {}. Give those a line of their own, or "
                    "write a number for each, as in 2x pistol each",
                    number, units, in_quotes(name)));
}

/// A unit has one race, and one of most other kinds of part.
bool check_no_rivals(ListRow& row, ListOutline& outline) {
    const std::vector<NamedPart>& parts = row.phrase.parts;
    for (const NamedPart& part : parts) {
        const std::string& table = part.term.match.entry->table;
        if (table == "specials" || part.term.match.entry->is_swap() ||
            (table == "weapons" && outline.names.has_races()))
            continue;
        const auto rival = std::ranges::find_if(parts, [&](const NamedPart& other) {
            return other.term.match.entry->table == table && other.term.value != part.term.value;
        });
        if (rival == parts.end()) continue;
        outline.list.refuse(
            row.place(),
            fmt::format("one unit cannot have both {} and {}. Give each a line of its own",
                        in_quotes(part.term.value), in_quotes(rival->term.value)));
        return false;
    }
    return true;
}

void write_parts(ListRow& row, ListOutline& outline) {
    if (row.phrase.parts.empty() || !check_no_rivals(row, outline)) return;
    Names keys;
    for (const NamedPart& part : row.phrase.parts)
        keys.insert(keys.end(), copies_of(part, row, outline).value_or(0), part.term.value);
    if (row.phrase.has_race() && row.node.find("troop") == nullptr) {
        row.node.add("troop", Node::of_cell(joined(keys, "+"), row.place()));
        return;
    }
    if (const Node* given = row.node.find("options")) {
        const Names more = names_in(*given);
        keys.insert(keys.end(), more.begin(), more.end());
    }
    Node& options = row.node.put("options", Node::list(row.place()));
    for (const std::string& key : keys) options.add("", Node::of_cell(key, row.place()));
}

/// Writes what the row's words say as the keys of its line.
void write_keys(ListRow& row, ListOutline& outline) {
    const Phrase& phrase = row.phrase;
    const auto write = [&](const std::string& key, const std::string& text) {
        const Node* given = row.node.find(key);
        if (given == nullptr)
            row.node.add(key, Node::of_cell(text, row.place()));
        else if (key == "name" ? given->text != text : boolean_in(given->text) == false)
            outline.list.refuse(row.place(), in_quotes(key) + " is given twice, in different ways");
    };
    if (!phrase.fault.empty()) outline.list.refuse(row.place(), phrase.fault);
    if (!phrase.unknown.empty())
        outline.list.refuse(row.place(), unknown("part", phrase.unknown[0], outline.names.parts()),
                            Problem::Kind::unknown_name);
    if (row.is_counted() && row.node.find("count") == nullptr) write("count", phrase.count);
    if (!phrase.name.empty()) write("name", phrase.name);
    for (const Phrase::Cost& cost : phrase.costs) {
        if (cost.each && row.node.find("points") == nullptr)
            write("points", fmt::format("{}", cost.points));
    }
    // Where figures have races, the one who leads has only the one key.
    for (const std::string& flag : phrase.flags)
        write(flag == "general" && outline.names.has_races() ? "leader" : flag, "yes");
    write_parts(row, outline);
}

/// Whether the numbers in front of the lines rise from 1 as if they numbered them, perhaps with a
/// gap. Three counts often do that, but then not for one troop twice.
bool numbers_the_lines(const ListOutline& outline) {
    const std::vector<const ListRow*> units = outline.units_in(outline.all());
    std::set<std::string> troops;
    double last = 0;
    for (const ListRow* unit : units) {
        if (unit->phrase.counted != Phrase::Counted::in_front || unit->count() <= last)
            return false;
        last = unit->count();
        troops.insert(unit->phrase.troop);
    }
    const auto size = static_cast<double>(units.size());
    if (size == 3) return last == size && troops.size() < 3 && !units[0]->is_individual();
    return size > 3 && units[0]->count() == 1 && last < 1.5 * size;
}

/// Whether the row is the second of "Orc Line (1)" and "Orc Line (2)".
bool numbers_its_troop(const ListOutline& outline, std::size_t at) {
    const ListRow& row = outline.rows[at];
    return row.phrase.counted == Phrase::Counted::apart && row.count() == 2 &&
           std::ranges::any_of(outline.units_in({0, at}), [&](const ListRow* unit) {
               return unit->phrase.counted == Phrase::Counted::apart && unit->count() == 1 &&
                      unit->phrase.troop == row.phrase.troop;
           });
}

void add_doubts_and_totals(ListOutline& outline, std::size_t at, bool numbered) {
    ListRow& row = outline.rows[at];
    const Phrase& phrase = row.phrase;
    const auto doubt = [&](const std::string& text, Doubt::Weight weight) {
        outline.doubts.push_back({row.place(), text, weight, at});
    };
    for (const Remark& remark : std::exchange(row.node.remarks, {}))
        outline.doubts.push_back({remark.place, remark.text, Doubt::Weight::serious, at});
    const std::string unsure = fmt::format("{0} may be a count, a price or the line's number. "
                                           "Write {0}x for a count, or {0} pts for a cost",
                                           phrase.count);
    constexpr double most_in_a_line = 20; // which is a whole list, by the usual rules
    if (phrase.counted == Phrase::Counted::apart)
        doubt(unsure,
              row.count() > most_in_a_line ? Doubt::Weight::serious : Doubt::Weight::of_price);
    if (phrase.counted == Phrase::Counted::behind || numbered || numbers_its_troop(outline, at))
        doubt(unsure, Doubt::Weight::serious);
    if (!row.is_counted() && !row.is_individual() && row.node.is_from_sheet() &&
        !phrase.costs.empty())
        doubt("this line has no count, so it is one unit. Write its count", Doubt::Weight::slight);
    const std::vector<LineSpan> spans{{at, at + 1}, {at, outline.children_of(at).end}};
    for (const Phrase::Cost& cost : phrase.costs) {
        outline.totals.push_back(
            {row.place(), cost.points, StatedTotal::Of::points, spans,
             cost.worded ? ""
                         : fmt::format("{0} is neither this line's count nor its cost. Write {0} "
                                       "pts if it is a cost, or delete it",
                                       cost.points)});
    }
}

/// Where the general is no figure himself, he goes with one unit of several, and a star that no
/// footnote explains is his.
void star_general(ListRow& row, const ListOutline& outline) {
    if (outline.names.has_races()) return;
    row.phrase.starred |= row.count() > 1 && std::erase(row.phrase.flags, "general") > 0;
    row.phrase.starred |=
        row.phrase.marks == "*" && std::ranges::count(outline.rows, "*", &ListRow::footnote) == 0;
}

/// A row with no count is one unit if it leads, or has a name where names are those of figures.
/// Beside a total of 0 it is none, as a sheet's formula takes it.
void read_blank_count(ListRow& row, const ListOutline& outline) {
    const bool names_groups = std::ranges::any_of(outline.rows, [](const ListRow& other) {
        return other.is_unit() && other.count() > 1 && other.node.find("name") != nullptr;
    });
    if (!row.is_counted() &&
        (row.is_marked_leader() || row.phrase.starred || (row.is_individual() && !names_groups)))
        row.node.remarks.clear();
    const std::vector<Phrase::Cost>& costs = row.phrase.costs;
    if (row.is_counted() || row.node.remarks.empty() || costs.size() != 1 || costs[0].points != 0)
        return;
    row.phrase.count = "0";
    row.phrase.counted = Phrase::Counted::surely;
    row.node.remarks.clear();
}

/// `(*)` marks the units that may take the general. One unit of the first does, unless another
/// leads.
void place_general(std::vector<Node>& lines, const std::vector<const ListRow*>& units) {
    const auto first = std::ranges::find_if(
        units, [](const ListRow* unit) { return unit->phrase.starred && unit->count() > 0; });
    if (first == units.end() || std::ranges::any_of(units, &ListRow::is_marked_leader)) return;
    const auto line = lines.begin() + (first - units.begin());
    Node led = *line;
    led.put("leader", Node::of_cell("yes", led.place));
    if ((*first)->count() <= 1) {
        *line = std::move(led);
        return;
    }
    led.put("count", Node::of_cell("1", led.place));
    line->put("count", Node::of_cell(fmt::format("{}", (*first)->count() - 1), led.place));
    lines.insert(line, std::move(led));
}

/// Makes the totals' spans and the doubts count lines, where they counted rows.
void count_lines(ListOutline& outline) {
    std::vector<std::size_t> lines_before{0};
    for (const ListRow& row : outline.rows)
        lines_before.push_back(lines_before.back() + (row.is_unit() ? 1 : 0));
    for (StatedTotal& total : outline.totals) {
        for (LineSpan& span : total.spans)
            span = {lines_before[span.first], lines_before[span.end]};
    }
    for (Doubt& doubt : outline.doubts) {
        if (doubt.line && outline.rows[*doubt.line].is_unit())
            doubt.line = lines_before[*doubt.line];
        else
            doubt.line.reset();
    }
}

} // namespace

void resolve_list(Node& list, const CatalogueNames& names,
                  const std::function<const Catalogue&()>& checked) {
    if (Node* faction = list.find("faction"); faction != nullptr && faction->is_from_sheet())
        faction->text = names.faction_key_for(faction->text);
    Node* units = list.find("units");
    if (units == nullptr || !units->is_list() || units->children.size() > most_rows) return;
    std::vector<Node> rows = take_titles(list);
    std::ranges::move(std::exchange(units->children, {}), std::back_inserter(rows));
    const auto check_size = [&](std::size_t size) {
        if (size > 2 * most_rows) throw over_limit(list.place, "the list has too many rows");
    };
    check_size(rows.size());
    ListOutline outline{list, names, read_list_rows(std::move(rows), names, list.remarks)};
    check_size(outline.rows.size());
    join_rows(outline);
    for (std::size_t at = 0; at < outline.rows.size(); ++at) {
        if (outline.rows[at].kind == ListRow::Kind::total) add_totals_of_row(outline, at);
    }
    settle_labels(outline);
    const bool numbered = numbers_the_lines(outline);
    std::vector<Node> lines;
    for (std::size_t at = 0; at < outline.rows.size(); ++at) {
        ListRow& row = outline.rows[at];
        if (!row.is_unit()) continue;
        star_general(row, outline);
        read_blank_count(row, outline);
        write_keys(row, outline);
        add_doubts_and_totals(outline, at, numbered);
        lines.push_back(row.node);
    }
    count_lines(outline);
    list.find("units")->children = std::move(lines);
    settle_totals(list, std::move(outline.totals), std::move(outline.doubts), checked);
    place_general(list.find("units")->children, outline.units_in(outline.all()));
}

} // namespace muster
