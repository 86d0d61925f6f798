#include "scenarios/reader/sheets/list_totals.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

/// Null if the list or the catalogue has a fault, which is reported when it is read for play.
std::shared_ptr<const Army> army_of(Node list, const std::function<const Catalogue&()>& checked) {
    list.remarks.clear();
    for (const char* key : {"faction", "points_limit"}) list.erase(key);
    try {
        return checked().read_army(list);
    } catch (const InputError&) {
        return nullptr;
    }
}

Node* open_price_of(Node& line) {
    Node* cell = line.find("points");
    return cell != nullptr && cell->role == Node::Role::price_or_total ? cell : nullptr;
}

/// A cell of Points, in a line of several units.
struct OpenPrice {
    Place place;
    double stated;
    const Line* line; ///< at the catalogue's price

    /// Whether it is nearer to the whole line's cost than to one unit's, by ratio.
    bool is_near_whole() const {
        const double usual = line->unit.points;
        return usual > 0 && stated * stated > line->count * usual * usual;
    }
};

/// Points is the cost of one unit, unless the list's total shows that it is that of each line.
class PointsColumn {
public:
    PointsColumn(Node& list, const Catalogue& catalogue)
        : list_(list), lines_(list.find("units")->children) {
        Node unpriced = list;
        for (Node& line : unpriced.find("units")->children) {
            if (open_price_of(line) != nullptr) line.erase("points");
        }
        army_ = army_of(std::move(unpriced), [&]() -> const Catalogue& { return catalogue; });
        for (std::size_t at = 0; army_ && at < lines_.size(); ++at) {
            const Line& line = army_->lines[at];
            const Node* cell = open_price_of(lines_[at]);
            const std::optional<double> stated =
                cell != nullptr ? total_in(cell->text) : std::nullopt;
            as_prices_ += stated ? *stated * line.count : line.points;
            as_totals_ += stated.value_or(line.points);
            if (stated && line.count > 1) prices_.push_back({cell->place, *stated, &line});
            const double usual = line.unit.points;
            if (stated && usual > 0 && *stated > usual && std::fmod(*stated, usual) == 0 &&
                lines_[at].find("count") == nullptr && lines_[at].find("name") == nullptr)
                list_.refuse(
                    cell->place,
                    fmt::format(
                        "{} is the cost of {} {}, and this row has no count. Give it a Count",
                        *stated, *stated / usual, line.unit.name));
        }
    }

    void settle(std::vector<StatedTotal>& totals, std::vector<Doubt>& doubts) {
        const auto is_stated = [&](double sum) {
            return std::ranges::any_of(totals, [&](const StatedTotal& total) {
                return total.of != StatedTotal::Of::units && total.value == sum &&
                       std::ranges::any_of(total.spans, [&](const LineSpan& span) {
                           return span.end - span.first == lines_.size();
                       });
            });
        };
        if (prices_.empty() || is_stated(as_prices_)) return;
        if (is_stated(as_totals_) && std::ranges::all_of(prices_, &OpenPrice::is_near_whole))
            return read_as_totals(totals);
        for (const OpenPrice& price : prices_) {
            const std::string text = fmt::format(
                "{} may be the cost of one {}, or of all {}. Head the column Total if it holds "
                "each line's total, or Points each if it does not",
                price.stated, price.line->unit.name, price.line->count);
            if (price.is_near_whole())
                list_.refuse(price.place, text);
            else if (price.stated != price.line->unit.points)
                doubts.push_back({price.place, text});
        }
    }

private:
    void read_as_totals(std::vector<StatedTotal>& totals) {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const Node* cell = open_price_of(lines_[at]);
            if (cell == nullptr || !total_in(cell->text) || !army_->lines[at].unit.is_priced())
                continue;
            totals.push_back(
                {cell->place, *total_in(cell->text), StatedTotal::Of::points, {{at, at + 1}}});
            lines_[at].erase("points");
        }
    }

    Node& list_;
    std::vector<Node>& lines_;
    std::shared_ptr<const Army> army_;
    std::vector<OpenPrice> prices_;
    double as_prices_ = 0;
    double as_totals_ = 0;
};

struct Sums {
    int units = 0;
    int points = 0;
    int listed = 0; ///< without what an appointed leader costs
    bool priced = true;
};

class TotalsCheck {
public:
    TotalsCheck(Node& list, const Army& army, std::vector<Doubt> doubts)
        : list_(list), army_(army), doubts_(std::move(doubts)), proved_(army.lines.size()) {}

    void check(const std::vector<StatedTotal>& totals) {
        std::vector<const StatedTotal*> wrong;
        for (const StatedTotal& total : totals) {
            if (!prove_by(total)) wrong.push_back(&total);
        }
        std::erase_if(doubts_,
                      [&](const Doubt& doubt) { return doubt.line && proved_[*doubt.line]; });
        std::erase_if(doubts_, [&](const Doubt& doubt) {
            if (is_serious(doubt)) list_.refuse(doubt.place, doubt.text);
            return is_serious(doubt);
        });
        for (const StatedTotal* total : wrong) report(*total);
    }

private:
    Sums sums_of(const LineSpan& span) const {
        Sums sums;
        for (std::size_t at = span.first; at < span.end; ++at) {
            const Line& line = army_.lines[at];
            sums.units += line.count;
            sums.points += line.points;
            sums.listed += line.count * line.unit.points;
            sums.priced &= !line.lacks_points();
        }
        return sums;
    }

    /// Returns false if the total disagrees. The price of one unit agrees, but proves no count.
    bool prove_by(const StatedTotal& total) {
        for (const LineSpan& span : total.spans) {
            const Sums sums = sums_of(span);
            const bool of_units = total.of != StatedTotal::Of::points && total.value == sums.units;
            const bool of_points = total.of != StatedTotal::Of::units && sums.priced &&
                                   (total.value == sums.points || total.value == sums.listed);
            if (!of_units && !of_points) continue;
            for (std::size_t at = span.first; at < span.end; ++at) proved_[at] = true;
            return true;
        }
        const LineSpan& span = total.spans.front();
        const bool is_of_one = span.end == span.first + 1 && total.of == StatedTotal::Of::points &&
                               total.value == army_.lines[span.first].unit.points;
        return (is_of_one && total.refusal.empty()) ||
               (!sums_of(span).priced && total.of != StatedTotal::Of::units &&
                total.refusal.empty());
    }

    bool is_serious(const Doubt& doubt) const {
        if (doubt.weight != Doubt::Weight::of_price) return doubt.weight == Doubt::Weight::serious;
        // The list may have been priced from a slightly older catalogue.
        const Line& line = army_.lines[*doubt.line];
        return 4 * std::abs(line.count - line.unit.points) <= line.unit.points;
    }

    std::string disagreement(const StatedTotal& total) const {
        const LineSpan& span = total.spans.front();
        const Sums sums = sums_of(span);
        const bool is_whole = span.end - span.first == army_.lines.size();
        if (total.of != StatedTotal::Of::points)
            return fmt::format("the stated total is {}, but {} {} units and {} {} points",
                               total.value, is_whole ? "the list has" : "these lines have",
                               sums.units, is_whole ? "costs" : "cost", sums.points);
        if (span.end == span.first + 1 && army_.lines[span.first].place.line == total.place.line)
            return fmt::format("the line's stated total is {} points, but {} {} cost {}",
                               total.value, sums.units, army_.lines[span.first].unit.name,
                               sums.points);
        return fmt::format("the stated total is {} points, but {} {}", total.value,
                           is_whole ? "the list costs" : "its lines cost", sums.points);
    }

    void report(const StatedTotal& total) {
        const LineSpan& span = total.spans.front();
        const bool is_small = 2 * total.value < sums_of(span).points;
        if (!total.refusal.empty() && (!total.may_be_unit || is_small))
            return list_.refuse(total.place, total.refusal);
        const auto doubt = std::ranges::find_if(doubts_, [&](const Doubt& each) {
            const bool is_of_line = span.end == span.first + 1 &&
                                    army_.lines[span.first].place.line == total.place.line;
            return each.line ? span.has(*each.line) : !is_of_line;
        });
        if (doubt == doubts_.end()) return list_.warn(total.place, disagreement(total));
        list_.refuse(doubt->place, fmt::format("{}. At {}, {}", doubt->text, total.place.text(),
                                               disagreement(total)));
    }

    Node& list_;
    const Army& army_;
    std::vector<Doubt> doubts_;
    std::vector<bool> proved_; ///< for each line, whether a total that covers it agrees
};

} // namespace

void settle_totals(Node& list, std::vector<StatedTotal> totals, std::vector<Doubt> doubts,
                   const std::function<const Catalogue&()>& checked) {
    // Lines are missing from a list that is refused already, so its sums would mislead.
    if (std::ranges::count(list.remarks, Remark::Kind::refusal, &Remark::kind) > 0) return;
    if (std::ranges::any_of(list.find("units")->children,
                            [](Node& line) { return open_price_of(line) != nullptr; }))
        PointsColumn{list, checked()}.settle(totals, doubts);
    const bool needs_prices =
        !totals.empty() || std::ranges::count(doubts, Doubt::Weight::of_price, &Doubt::weight) > 0;
    if (const auto army = needs_prices ? army_of(list, checked) : nullptr)
        return TotalsCheck{list, *army, std::move(doubts)}.check(totals);
    // A price that was taken for a count may be what makes the list too long.
    double units = 0;
    for (const Node& line : list.find("units")->children)
        units += line.find("count") != nullptr
                     ? number_in(line.find("count")->text).value.value_or(1)
                     : 1;
    const auto least = units > max_side_size ? Doubt::Weight::of_price : Doubt::Weight::serious;
    for (const Doubt& doubt : doubts) {
        if (doubt.weight >= least) list.refuse(doubt.place, doubt.text);
    }
}

} // namespace muster
