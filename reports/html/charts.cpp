#include "reports/formats/formats.hpp"
#include "reports/html/templates.hpp"
#include "reports/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::report {
namespace {

/// An axis that holds some values and ends on round numbers.
class Scale {
public:
    Scale(const std::vector<double>& values, double unit) : unit_(unit) {
        const auto [least, most] = std::ranges::minmax(values);
        const double span = most > least ? most - least : 1 / unit;
        const double power = std::pow(10.0, std::floor(std::log10(span / 5)));
        for (const double multiple : {10, 5, 2, 1}) {
            if (span / (power * multiple) <= 6) step_ = power * multiple;
        }
        low_ = std::floor(least / step_ + 1e-9) * step_;
        high_ = std::max(std::ceil(most / step_ - 1e-9) * step_, low_ + step_);
    }

    /// In percent of the axis.
    double at(double value) const { return 100 * (value - low_) / (high_ - low_); }
    double down(double value) const { return 100 - at(value); }

    Record place(double value) const { return {{"at", at(value)}, {"down", down(value)}}; }

    DataList ticks() const {
        DataList marks;
        for (auto tick = std::lround(low_ / step_); tick <= std::lround(high_ / step_); ++tick) {
            const double value = static_cast<double>(tick) * step_;
            marks.emplace_back(place(value) +
                               Record{{"label", fmt::format("{:g}", value * unit_)}});
        }
        return marks;
    }

    /// The axis's ticks, its reference line and its band.
    Record guides(const Axis& axis) const {
        const auto& [title, unit, reference, band] = axis;
        return {{"axis", title},
                {"ticks", ticks()},
                {"reference", reference ? Data(place(*reference)) : Data()},
                {"band", band ? Data(Record{{"at", at(band->low)},
                                            {"down", down(band->high)},
                                            {"size", at(band->high) - at(band->low)}})
                              : Data()}};
    }

private:
    double unit_;
    double step_ = 1;
    double low_ = 0;
    double high_ = 1;
};

std::vector<double> guide_values(const Axis& axis) {
    std::vector<double> values;
    if (axis.reference) values.push_back(*axis.reference);
    if (axis.band) values.insert(values.end(), {axis.band->low, axis.band->high});
    return values;
}

/// The colours of `charts.css`, from a heavy loss to a great win.
constexpr std::array heat_shades{"down4", "down3", "down2", "down1", "even",
                                 "up1",   "up2",   "up3",   "up4"};

Record heat_cell(const HeatMap& chart, std::size_t row, std::size_t column) {
    const std::optional<HeatMap::Cell>& cell = chart.cells[row][column];
    if (!cell) return {{"filled", false}};
    constexpr std::array steps{0.05, 0.12, 0.2, 0.3};
    const double lead = cell->score.value - 0.5;
    const auto depth =
        std::ranges::count_if(steps, [&](double step) { return std::abs(lead) > step; });
    const std::string score = percent(cell->score);
    return {{"filled", true},
            {"shade", heat_shades[steps.size() + (lead > 0 ? depth : -depth)]},
            {"undecided", cell->verdict == Verdict::undecided},
            {"score", score.substr(0, score.size() - 1)},
            {"link", or_false(cell->link)},
            {"request", request_attribute(cell->request)},
            {"tip", fmt::format("{} against {}: {}", chart.names[row], chart.names[column],
                                percent_range(cell->score))}};
}

Record curve_line(const Curves& chart, int index, const Scale& scale,
                  const std::vector<double>& across) {
    const Curves::Line& line = chart.lines[index];
    Names middle;
    Names outline;
    DataList dots;
    for (std::size_t at = 0; at < line.points.size(); ++at) {
        const Estimate& point = line.points[at];
        const auto place = [&](double value) {
            return fmt::format("{:.2f},{:.2f}", across[at], scale.down(value));
        };
        middle.push_back(place(point.value));
        outline.insert(outline.begin(), place(point.low));
        outline.push_back(place(point.high));
        dots.emplace_back(Record{
            {"x", across[at]},
            {"y", scale.down(point.value)},
            {"tip",
             fmt::format("{:g}: {}", chart.values[at],
                         chart.axis.scale == 100 ? percent_range(point) : amount_range(point))}});
    }
    return {{"name", line.name},
            {"colour", index % 6},
            {"middle", joined(middle, " ")},
            {"outline", joined(outline, " ")},
            {"dots", dots}};
}

} // namespace

std::string html_of(const Histograms& charts) {
    std::vector<double> shares{0};
    for (const auto& series : charts.series) {
        for (std::size_t value = 0; value < series.distribution.histogram.size(); ++value) {
            shares.push_back(series.distribution.share(value));
        }
    }
    const Scale scale{shares, 100};
    DataList panels;
    for (const auto& [name, distribution] : charts.series) {
        const std::size_t values = distribution.histogram.size();
        const double width = 100.0 / static_cast<double>(values);
        DataList bars;
        for (std::size_t value = 0; value < values; ++value) {
            const double share = distribution.share(value);
            const double left = width * static_cast<double>(value);
            bars.emplace_back(Record{{"value", static_cast<int>(value)},
                                     {"labelled", values <= 16 || value % 2 == 0},
                                     {"x", left + width * 0.1},
                                     {"middle", left + width / 2},
                                     {"width", width * 0.8},
                                     {"y", scale.down(share)},
                                     {"height", scale.at(share)},
                                     {"share", percent({share, 0, 1})},
                                     {"battles", grouped(distribution.histogram[value])}});
        }
        panels.emplace_back(Record{{"name", name},
                                   {"colour", static_cast<int>(panels.size())},
                                   {"bars", bars},
                                   {"mean", amount_range(distribution.mean)}});
    }
    return render("histograms",
                  {{"amount", charts.amount}, {"ticks", scale.ticks()}, {"panels", panels}});
}

std::string html_of(const Intervals& chart) {
    if (chart.rows.empty()) return "";
    std::vector<double> values = guide_values(chart.axis);
    for (const Intervals::Row& row : chart.rows) {
        values.insert(values.end(),
                      {row.estimate.low, row.estimate.high, row.mark.value_or(row.estimate.value)});
    }
    const Scale scale{values, chart.axis.scale};
    DataList rows;
    for (const auto& [label, estimate, text, mark] : chart.rows) {
        rows.emplace_back(Record{{"name", label},
                                 {"text", text},
                                 {"low", scale.at(estimate.low)},
                                 {"high", scale.at(estimate.high)},
                                 {"value", scale.at(estimate.value)},
                                 {"mark", mark ? Data(scale.place(*mark)) : Data()}});
    }
    return render("intervals",
                  scale.guides(chart.axis) + Record{{"rows", rows},
                                                    {"legend", !chart.estimate_name.empty()},
                                                    {"estimate_name", chart.estimate_name},
                                                    {"mark_name", or_false(chart.mark_name)}});
}

std::string html_of(const HeatMap& chart) {
    DataList rows;
    bool linked = false;
    for (std::size_t row = 0; row < chart.names.size(); ++row) {
        DataList cells;
        for (std::size_t column = 0; column < chart.names.size(); ++column) {
            cells.emplace_back(heat_cell(chart, row, column));
            const auto& cell = chart.cells[row][column];
            linked |= cell && !cell->link.empty();
        }
        rows.emplace_back(Record{
            {"number", static_cast<int>(row) + 1}, {"name", chart.names[row]}, {"cells", cells}});
    }
    return render("heat_map", {{"rows", rows},
                               {"band", band_text(chart.band)},
                               {"linked", linked},
                               {"shades", heat_shades}});
}

std::string html_of(const Curves& chart) {
    constexpr double margin = 6;
    constexpr std::size_t most_labels = 8;
    std::vector<double> values = guide_values(chart.axis);
    for (const Curves::Line& line : chart.lines) {
        for (const Estimate& point : line.points)
            values.insert(values.end(), {point.low, point.high});
    }
    const Scale scale{values, chart.axis.scale};

    std::vector<double> across = chart.values;
    const auto [least, most] = std::ranges::minmax(across);
    DataList labels;
    for (std::size_t at = 0; at < across.size(); ++at) {
        across[at] =
            most > least ? margin + (100 - 2 * margin) * (across[at] - least) / (most - least) : 50;
        if (at % (1 + (across.size() - 1) / most_labels) != 0) continue;
        labels.emplace_back(
            Record{{"x", across[at]}, {"label", fmt::format("{:g}", chart.values[at])}});
    }
    DataList lines;
    for (int line = 0; line < std::ssize(chart.lines); ++line)
        lines.emplace_back(curve_line(chart, line, scale, across));
    return render("curves", scale.guides(chart.axis) + Record{{"across", chart.across},
                                                              {"labels", labels},
                                                              {"lines", lines},
                                                              {"several", lines.size() > 1}});
}

} // namespace muster::report
